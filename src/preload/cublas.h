/* cuBLAS as a vendor, and what we assume of its interface. A test compiles the cuBLAS side after
 * NVIDIA's header, which checks every prototype and constant. */
#ifndef RTC_PRELOAD_CUBLAS_H
#define RTC_PRELOAD_CUBLAS_H

#include "preload/takeover.h"

#include <rtcblas-compat/hip_types.h>

#define RTC_CUBLAS_CONSTANTS(X)    \
    X(FILL_MODE_LOWER, 0)          \
    X(FILL_MODE_UPPER, 1)          \
    X(OP_N, 0)                     \
    X(OP_T, 1)                     \
    X(OP_C, 2)                     \
    X(DIAG_NON_UNIT, 0)            \
    X(DIAG_UNIT, 1)                \
    X(POINTER_MODE_HOST, 0)        \
    X(POINTER_MODE_DEVICE, 1)      \
    X(STATUS_SUCCESS, 0)           \
    X(STATUS_ALLOC_FAILED, 3)      \
    X(STATUS_EXECUTION_FAILED, 13) \
    X(STATUS_NOT_SUPPORTED, 15)

/* cudaDataType's numbers are hipDataType's. */
#define RTC_CUDA_DATATYPES(X) X(R_16F) X(R_16BF) X(R_32F) X(R_64F) X(C_32F) X(C_64F)

#ifdef CUBLAS_VER_MAJOR
#define RTC_CUDA_CHECK(name) _Static_assert((int)CUDA_##name == (int)HIP_##name, #name);
RTC_CUDA_DATATYPES(RTC_CUDA_CHECK)
#define RTC_CUBLAS_CHECK(name, value) _Static_assert(CUBLAS_##name == (value), #name);
RTC_CUBLAS_CONSTANTS(RTC_CUBLAS_CHECK)
#else
#define RTC_CUBLAS_DEFINE(name, value) CUBLAS_##name = (value),
enum {
    RTC_CUBLAS_CONSTANTS(RTC_CUBLAS_DEFINE)
};
typedef unsigned cublasStatus_t, cublasFillMode_t, cublasOperation_t, cublasDiagType_t,
    cudaDataType;
typedef struct cublasContext *cublasHandle_t;
typedef rtcblas_float_complex cuComplex;
typedef rtcblas_double_complex cuDoubleComplex;
#endif

RTCBLAS_API cublasStatus_t cublasCreate_v2(cublasHandle_t *handle);
RTCBLAS_API cublasStatus_t cublasDestroy_v2(cublasHandle_t handle);

extern const struct rtc_vendor rtc_cublas;

#endif
