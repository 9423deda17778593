#include "blas/map.h"
#include "runners.h"

enum {
    ALPHA,
    X
};

rtcblas_status rtc_scal(struct rtc_call *call)
{
    if (rtc_is_empty(call) || call->arguments.operands[X].inc <= 0)
        return rtcblas_status_success;
    RTC_TRY(rtc_resolve_type(call));
    /* With alpha = 1, rocBLAS lets a null x pass in its _ex forms alone. */
    RTC_TRY(rtc_require_operands(call, ALPHA, call->ex ? ALPHA : X));
    if (rtc_host_scalar_is(call, ALPHA, 1))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, X, X));
    return rtc_map(call);
}
