/* rtcblas under hipBLAS's names. This is not AMD's header: it declares only the routines that
 * rtcblas has, and the calls that programs make around them.
 *
 * Each call is the rocBLAS-named one of rtcblas-rocblas with its status translated. An argument
 * that is no enumerator gives INVALID_ENUM before anything else is checked. */
#ifndef RTCBLAS_HIPBLAS_H
#define RTCBLAS_HIPBLAS_H

#include "hipblas-types.h"

#include "hipblas-routines.h" /* made by the build */

RTCBLAS_BEGIN_DECLS

RTCBLAS_API hipblasStatus_t hipblasCreate(hipblasHandle_t *handle);
RTCBLAS_API hipblasStatus_t hipblasDestroy(hipblasHandle_t handle);

RTCBLAS_API hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream);
RTCBLAS_API hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t *stream);

RTCBLAS_API hipblasStatus_t hipblasSetPointerMode(hipblasHandle_t handle,
                                                  hipblasPointerMode_t mode);
RTCBLAS_API hipblasStatus_t hipblasGetPointerMode(hipblasHandle_t handle,
                                                  hipblasPointerMode_t *mode);

RTCBLAS_API hipblasStatus_t hipblasSetAtomicsMode(hipblasHandle_t handle,
                                                  hipblasAtomicsMode_t mode);
RTCBLAS_API hipblasStatus_t hipblasGetAtomicsMode(hipblasHandle_t handle,
                                                  hipblasAtomicsMode_t *mode);

/* Only remembered. The modes that are cuBLAS's alone give NOT_SUPPORTED, as they do on AMD. */
RTCBLAS_API hipblasStatus_t hipblasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode);
RTCBLAS_API hipblasStatus_t hipblasGetMathMode(hipblasHandle_t handle, hipblasMath_t *mode);

/* No routine needs a workspace, so the memory is never touched. */
RTCBLAS_API hipblasStatus_t hipblasSetWorkspace(hipblasHandle_t handle, void *addr, size_t size);

RTCBLAS_API const char *hipblasStatusToString(hipblasStatus_t status);

RTCBLAS_END_DECLS

#endif
