#include "blas/map.h"

#include "blas/grid.h"
#include "blas/numerics.h"
#include "blas/operands.h"
#include "blas/prepare.h"

rtcblas_status rtc_map_launch(const struct rtc_call *call, struct rtc_walk_args *args)
{
    const struct rtc_device *device = call->handle->stream.device;
    const unsigned block_bits = rtc_block_bits(device);
    const struct rtc_walk_plan plan = rtc_plan_walk(call, args);
    const uint64_t shared_pieces = plan.in_order ? 1 : plan.pieces;
    args->lane_bits = (rtc_u32)rtc_min(rtc_bits(shared_pieces), block_bits);
    const struct rtc_grid grid = {rtc_chunks(shared_pieces, args->lane_bits + rtc_run_bits(device)),
                                  rtc_chunks((uint64_t)args->batch, block_bits - args->lane_bits),
                                  plan.bytes_moved};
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
