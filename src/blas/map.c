#include "blas/map.h"

#include "blas/layout.h"
#include "blas/numerics.h"
#include "blas/operands.h"
#include "blas/prepare.h"

rtcblas_status rtc_map_launch(const struct rtc_call *call, struct rtc_walk_args *args)
{
    const struct rtc_walk_plan plan = rtc_plan_walk(call, args);
    const struct rtc_layout layout = rtc_map_layout(
        call->handle->stream.device, plan.in_order ? 1 : plan.pieces, (uint64_t)args->batch);
    const struct rtc_grid grid = {layout.columns, layout.rows, plan.bytes_moved};
    args->lane_bits = layout.lane_bits;
    RTC_TRY(rtc_launch(&call->handle->stream, call->kernel->entries[RTC_ENTRY_MAIN], grid, args,
                       sizeof *args));
    return rtc_check_numerics(call, RTC_OUTPUTS);
}

rtcblas_status rtc_map(struct rtc_call *call)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    RTC_TRY(rtc_prepare(call));
    struct rtc_walk_args args = {.by_value = rtc_host_mode(call)};
    union rtc_scalar *scalar = args.scalars;
    for (size_t i = 0; i < routine->operand_count; i++)
        if (routine->operands[i].shape == RTC_SHAPE_SCALAR)
            rtc_pass_scalar(call, i, scalar++);
    return rtc_map_launch(call, &args);
}
