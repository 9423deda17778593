#include "blas/reduce.h"

#include "blas/fill.h"
#include "blas/grid.h"
#include "blas/prepare.h"
#include "blas/scratch.h"
#include "blas/walk.h"
#include "kernels_src/args/reduce.h"
#include "runners.h"

#include <string.h>

/* The most blocks that share items in one launch. An item that is shared has at least two. */
#define MOST_PARTS 1536
#define TICKET_BYTES 4096

_Static_assert((MOST_PARTS / 2 + 1) * sizeof(rtc_u32) <= TICKET_BYTES, "all counters fit");
_Static_assert(TICKET_BYTES + MOST_PARTS * RTC_PARTIAL_BYTES <= RTC_SLOT_BYTES, "all parts fit");
_Static_assert(RTC_SLOT_BYTES + RTC_GRAPH_ALIGNMENT <= RTCBLAS_WORKSPACE_PER_CALL, "a promise");

/* Half the blocks that fit have enough loads in flight, and leave fewer partial results. */
#define OCCUPANCY_DIVISOR 2
/* One block gets through this many tiles before several could share them and merge their results.
 */
#define MOST_TILES_UNSHARED 2
/* Once there are items enough for all teams, a team takes an item of up to this many rounds. */
#define MOST_TEAM_ROUNDS 32
/* Beyond this many times the blocks that fit, each block takes several items. */
#define MOST_OVERSUBSCRIPTION 4

static size_t result_operand(const struct rtc_call *call)
{
    return rtc_routine_of(call)->operand_count - 1U;
}

static void *results_of(const struct rtc_call *call)
{
    return (void *)call->arguments.operands[result_operand(call)].data;
}

/* A quick return hides bad _ex types, so only the result's own can tell its size. */
static size_t given_result_bytes(const struct rtc_call *call)
{
    if (!call->ex)
        return rtc_element_bytes(call, result_operand(call));
    const rtcblas_datatype given = call->ex->operands[result_operand(call)];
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

static uint64_t count_parts(const struct rtc_device *device, uint64_t pieces, uint64_t batch)
{
    const uint64_t tiles = rtc_chunks(pieces, rtc_block_bits(device) + rtc_run_bits(device));
    if (tiles <= MOST_TILES_UNSHARED || batch > MOST_PARTS / 2)
        return 1;
    if (batch > 1) /* small shares even out between items */
        return rtc_min(tiles, MOST_PARTS / batch);
    /* On a CPU the count is fixed, so that the result does not depend on the number of threads. */
    const uint64_t wanted =
        device->serial ? MOST_PARTS : rtc_resident_blocks(device) / OCCUPANCY_DIVISOR;
    return rtc_min(tiles, rtc_min(rtc_max(wanted, 1), MOST_PARTS));
}

/* Several blocks for each item. */
static rtcblas_status launch_shared(const struct rtc_call *call, struct rtc_grid grid,
                                    struct rtc_reduce_args *args)
{
    rtcblas_handle handle = call->handle;
    const struct rtc_stream *stream = &handle->stream;
    struct rtc_lease lease = {0};
    bool capturing = false;
    RTC_TRY(RTC_DEVICE(stream, is_capturing, stream->raw, &capturing));
    if (capturing) {
        struct rtc_scratch scratch = {.counter_bytes = (grid.rows + 1) * sizeof(rtc_u32),
                                      .data_bytes = grid.rows * grid.columns * RTC_PARTIAL_BYTES};
        RTC_TRY(rtc_scratch_take_for_graph(handle, call->kernel, &scratch));
        args->tickets = scratch.counters;
        args->partials = scratch.data;
    } else {
        RTC_TRY(rtc_slots_begin(&handle->slots, stream, TICKET_BYTES, &lease));
        args->tickets = (uintptr_t)lease.memory;
        args->partials = args->tickets + TICKET_BYTES;
        args->receipt = (uintptr_t)lease.receipt;
        args->serial = lease.serial;
    }
    RTC_TRY(rtc_launch(stream, call->kernel->entries[RTC_ENTRY_MAIN], grid, args, sizeof *args));
    return rtc_slots_end(&handle->slots, stream, &lease);
}

static rtcblas_status launch(const struct rtc_call *call, void *results, bool to_mailbox)
{
    const struct rtc_stream *stream = &call->handle->stream;
    const struct rtc_device *device = stream->device;
    struct rtc_reduce_args args = {
        .results = (uintptr_t)results,
        .result_bytes = (rtc_u32)rtc_element_bytes(call, result_operand(call)),
        .to_mailbox = to_mailbox,
    };
    const struct rtc_walk_plan plan = rtc_plan_walk(call, &args.walk);
    const uint64_t batch = (uint64_t)args.walk.batch, resident = rtc_resident_blocks(device);

    const bool fills_all_teams = batch >= resident << (RTC_GPU_BLOCK_BITS - RTC_TEAM_BITS);
    if (rtc_chunks(plan.pieces, RTC_TEAM_BITS) <= (fills_all_teams ? MOST_TEAM_ROUNDS : 1)) {
        if (!device->serial)
            args.walk.lane_bits = (rtc_u32)rtc_min(rtc_bits(plan.pieces), RTC_TEAM_BITS);
        const struct rtc_grid grid = {
            rtc_chunks(batch, rtc_block_bits(device) - args.walk.lane_bits), 1, plan.bytes_moved};
        return rtc_launch(stream, call->kernel->entries[RTC_ENTRY_TEAMS], grid, &args, sizeof args);
    }
    const uint64_t parts = count_parts(device, plan.pieces, batch);
    if (parts > 1)
        return launch_shared(call, (struct rtc_grid){parts, batch, plan.bytes_moved}, &args);
    const struct rtc_grid grid = {1, rtc_min(batch, MOST_OVERSUBSCRIPTION * resident),
                                  plan.bytes_moved};
    return rtc_launch(stream, call->kernel->entries[RTC_ENTRY_MAIN], grid, &args, sizeof args);
}

static rtcblas_status launch_for_host(const struct rtc_call *call)
{
    rtcblas_handle handle = call->handle;
    const struct rtc_stream *stream = &handle->stream;
    const size_t bytes =
        (size_t)call->arguments.batch_count * rtc_element_bytes(call, result_operand(call));
    RTC_TRY(rtc_require_uncaptured(stream, "a result in host pointer mode"));
    if (call->arguments.batch_count == 1) {
        RTC_TRY(rtc_mailbox_empty(&handle->mailbox, stream->device));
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
