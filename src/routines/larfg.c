#include "kernels_src/args/larfg.h"
#include "blas/checks.h"
#include "blas/layout.h"
#include "blas/numerics.h"
#include "blas/operands.h"
#include "blas/prepare.h"
#include "blas/scratch.h"
#include "blas/walk.h"
#include "runners.h"

#include <inttypes.h>

enum {
    ALPHA,
    X,
    TAU
};

/* One block walks this many tiles twice in the time that a second launch would add. */
#define MOST_TILES_IN_ONE_LAUNCH 4

static struct rtc_scratch scratch_for(uint64_t items, uint64_t blocks)
{
    return (struct rtc_scratch){.counter_bytes = items * sizeof(rtc_u32),
                                .data_bytes = (items + blocks) * RTC_LARFG_RECORD_BYTES};
}

size_t rtc_larfg_scratch(const struct rtc_call *call)
{
    const uint64_t items = rtc_min((uint64_t)call->arguments.batch_count, RTC_MOST_PARTS / 2);
    const struct rtc_scratch scratch = scratch_for(items, RTC_MOST_PARTS);
    return rtc_scratch_workspace_bytes(&scratch);
}

/* Several blocks for each item. */
static rtcblas_status launch_shared(const struct rtc_call *call, struct rtc_grid grid,
                                    uint64_t tiles, struct rtc_larfg_args *args)
{
    const struct rtc_stream *stream = &call->handle->stream;
    struct rtc_scratch scratch = scratch_for(grid.rows, grid.rows * grid.columns);
    RTC_TRY(rtc_scratch_take(call->handle, call->kernel, &scratch));
    args->tickets = scratch.counters;
    args->divisors = scratch.data;
    args->partials = scratch.data + grid.rows * RTC_LARFG_RECORD_BYTES;
    RTC_TRY(rtc_launch(stream, call->kernel->entries[RTC_ENTRY_MAIN], grid, args, sizeof *args));
    grid.columns = tiles;
    RTC_TRY(rtc_launch(stream, call->kernel->entries[RTC_ENTRY_DIVIDE], grid, args, sizeof *args));
    return rtc_scratch_done(call->handle, &scratch);
}

static rtcblas_status launch(const struct rtc_call *call)
{
    const struct rtc_stream *stream = &call->handle->stream;
    struct rtc_larfg_args args = {.alpha = rtc_pass_operand(call, ALPHA, 1),
                                  .tau = rtc_pass_operand(call, TAU, 1)};
    const struct rtc_walk_plan plan = rtc_plan_walk(call, &args.walk);
    if (--args.walk.n == 0) /* x may be null, but an array of pointers would still be read */
        args.walk.vectors[0] = args.alpha;

    const uint64_t pieces = rtc_chunks(rtc_max((uint64_t)args.walk.n, 1), args.walk.gather_bits);
    const uint64_t tiles = rtc_tiles(stream->device, pieces);
    const struct rtc_layout layout =
        rtc_reduction_layout(stream->device, pieces, (uint64_t)args.walk.batch);
    const struct rtc_grid grid = {layout.columns, layout.rows, plan.bytes_moved};
    if (layout.in_teams) {
        args.walk.lane_bits = layout.lane_bits;
        return rtc_launch(stream, call->kernel->entries[RTC_ENTRY_TEAMS],
                          (struct rtc_grid){grid.rows, 1, grid.bytes_moved}, &args, sizeof args);
    }
    if (layout.columns > 1 && tiles > MOST_TILES_IN_ONE_LAUNCH)
        return launch_shared(call, grid, tiles, &args);
    return rtc_launch(stream, call->kernel->entries[RTC_ENTRY_MAIN],
                      (struct rtc_grid){1, grid.rows, grid.bytes_moved}, &args, sizeof args);
}

rtcblas_status rtc_larfg(struct rtc_call *call)
{
    const int64_t incx = call->arguments.operands[X].inc;
    RTC_TRY(rtc_check_options(call));
    if (incx < 1)
        return rtc_fail(rtcblas_status_invalid_size, "incx is %" PRId64 "; it must be at least 1",
                        incx);
    if (rtc_is_empty(call))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, ALPHA, call->arguments.n > 1 ? X : ALPHA));
    RTC_TRY(rtc_require_operands(call, TAU, TAU));
    RTC_TRY(rtc_prepare(call));
    RTC_TRY(launch(call));
    return rtc_check_numerics(call, RTC_OUTPUTS);
}
