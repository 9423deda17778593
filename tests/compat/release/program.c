/* A program that knows only release 0.1. Each struct that it hands over ends where its memory does,
 * so a library that takes one to be longer crashes. */
#include "interfaces-0.1.h"

#include <assert.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

rocblas_status rocblas_nrm2_ex_64(rocblas_handle, int64_t, const void *, rocblas_datatype, int64_t,
                                  void *, rocblas_datatype, rocblas_datatype);
hipblasStatus_t hipblasCher2(hipblasHandle_t, hipblasFillMode_t, int, const hipblasComplex *,
                             const hipblasComplex *, int, const hipblasComplex *, int,
                             hipblasComplex *, int);

static void *before_a_gap(const void *value, size_t bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert(pages != MAP_FAILED && mprotect(pages, page, PROT_READ | PROT_WRITE) == 0);
    return memcpy(pages + page - bytes, value, bytes);
}
#define NEW(type, ...) ((type *)before_a_gap(&(type){__VA_ARGS__}, sizeof(type)))

static void walk_the_list(void)
{
    rtcblas_kernel_desc *desc = NEW(rtcblas_kernel_desc, 0);
    unsigned routines = 0;
    for (size_t i = 0; rtcblas_kernel_list(i, desc) == rtcblas_status_success; i++)
        routines |= desc->routine <= rtcblas_routine_syr2 ? 1U << desc->routine : 0;
    assert(routines == 0x7f);
}

static void launch(rtcblas_handle handle, rtcblas_kernel_desc *desc, rtcblas_arguments *arguments)
{
    rtcblas_kernel kernel = NULL;
    assert(!rtcblas_kernel_get(handle, desc, &kernel));
    assert(!rtcblas_kernel_launch(handle, kernel, arguments));
}

static void use_the_native_names(void)
{
    rtcblas_handle handle = NULL;
    rtcblas_device_info *info = NEW(rtcblas_device_info, 0);
    rtcblas_counters *counters = NEW(rtcblas_counters, 0);
    assert(!rtcblas_create_with(&handle, NEW(rtcblas_options, rtcblas_backend_cpu, .cpu_wave = 1)));
    assert(!rtcblas_get_device_info(handle, info) && info->backend == rtcblas_backend_cpu);
    assert(strcmp(info->backend_name, "cpu") == 0 && info->compute_units > 0);

    const float x[] = {3, 99, 4, 5, 99, 12}, one = 1;
    float norms[2] = {0}, a[4] = {0};
    launch(handle,
           NEW(rtcblas_kernel_desc, rtcblas_routine_nrm2, rtcblas_datatype_f32_r, .incx = 2),
           NEW(rtcblas_arguments, .n = 2, .batch_count = 2, .operands = {{x, 2, 3}, {norms}}));
    assert(norms[0] == 5 && norms[1] == 13);
    launch(
        handle, NEW(rtcblas_kernel_desc, rtcblas_routine_syr2, rtcblas_datatype_f32_r),
        NEW(rtcblas_arguments, 2, 1, rtcblas_fill_lower, 0, {{&one}, {x, 2}, {x + 2, 1}, {a, 2}}));
    assert(a[0] == 24 && a[1] == 31 && a[2] == 0 && a[3] == 40);

    assert(!rtcblas_get_counters(handle, counters) &&
           counters->compiles + counters->disk_hits == 2);
    assert(!rtcblas_unload_kernels(handle) && !rtcblas_destroy(handle));
}

static void use_the_vendors_names(void)
{
    const rocblas_datatype f32 = rocblas_datatype_f32_r;
    const hipblasComplex z = {1, 2}, w = {3, 4};
    hipblasComplex a = {5, 9};
    rocblas_handle rocblas = NULL;
    hipblasHandle_t hipblas = NULL;
    float norm = 0;
    assert(!rocblas_create_handle(&rocblas) && !hipblasCreate(&hipblas));
    assert(!rocblas_nrm2_ex_64(rocblas, 2, &w, f32, 1, &norm, f32, f32) && norm == 5);
    assert(!hipblasCher2(hipblas, HIPBLAS_FILL_MODE_UPPER, 1, &z, &z, 1, &w, 1, &a, 1));
    assert(a.x == 19 && a.y == 0);
    assert(!rocblas_destroy_handle(rocblas) && !hipblasDestroy(hipblas));
}

int main(void)
{
    walk_the_list();
    use_the_native_names();
    use_the_vendors_names();
    return 0;
}
