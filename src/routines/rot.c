#include "blas/map.h"
#include "blas/operands.h"
#include "blas/prepare.h"
#include "runners.h"

enum {
    X,
    Y,
    C,
    S
};

rtcblas_status rtc_rot(struct rtc_call *call)
{
    if (rtc_is_empty(call))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, X, S));
    RTC_TRY(rtc_prepare(call));
    struct rtc_walk_args args = {.by_value = rtc_host_mode(call)};
    rtc_pass_scalar(call, C, &args.scalars[0]);
    rtc_pass_scalar(call, S, &args.scalars[1]);
    if (call->ex && !args.by_value) /* c has the type of s, and any imaginary part is ignored */
        args.scalars[0].at.step = args.scalars[1].at.step;
    return rtc_map_launch(call, &args);
}
