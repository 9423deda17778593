/* A stand-in for both rocBLAS and cuBLAS. Its routines compute nothing: they return REAL. */
#ifndef TESTS_PRELOAD_STAND_IN_H
#define TESTS_PRELOAD_STAND_IN_H

#include <stdbool.h>
#include <stdint.h>

enum {
    REAL = 4242,   /* the stand-in got the call */
    FOREIGN = 4343 /* it did, but with a handle that it did not make */
};

/* Tests set the fields directly, as the vendors' setters would. */
struct handle {
    void *stream;
    int64_t alpha_stride;
    int pointer_mode;
    bool size_query;
    _Atomic bool in_use;
};

typedef int create_call(struct handle **handle);
typedef int handle_call(struct handle *handle);
typedef int nrm2_call(struct handle *handle, int n, const float *x, int incx, float *result);
typedef int rot_call(struct handle *handle, int64_t n, double *x, int64_t incx, double *y,
                     int64_t incy, const double *c, const double *s);
typedef int her2_call(struct handle *handle, int uplo, int n, const float *alpha, const float *x,
                      int incx, const float *y, int incy, float *a, int lda);
typedef int trmv_call(struct handle *handle, int uplo, int trans, int diag, int n, const float *a,
                      int lda, float *x, int incx);
typedef int rotg_call(struct handle *handle, float *a, float *b, float *c, float *s);
typedef int amax_call(struct handle *handle, int n, const float *x, int incx, int *result);
typedef int dot_ex_call(struct handle *handle, int n, const void *x, int x_type, int incx,
                        const void *y, int y_type, int incy, void *result, int result_type,
                        int execution_type);
typedef int asum_ex_call(struct handle *handle, int64_t n, const void *x, int x_type, int64_t incx,
                         void *result, int result_type, int execution_type);

create_call rocblas_create_handle, cublasCreate_v2;
handle_call rocblas_destroy_handle, cublasDestroy_v2, rocblas_sgemm, cublasSgemm_v2;
nrm2_call rocblas_snrm2, cublasSnrm2_v2;
rot_call rocblas_drot_64, cublasDrot_v2_64;
her2_call rocblas_cher2, cublasCher2_v2;
trmv_call rocblas_ctrmv, cublasCtrmv_v2;
rotg_call rocblas_crotg, cublasCrotg_v2;
amax_call rocblas_isamax, cublasIsamax_v2;
dot_ex_call rocblas_dotc_ex, cublasDotcEx;
asum_ex_call cublasAsumEx_64;

#endif
