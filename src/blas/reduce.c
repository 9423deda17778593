#include "blas/reduce.h"

#include "blas/fill.h"
#include "blas/layout.h"
#include "blas/prepare.h"
#include "blas/scratch.h"
#include "blas/walk.h"
#include "kernels_src/args/reduce.h"
#include "runners.h"

#include <string.h>

_Static_assert(RTC_MOST_PARTS / 2 * sizeof(rtc_u32) + (size_t)RTC_MOST_PARTS * RTC_PARTIAL_BYTES +
                       2 * RTC_GRAPH_ALIGNMENT <=
                   RTCBLAS_WORKSPACE_PER_CALL,
               "a promise");
_Static_assert(sizeof(struct rtc_reduce_args) % 32 == 0, "NVIDIA's driver launches these sooner");

static void *results_of(const struct rtc_call *call)
{
    return (void *)call->arguments.operands[rtc_result_operand(call)].data;
}

/* A quick return hides bad _ex types, so only the result's own can tell its size. */
static size_t given_result_bytes(const struct rtc_call *call)
{
    if (!call->ex)
        return rtc_result_bytes(call);
    const rtcblas_datatype given = call->ex->operands[rtc_result_operand(call)];
    const enum rtc_type_id type = rtc_type_of(given, given);
    return type == RTC_TYPE_COUNT ? 0 : rtc_types[type].bytes[RTC_ROLE_DATA];
}

/* The routine's own module comes first, since a cache that was warmed for it may have no other. */
static rtcblas_status zero_in_graph(struct rtc_call *call, size_t bytes)
{
    char *earlier_error = rtc_error_save();
    if (!call->kernel && rtc_resolve_type(call) == rtcblas_status_success)
        (void)rtc_pick_kernel(call);
    return rtc_error_restore(
        earlier_error, rtc_launch_fill(call->handle, call->kernel, results_of(call), 0, bytes));
}

rtcblas_status rtc_zero_results(struct rtc_call *call)
{
    const struct rtc_stream *stream = &call->handle->stream;
    const int64_t batch = call->arguments.batch_count;
    size_t bytes = 0;
    if (batch <= 0)
        return rtcblas_status_success;
    if (__builtin_mul_overflow(batch, given_result_bytes(call), &bytes) || bytes > RTC_MOST_BYTES)
        return rtc_fail(rtcblas_status_invalid_size, "batch_count is more than any memory holds");
    if (bytes == 0 || rtc_host_mode(call)) {
        memset(results_of(call), 0, bytes);
        return rtcblas_status_success;
    }
    bool capturing = false;
    RTC_TRY(RTC_DEVICE(stream, is_capturing, stream->raw, &capturing));
    return capturing ? zero_in_graph(call, bytes)
                     : RTC_DEVICE(stream, fill, results_of(call), 0, bytes, stream->raw);
}

static rtcblas_status launch_parts(struct rtc_job *job, struct rtc_scratch scratch)
{
    struct rtc_reduce_args *args = job->args;
    args->tickets = rtc_tickets(job, scratch);
    args->partials = scratch.data;
    args->parts = (rtc_u32)job->grid.columns;
    RTC_TRY(rtc_job_launch(job));
    if (args->tickets)
        return rtcblas_status_success;
    const struct rtc_job merge = rtc_merging_job(job);
    return rtc_job_launch(&merge);
}

static rtcblas_status launch(const struct rtc_call *call, void *results, bool to_mailbox)
{
    const struct rtc_stream *stream = &call->handle->stream;
    struct rtc_reduce_args args = {
        .results = (uintptr_t)results,
        .result_bytes = (rtc_u32)rtc_result_bytes(call),
        .to_mailbox = to_mailbox,
        .first_index = !(call->handle->conventions & rtcblas_convention_index_from_zero),
    };
    const struct rtc_walk_plan plan = rtc_plan_walk(call, &args.walk);
    const struct rtc_layout layout =
        rtc_reduction_layout(stream->device, plan.pieces, (uint64_t)args.walk.batch);
    args.walk.lane_bits = layout.lane_bits;
    struct rtc_job job = rtc_reducing_job(call, &layout, plan.bytes_moved, &args, sizeof args);
    if (layout.columns == 1)
        return rtc_job_launch(&job);
    const struct rtc_scratch_size size = {layout.rows * sizeof(rtc_u32),
                                          layout.rows * layout.columns * RTC_PARTIAL_BYTES};
    return rtc_with_scratch(&job, size, launch_parts);
}

static rtcblas_status launch_for_host(const struct rtc_call *call)
{
    rtcblas_handle handle = call->handle;
    const struct rtc_stream *stream = &handle->stream;
    const size_t bytes = (size_t)call->arguments.batch_count * rtc_result_bytes(call);
    RTC_TRY(rtc_require_uncaptured(stream, "a result in host pointer mode"));
    if (call->arguments.batch_count == 1) {
        RTC_TRY(rtc_mailbox_empty(&handle->mailbox, stream->device, bytes));
        RTC_TRY(launch(call, handle->mailbox.mapped, true));
        return rtc_mailbox_collect(&handle->mailbox, stream, results_of(call), bytes);
    }
    void *staged = NULL;
    RTC_TRY(rtc_staging_take(&handle->staging, stream->device, bytes, &staged));
    rtcblas_status status = launch(call, staged, false);
    if (status == rtcblas_status_success)
        status = rtc_staging_fetch(stream, results_of(call), staged, bytes);
    rtc_staging_give_back(&handle->staging, stream->device, staged);
    return status;
}

size_t rtc_reduce_scratch(const struct rtc_call *call)
{
    (void)call;
    return RTCBLAS_WORKSPACE_PER_CALL;
}

rtcblas_status rtc_reduce(struct rtc_call *call)
{
    RTC_TRY(rtc_prepare(call));
    return rtc_host_mode(call) ? launch_for_host(call) : launch(call, results_of(call), false);
}
