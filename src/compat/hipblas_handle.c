/* hipBLAS-named handles, which are rocBLAS-named ones. */
#include "compat/hipblas.h"

hipblasStatus_t hipblasCreate(hipblasHandle_t *handle)
{
    if (!handle)
        return HIPBLAS_STATUS_HANDLE_IS_NULLPTR;
    rocblas_handle fresh = NULL;
    const rocblas_status status = rocblas_create_handle(&fresh);
    if (status == rocblas_status_success)
        *handle = fresh;
    return rtc_hipblas_status(status);
}

hipblasStatus_t hipblasDestroy(hipblasHandle_t handle)
{
    return rtc_hipblas_status(rocblas_destroy_handle(handle));
}

hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream)
{
    return rtc_hipblas_status(rocblas_set_stream(handle, stream));
}

hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t *stream)
{
    return rtc_hipblas_status(rocblas_get_stream(handle, stream));
}

hipblasStatus_t hipblasSetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t mode)
{
    if (mode != HIPBLAS_POINTER_MODE_HOST && mode != HIPBLAS_POINTER_MODE_DEVICE)
        return HIPBLAS_STATUS_INVALID_ENUM;
    return rtc_hipblas_status(rocblas_set_pointer_mode(handle, (rocblas_pointer_mode)mode));
}

hipblasStatus_t hipblasGetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t *mode)
{
    rocblas_pointer_mode found = rocblas_pointer_mode_host;
    const rocblas_status status = rocblas_get_pointer_mode(handle, mode ? &found : NULL);
    if (mode && status == rocblas_status_success)
        *mode = (hipblasPointerMode_t)found;
    return rtc_hipblas_status(status);
}

hipblasStatus_t hipblasSetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t mode)
{
    if (mode != HIPBLAS_ATOMICS_NOT_ALLOWED && mode != HIPBLAS_ATOMICS_ALLOWED)
        return HIPBLAS_STATUS_INVALID_ENUM;
    return rtc_hipblas_status(rocblas_set_atomics_mode(handle, (rocblas_atomics_mode)mode));
}

hipblasStatus_t hipblasGetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t *mode)
{
    rocblas_atomics_mode found = rocblas_atomics_allowed;
    const rocblas_status status = rocblas_get_atomics_mode(handle, mode ? &found : NULL);
    if (mode && status == rocblas_status_success)
        *mode = (hipblasAtomicsMode_t)found;
    return rtc_hipblas_status(status);
}

hipblasStatus_t hipblasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode)
{
    if (mode != HIPBLAS_DEFAULT_MATH && mode != HIPBLAS_XF32_XDL_MATH)
        return HIPBLAS_STATUS_NOT_SUPPORTED;
    return rtc_hipblas_status(rocblas_set_math_mode(handle, (rocblas_math_mode)mode));
}

hipblasStatus_t hipblasGetMathMode(hipblasHandle_t handle, hipblasMath_t *mode)
{
    rocblas_math_mode found = rocblas_default_math;
    const rocblas_status status = rocblas_get_math_mode(handle, mode ? &found : NULL);
    if (mode && status == rocblas_status_success)
        *mode = (hipblasMath_t)found;
    return rtc_hipblas_status(status);
}

hipblasStatus_t hipblasSetWorkspace(hipblasHandle_t handle, void *addr, size_t size)
{
    return rtc_hipblas_status(rocblas_set_workspace(handle, addr, size));
}
