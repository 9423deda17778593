/* rocBLAS's workspace calls, for routines that need no workspace.
 *
 * The caller's memory must not go to rtcblas_set_workspace: rocBLAS reuses a workspace from call to
 * call, whereas there each captured call keeps a piece for good, and it would run out. */
#include "compat/handle.h"

rocblas_status rocblas_start_device_memory_size_query(rocblas_handle handle)
{
    if (!handle)
        return rocblas_status_invalid_handle;
    if (handle->in_size_query)
        return rocblas_status_size_query_mismatch;
    handle->in_size_query = true;
    return rocblas_status_success;
}

rocblas_status rocblas_stop_device_memory_size_query(rocblas_handle handle, size_t *size)
{
    if (handle && !handle->in_size_query)
        return rocblas_status_size_query_mismatch;
    RTC_BEGIN_GETTER(size);
    handle->in_size_query = false;
    *size = 0;
    return rocblas_status_success;
}

bool rocblas_is_device_memory_size_query(rocblas_handle handle)
{
    return handle && handle->in_size_query;
}

static rocblas_status remember(rocblas_handle handle, size_t size, bool is_callers)
{
    if (!handle)
        return rocblas_status_invalid_handle;
    handle->workspace_bytes = size;
    handle->workspace_is_callers = is_callers;
    return rocblas_status_success;
}

rocblas_status rocblas_set_device_memory_size(rocblas_handle handle, size_t size)
{
    return remember(handle, size, false);
}

rocblas_status rocblas_set_workspace(rocblas_handle handle, void *addr, size_t size)
{
    return remember(handle, addr ? size : 0, true);
}

rocblas_status rocblas_get_device_memory_size(rocblas_handle handle, size_t *size)
{
    RTC_BEGIN_GETTER(size);
    *size = handle->workspace_bytes;
    return rocblas_status_success;
}

bool rocblas_is_managing_device_memory(rocblas_handle handle)
{
    return handle && handle->workspace_bytes == 0;
}

bool rocblas_is_user_managing_device_memory(rocblas_handle handle)
{
    return handle && handle->workspace_bytes > 0 && !handle->workspace_is_callers;
}
