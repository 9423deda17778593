#include "blas/reduce.h"
#include "runners.h"

enum {
    X,
    RESULT
};

rtcblas_status rtc_nrm2(struct rtc_call *call)
{
    const bool only_forward = call->handle->conventions & rtcblas_convention_nrm2_forward;
    RTC_TRY(rtc_require_operands(call, RESULT, RESULT));
    if (rtc_is_empty(call) || (only_forward && call->arguments.operands[X].inc <= 0))
        return rtc_zero_results(call);
    RTC_TRY(rtc_require_operands(call, X, X));
    return rtc_reduce(call);
}
