/* rocblas_srotmg_batched and its _64 form, in both pointer modes: each null argument, then none. */
#include <rocblas/rocblas.h>

#include "runtime.h"

#define BATCH 5
#define ARGUMENTS 5

/* One block holds the numbers, and the arrays of pointers to them. */
struct problems {
    float numbers[BATCH][9]; /* d1, d2, x1, y1 and param */
    float *pointers[ARGUMENTS][BATCH];
};

static rocblas_status call(rocblas_handle handle, bool wide, struct problems *problems, int null,
                           int batch)
{
    float *const *p[ARGUMENTS];
    for (int i = 0; i < ARGUMENTS; i++)
        p[i] = i == null ? NULL : problems->pointers[i];
    const float *const *y1 = (const float *const *)p[3];
    return wide ? rocblas_srotmg_batched_64(handle, p[0], p[1], p[2], y1, p[4], batch)
                : rocblas_srotmg_batched(handle, p[0], p[1], p[2], y1, p[4], batch);
}

static void check(rocblas_handle handle, bool wide, struct problems *device)
{
    static const float before[] = {4, 1, 1, 1, 9, 9, 9, 9, 9};
    static const float after[] = {3.2F, 0.8F, 1.25F, 1, 0, 9, -1, 0.25F, 9};
    struct problems host, *used = device ? device : &host;
    for (int item = 0; item < BATCH; item++) {
        for (int i = 0; i < 9; i++)
            host.numbers[item][i] = before[i];
        for (int i = 0; i < ARGUMENTS; i++)
            host.pointers[i][item] = &used->numbers[item][i];
    }
    if (device)
        to_device(device, &host, sizeof host);
    EXPECT(!rocblas_set_pointer_mode(handle, device ? rocblas_pointer_mode_device
                                                    : rocblas_pointer_mode_host));

    EXPECT(call(NULL, wide, used, -1, BATCH) == rocblas_status_invalid_handle);
    for (int null = 0; null < ARGUMENTS; null++) {
        EXPECT(call(handle, wide, used, null, BATCH) == rocblas_status_invalid_pointer);
        EXPECT(call(handle, wide, used, null, 0) == rocblas_status_success);
    }
    EXPECT(call(handle, wide, used, -1, BATCH) == rocblas_status_success);

    if (device)
        to_host(&host, device, sizeof host);
    for (int item = 0; item < BATCH; item++) {
        for (int i = 0; i < 9; i++) {
            const float error = host.numbers[item][i] - after[i];
            EXPECT(error < 1e-6F && error > -1e-6F);
        }
    }
}

int main(void)
{
    rocblas_handle handle;
    hipStream_t stream = (hipStream_t)runtime_start();
    struct problems *device = (struct problems *)device_malloc(sizeof *device);
    EXPECT(rocblas_create_handle(&handle) == rocblas_status_success);
    EXPECT(rocblas_set_stream(handle, stream) == rocblas_status_success);
    for (int wide = 0; wide < 2; wide++) {
        check(handle, wide, NULL);
        check(handle, wide, device);
    }
    puts("every null argument was refused");
    device_free(device);
    EXPECT(rocblas_destroy_handle(handle) == rocblas_status_success);
    runtime_stop();
    return EXIT_SUCCESS;
}
