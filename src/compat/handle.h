/* What a rocblas_handle holds, and how calls on one begin and end. */
#ifndef RTC_COMPAT_HANDLE_H
#define RTC_COMPAT_HANDLE_H

#include "compat/status.h"
#include "compat/trace.h"

#include <rtcblas/rtcblas.h>

struct rtcblas_rocblas_handle {
    rtcblas_handle native;
    FILE *trace; /* or null */
    rocblas_atomics_mode atomics_mode;
    rocblas_math_mode math_mode;
    rocblas_performance_metric metric;
    bool in_size_query;
    bool workspace_is_callers; /* the caller gave the memory, and not only its size */
    size_t workspace_bytes;    /* what the caller set, or 0 */
};

#define RTC_BEGIN_GETTER(output)                   \
    do {                                           \
        if (!handle)                               \
            return rocblas_status_invalid_handle;  \
        if (!(output))                             \
            return rocblas_status_invalid_pointer; \
    } while (0)

static inline rocblas_status rtc_finish(rocblas_handle handle, rtcblas_status status)
{
    if (status != rtcblas_status_success)
        rtc_trace_failure(handle->trace);
    return rtc_rocblas_status(status);
}

#endif
