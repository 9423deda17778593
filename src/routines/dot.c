/* dot, dotu and dotc. */
#include "blas/reduce.h"
#include "runners.h"

enum {
    X,
    Y,
    RESULT
};

rtcblas_status rtc_dot(struct rtc_call *call)
{
    if (call->arguments.batch_count <= 0)
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, RESULT, RESULT));
    if (call->arguments.n <= 0)
        return rtc_zero_results(call);
    RTC_TRY(rtc_require_operands(call, X, Y));
    return rtc_reduce(call);
}
