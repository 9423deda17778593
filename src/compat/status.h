/* rtcblas's statuses as rocBLAS's. */
#ifndef RTC_COMPAT_STATUS_H
#define RTC_COMPAT_STATUS_H

#include <rocblas/rocblas.h>

#define RTC_NAME_CASE(enumerator) \
    case enumerator:              \
        return #enumerator

static inline rocblas_status rtc_rocblas_status(rtcblas_status status)
{
    if (status < rtcblas_status_no_device) /* the numbers that the two share */
        return (rocblas_status)status;
    return status == rtcblas_status_unknown_target ? rocblas_status_arch_mismatch
                                                   : rocblas_status_internal_error;
}

#endif
