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

static struct rtc_scratch_size scratch_for(uint64_t items, uint64_t blocks)
{
    return (struct rtc_scratch_size){items * sizeof(rtc_u32),
                                     (items + blocks) * RTC_LARFG_RECORD_BYTES};
}

size_t rtc_larfg_scratch(const struct rtc_call *call)
{
    const uint64_t items = rtc_min((uint64_t)call->arguments.batch_count, RTC_MOST_PARTS / 2);
    return rtc_workspace_bytes(scratch_for(items, RTC_MOST_PARTS));
}

static uint64_t count_pieces(const struct rtc_walk_args *walk)
{
    return rtc_chunks(rtc_max((uint64_t)walk->n, 1), walk->gather_bits);
}

/* Several blocks for each item. */
static rtcblas_status launch_shared(struct rtc_job *job, struct rtc_scratch scratch)
{
    struct rtc_larfg_args *args = job->args;
    args->tickets = rtc_tickets(job, scratch);
    args->parts = (rtc_u32)job->grid.columns;
    args->divisors = scratch.data;
    args->partials = scratch.data + job->grid.rows * RTC_LARFG_RECORD_BYTES;
    RTC_TRY(rtc_job_launch(job));
    if (!args->tickets) {
        const struct rtc_job merge = rtc_merging_job(job);
        RTC_TRY(rtc_job_launch(&merge));
    }
    job->entry = RTC_ENTRY_DIVIDE;
    job->grid.columns = rtc_tiles(job->handle->stream.device, count_pieces(&args->walk));
    return rtc_job_launch(job);
}

static rtcblas_status launch(const struct rtc_call *call)
{
    const struct rtc_stream *stream = &call->handle->stream;
    struct rtc_larfg_args args = {.alpha = rtc_pass_operand(call, ALPHA, 1),
                                  .tau = rtc_pass_operand(call, TAU, 1)};
    const struct rtc_walk_plan plan = rtc_plan_walk(call, &args.walk);
    if (--args.walk.n == 0) /* x may be null, but an array of pointers would still be read */
        args.walk.vectors[0] = args.alpha;

    const uint64_t pieces = count_pieces(&args.walk);
    struct rtc_layout layout =
        rtc_reduction_layout(stream->device, pieces, (uint64_t)args.walk.batch);
    if (rtc_tiles(stream->device, pieces) <= MOST_TILES_IN_ONE_LAUNCH)
        layout.columns = 1;
    args.walk.lane_bits = layout.lane_bits;
    struct rtc_job job = rtc_reducing_job(call, &layout, plan.bytes_moved, &args, sizeof args);
    if (layout.columns == 1)
        return rtc_job_launch(&job);
    return rtc_with_scratch(&job, scratch_for(layout.rows, layout.rows * layout.columns),
                            launch_shared);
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
