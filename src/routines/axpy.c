#include "blas/map.h"
#include "runners.h"

enum {
    ALPHA,
    X,
    Y
};

rtcblas_status rtc_axpy(struct rtc_call *call)
{
    if (rtc_is_empty(call))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, ALPHA, ALPHA));
    RTC_TRY(rtc_resolve_type(call));
    if (rtc_host_scalar_is(call, ALPHA, 0) || rtc_may_skip_null(call, X, Y))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, X, Y));
    return rtc_map(call);
}
