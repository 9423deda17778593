/* The BLAS to compare with, loaded at run time. cuBLAS and rocBLAS take the same argument lists. */
#include "bench.h"

#include "backend/library.h"

#include <ctype.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static const struct peer {
    const char *name;
    struct rtc_library library;
    const char *prefix, *suffix, *create, *set_pointer_mode, *nrm2_ex, *rot_ex;
    int upper, lower, f16, bf16, f32;
} peers[] = {
    [rtcblas_backend_hip] =
        {"rocBLAS",
         {"librocblas", {".5", ".4", ".3", ".0", NULL}, "ROCM_PATH", "/opt/rocm"},
         "rocblas_",
         "",
         "rocblas_create_handle",
         "rocblas_set_pointer_mode",
         "rocblas_nrm2_ex",
         "rocblas_rot_ex",
         121,
         122,
         150,
         168,
         151},
    [rtcblas_backend_cuda] = {"cuBLAS",
                              {"libcublas", {".13", ".12", NULL}, "CUDA_HOME", "/usr/local/cuda"},
                              "cublas",
                              "_v2",
                              "cublasCreate_v2",
                              "cublasSetPointerMode_v2",
                              "cublasNrm2Ex",
                              "cublasRotEx",
                              1,
                              0,
                              2,
                              14,
                              0},
    [rtcblas_backend_cpu] = {"OpenBLAS",
                             {"libopenblas", {".0", NULL}, "OPENBLAS_ROOT", "/opt/OpenBLAS"},
                             .prefix = "",
                             .suffix = "_"},
};

typedef void (*function)(void);
typedef const void *in;

static const struct peer *peer;
static void *library, *handle;
static function routine;

#define CALL(result, parameters, ...) ((result(*) parameters)routine)(__VA_ARGS__)

static bool find(const char *name)
{
    void *symbol = name ? dlsym(library, name) : NULL;
    memcpy(&routine, &symbol, sizeof routine);
    return symbol != NULL;
}

const char *peer_load(rtcblas_backend backend)
{
    peer = &peers[backend];
    /* OpenBLAS's idle threads would spin through our turn; this lets them for 2^20 cycles. */
    setenv("OPENBLAS_THREAD_TIMEOUT", "20", 0);
    char *path = rtc_library_search(&peer->library);
    library = path ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
    free(path);
    return library ? peer->name : NULL;
}

bool peer_create(void)
{
    return !peer->create || (find(peer->create) && CALL(int, (void **), &handle) == 0);
}

bool peer_prepare(const struct problem *problem)
{
    const struct bench_case *c = &problem->c;
    if (c->form != PLAIN)
        return false;
    if (find(peer->set_pointer_mode))
        (void)CALL(int, (void *, int), handle, problem->device_mode);
    if (rtc_types[c->type].real_bytes == 2)
        return find(c->routine == rtcblas_routine_nrm2 ? peer->nrm2_ex : peer->rot_ex);

    struct rtc_name blas = blas_name(c);
    char name[2 * RTC_NAME_BYTES];
    if (peer == &peers[rtcblas_backend_cuda])
        blas.text[0] = (char)toupper((unsigned char)blas.text[0]);
    (void)snprintf(name, sizeof name, "%s%s%s", peer->prefix, blas.text, peer->suffix);
    return find(name);
}

struct arguments {
    int n, incx, incy, lda;
    void *data[MOST_OPERANDS];
};

static int call_on_gpu(const struct problem *p, struct arguments a)
{
    const bool is_ex = rtc_types[p->c.type].real_bytes == 2;
    const int type = p->c.type == RTC_TYPE_F16 ? peer->f16 : peer->bf16;
    void *x = a.data[0], *y = a.data[1];
    switch (p->c.routine) {
    case rtcblas_routine_nrm2:
        return is_ex ? CALL(int, (void *, int, in, int, int, in, int, int), handle, a.n, x, type,
                            a.incx, p->result, type, peer->f32)
                     : CALL(int, (void *, int, in, int, in), handle, a.n, x, a.incx, p->result);
    case rtcblas_routine_rot:
        return is_ex ? CALL(int, (void *, int, in, int, int, in, int, int, in, in, int, int),
                            handle, a.n, x, type, a.incx, y, type, a.incy, p->c_or_alpha, p->s,
                            type, peer->f32)
                     : CALL(int, (void *, int, in, int, in, int, in, in), handle, a.n, x, a.incx, y,
                            a.incy, p->c_or_alpha, p->s);
    case rtcblas_routine_rotm:
        return CALL(int, (void *, int, in, int, in, int, in), handle, a.n, x, a.incx, y, a.incy,
                    p->c_or_alpha);
    case rtcblas_routine_rotmg:
        return CALL(int, (void *, in, in, in, in, in), handle, x, y, a.data[2], a.data[3],
                    a.data[4]);
    default:
        return CALL(int, (void *, int, int, in, in, int, in, int, in, int), handle,
                    p->c.lower ? peer->lower : peer->upper, a.n, p->c_or_alpha, x, a.incx, y,
                    a.incy, a.data[2], a.lda);
    }
}

static void call_fortran(const struct problem *p, struct arguments a)
{
    void *x = a.data[0], *y = a.data[1];
    if (p->c.routine == rtcblas_routine_nrm2 && rtc_types[p->c.type].real_bytes == sizeof(float))
        memcpy(p->result, &(float){CALL(float, (in, in, in), &a.n, x, &a.incx)}, sizeof(float));
    else if (p->c.routine == rtcblas_routine_nrm2)
        *(double *)p->result = CALL(double, (in, in, in), &a.n, x, &a.incx);
    else if (p->c.routine == rtcblas_routine_rot)
        CALL(void, (in, in, in, in, in, in, in), &a.n, x, &a.incx, y, &a.incy, p->c_or_alpha, p->s);
    else if (p->c.routine == rtcblas_routine_rotm)
        CALL(void, (in, in, in, in, in, in), &a.n, x, &a.incx, y, &a.incy, p->c_or_alpha);
    else if (p->c.routine == rtcblas_routine_rotmg)
        CALL(void, (in, in, in, in, in), x, y, a.data[2], a.data[3], a.data[4]);
    else
        CALL(void, (in, in, in, in, in, in, in, in, in, size_t), p->c.lower ? "L" : "U", &a.n,
             p->c_or_alpha, x, &a.incx, y, &a.incy, a.data[2], &a.lda, 1);
}

rtcblas_status call_peer(const struct problem *problem)
{
    const struct bench_case *c = &problem->c;
    /* The peers' nrm2 does nothing for a negative increment, so it gets the same work forwards. */
    struct arguments a = {(int)c->n,
                          (int)(c->routine == rtcblas_routine_nrm2 ? llabs(c->incx) : c->incx),
                          (int)c->incy,
                          (int)problem->lda,
                          {NULL}};
    for (size_t i = 0; i < MOST_OPERANDS; i++)
        a.data[i] = problem->buffers[i].data;
    if (!peer->create) {
        call_fortran(problem, a);
        return rtcblas_status_success;
    }
    const int status = call_on_gpu(problem, a);
    return status == 0 ? rtcblas_status_success
                       : rtc_fail(rtcblas_status_device_error, "it returned status %d", status);
}
