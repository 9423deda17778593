#include "blas/map.h"
#include "runners.h"

enum {
    X,
    Y
};

rtcblas_status rtc_copy(struct rtc_call *call)
{
    if (rtc_is_empty(call))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, X, Y));
    return rtc_map(call);
}
