#include "stand_in.h"

#include <stdatomic.h>
#include <stddef.h>
#include <string.h>

#define HANDLES 256
#define ALIAS(name, target) __typeof__(target)(name) __attribute__((alias(#target)))
#define UNUSED __attribute__((unused))

static struct handle pool[HANDLES];

static int answer(const struct handle *handle, int status)
{
    return (uintptr_t)handle - (uintptr_t)pool < sizeof pool ? status : FOREIGN;
}

/* The lowest free address is used again, as an allocator's would be. */
static int create(struct handle **handle)
{
    for (size_t i = 0; handle && i < HANDLES; i++) {
        if (!atomic_exchange(&pool[i].in_use, true)) {
            *handle = &pool[i];
            return 0;
        }
    }
    return REAL;
}

static int destroy(struct handle *handle)
{
    if (answer(handle, 0))
        return FOREIGN;
    handle->stream = NULL;
    handle->pointer_mode = 0;
    handle->in_use = false;
    return 0;
}

static int get_stream(struct handle *handle, void **stream)
{
    *stream = handle->stream;
    return answer(handle, 0);
}

static int get_pointer_mode(struct handle *handle, int *mode)
{
    *mode = handle->pointer_mode;
    return answer(handle, 0);
}

static int get_alpha_stride(struct handle *handle, int64_t *stride)
{
    *stride = handle->alpha_stride;
    return answer(handle, 0);
}

static bool is_size_query(struct handle *handle)
{
    return handle->size_query;
}

static int gemm(struct handle *handle)
{
    return answer(handle, REAL);
}

/* Hands back its integers, to show that they arrived as given. */
static int nrm2(struct handle *handle, int n, UNUSED const float *x, int incx, float *result)
{
    if (result)
        *result = (float)(100 * n + incx);
    return answer(handle, REAL);
}

static int rot(struct handle *handle, UNUSED int64_t n, UNUSED double *x, UNUSED int64_t incx,
               UNUSED double *y, UNUSED int64_t incy, UNUSED const double *c,
               UNUSED const double *s)
{
    return answer(handle, REAL);
}

static int her2(struct handle *handle, UNUSED int uplo, UNUSED int n, UNUSED const float *alpha,
                UNUSED const float *x, UNUSED int incx, UNUSED const float *y, UNUSED int incy,
                UNUSED float *a, UNUSED int lda)
{
    return answer(handle, REAL);
}

static int trmv(struct handle *handle, int uplo, int trans, int diag, UNUSED int n,
                UNUSED const float *a, UNUSED int lda, float *x, UNUSED int incx)
{
    x[0] = (float)uplo, x[1] = (float)trans, x[2] = (float)diag;
    return answer(handle, REAL);
}

static int rotg(struct handle *handle, UNUSED float *a, UNUSED float *b, UNUSED float *c,
                UNUSED float *s)
{
    return answer(handle, REAL);
}

static int amax(struct handle *handle, UNUSED int n, UNUSED const float *x, UNUSED int incx,
                UNUSED int *result)
{
    return answer(handle, REAL);
}

/* These two also hand back their integers. */
static int dot_ex(struct handle *handle, int n, UNUSED const void *x, int x_type, int incx,
                  UNUSED const void *y, int y_type, int incy, void *result, int result_type,
                  int execution_type)
{
    const int given[] = {n, x_type, incx, y_type, incy, result_type, execution_type};
    memcpy(result, given, sizeof given);
    return answer(handle, REAL);
}

static int asum_ex(struct handle *handle, int64_t n, UNUSED const void *x, int x_type, int64_t incx,
                   void *result, int result_type, int execution_type)
{
    const int64_t given[] = {n, x_type, incx, result_type, execution_type};
    memcpy(result, given, sizeof given);
    return answer(handle, REAL);
}

ALIAS(rocblas_create_handle, create);
ALIAS(rocblas_destroy_handle, destroy);
ALIAS(rocblas_get_stream, get_stream);
ALIAS(rocblas_get_pointer_mode, get_pointer_mode);
ALIAS(rocblas_get_batch_alpha_stride, get_alpha_stride);
ALIAS(rocblas_is_device_memory_size_query, is_size_query);
ALIAS(rocblas_sgemm, gemm);
ALIAS(rocblas_snrm2, nrm2);
ALIAS(rocblas_drot_64, rot);
ALIAS(rocblas_cher2, her2);
ALIAS(rocblas_ctrmv, trmv);
ALIAS(rocblas_crotg, rotg);
ALIAS(rocblas_isamax, amax);
ALIAS(rocblas_dotc_ex, dot_ex);

ALIAS(cublasCreate_v2, create);
ALIAS(cublasDestroy_v2, destroy);
ALIAS(cublasGetStream_v2, get_stream);
ALIAS(cublasGetPointerMode_v2, get_pointer_mode);
ALIAS(cublasSgemm_v2, gemm);
ALIAS(cublasSnrm2_v2, nrm2);
ALIAS(cublasDrot_v2_64, rot);
ALIAS(cublasCher2_v2, her2);
ALIAS(cublasCtrmv_v2, trmv);
ALIAS(cublasCrotg_v2, rotg);
ALIAS(cublasIsamax_v2, amax);
ALIAS(cublasDotcEx, dot_ex);
ALIAS(cublasAsumEx_64, asum_ex);
