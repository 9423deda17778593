#include "blas/numerics.h"
#include "blas/shape.h"

#include <string.h>

enum {
    X,
    RESULT
};

/* A reduction has enough loads in flight with half the blocks that fit, and fewer partial sums. */
#define OCCUPANCY_DIVISOR 2
/* Rounds of loads that one block makes sooner than pay for a ticket and a second reduction. */
#define ROUNDS_BEFORE_SHARING 2
/* Rounds up to which a team per item beats a block, once there are items enough for all teams. */
#define ROUNDS_FOR_A_TEAM 32

static size_t datatype_bytes(rtcblas_datatype datatype)
{
    const enum rtc_type type = rtc_type_of(datatype, datatype);
    return type == RTC_TYPE_COUNT ? 0 : rtc_element_bytes(type);
}

static rtcblas_status result_bytes(const struct rtc_call *call, size_t *bytes)
{
    if (__builtin_mul_overflow(call->arguments.batch_count, datatype_bytes(call->scalar_type),
                               bytes))
        return rtc_fail(rtcblas_status_invalid_size, "batch_count is too large");
    return rtcblas_status_success;
}

static rtcblas_status zero_results(const struct rtc_call *call)
{
    void *result = (void *)call->arguments.operands[RESULT].data;
    size_t bytes = 0;
    RTC_TRY(result_bytes(call, &bytes));
    if (bytes && !rtc_host_mode(call))
        return RTC_DEVICE(call->handle, fill, result, 0, bytes, call->handle->stream);
    memset(result, 0, bytes);
    return rtcblas_status_success;
}

/* The pieces that a vector falls into, each being what one thread loads in one round. */
static uint64_t count_pieces(const struct rtc_call *call)
{
    const struct rtc_type_info *type = &rtc_types[call->kernel->variant.type];
    const unsigned reals =
        call->kernel->variant.incx == 1
            ? (unsigned)(RTC_NRM2_LOADS * RTC_PACK_BYTES) >> rtc_bits(type->real_bytes)
            : RTC_NRM2_GATHER;
    return rtc_chunks((uint64_t)call->arguments.n, rtc_bits(reals) - rtc_bits(type->width));
}

static uint64_t count_parts(const struct rtc_device *device, uint64_t pieces, uint64_t batch)
{
    const uint64_t tiles = rtc_chunks(pieces, rtc_block_bits(device) + rtc_run_bits(device));
    if (tiles <= ROUNDS_BEFORE_SHARING || batch > RTC_MOST_PARTS / 2)
        return 1;
    if (batch > 1) /* small shares even out between items */
        return rtc_min(tiles, RTC_MOST_PARTS / batch);
    /* On the CPU the count is fixed, so that the result does not depend on the number of threads.
     */
    const uint64_t wanted =
        device->serial ? RTC_MOST_PARTS : rtc_resident_blocks(device) / OCCUPANCY_DIVISOR;
    return rtc_min(tiles, rtc_min(rtc_max(wanted, 1), RTC_MOST_PARTS));
}

static rtcblas_status launch(const struct rtc_call *call, void *result, bool to_mailbox)
{
    const rtcblas_arguments *arguments = &call->arguments;
    const struct rtc_device *device = &call->handle->dispatcher.device;
    const size_t element_bytes = rtc_element_bytes(call->kernel->variant.type);
    const uint64_t batch = (uint64_t)arguments->batch_count, pieces = count_pieces(call);
    struct rtc_nrm2_args args = {
        .x = rtc_vector_at(arguments, X, 1, element_bytes),
        .n = arguments->n,
        .incx = (rtc_i64)rtc_magnitude(arguments->operands[X].inc),
        .batch = arguments->batch_count,
        .result = (uintptr_t)result,
        .indirect = arguments->pointer_arrays != 0,
        .to_mailbox = to_mailbox,
    };
    struct rtc_shape shape = {1, batch,
                              (double)args.n * (double)args.batch * (double)element_bytes};

    const uint64_t team_rounds = rtc_chunks(pieces, RTC_TEAM_BITS);
    const bool fills_all_teams = batch >= rtc_resident_blocks(device)
                                              << (RTC_GPU_BLOCK_BITS - RTC_TEAM_BITS);
    if (team_rounds <= (fills_all_teams ? ROUNDS_FOR_A_TEAM : 1)) {
        args.lane_bits = device->serial ? 0 : (rtc_u32)rtc_min(rtc_bits(pieces), RTC_TEAM_BITS);
        shape.columns = rtc_chunks(batch, rtc_block_bits(device) - args.lane_bits);
        shape.rows = 1;
        return rtc_launch(call, RTC_ENTRY_SPECIAL, shape, &args, sizeof args);
    }

    struct rtc_reduction reduction = {0};
    shape.columns = count_parts(device, pieces, batch);
    if (shape.columns > 1)
        RTC_TRY(rtc_reduction_begin(call->handle, batch, shape.columns, &reduction));
    args.tickets = (uintptr_t)reduction.tickets;
    args.partials = (uintptr_t)reduction.partials;
    RTC_TRY(rtc_launch(call, RTC_ENTRY_MAIN, shape, &args, sizeof args));
    return rtc_reduction_end(call->handle, &reduction);
}

/* One result comes straight from the kernel, which is quicker than a copy and a wait. */
static rtcblas_status through_mailbox(const struct rtc_call *call, void *result, size_t bytes)
{
    void *mailbox = NULL;
    uint64_t bits = 0;
    RTC_TRY(rtc_mailbox_open(call->handle, &mailbox));
    RTC_TRY(launch(call, mailbox, true));
    RTC_TRY(rtc_mailbox_await(call->handle, &bits));
    const size_t skipped = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof bits - bytes : 0;
    memcpy(result, (const char *)&bits + skipped, bytes);
    return rtcblas_status_success;
}

static rtcblas_status to_host(const struct rtc_call *call, void *result)
{
    size_t bytes = 0;
    RTC_TRY(result_bytes(call, &bytes));
    RTC_TRY(rtc_require_uncaptured(call->handle, "a result in host pointer mode"));
    if (call->arguments.batch_count == 1)
        return through_mailbox(call, result, bytes);

    void *staging = NULL;
    RTC_TRY(rtc_staging_take(call->handle, bytes, &staging));
    rtcblas_status status = launch(call, staging, false);
    if (status == rtcblas_status_success)
        status = rtcblas_download(call->handle, result, staging, bytes);
    rtc_staging_give_back(call->handle, staging);
    return status;
}

rtcblas_status rtc_nrm2(struct rtc_call *call)
{
    const rtcblas_arguments *arguments = &call->arguments;
    RTC_TRY(rtc_require_operands(call, RESULT, RESULT));
    if (arguments->batch_count <= 0)
        return rtcblas_status_success;
    if (arguments->n <= 0)
        return zero_results(call);
    RTC_TRY(rtc_require_operands(call, X, X));

    const enum rtc_type type = rtc_type_of(call->x_type, call->x_type);
    if (type == RTC_TYPE_COUNT || call->scalar_type != rtc_types[type].real ||
        call->execution_type != rtc_execution_type(type, rtc_types[type].real))
        return rtc_fail_types(call);

    void *result = (void *)arguments->operands[RESULT].data;
    RTC_TRY(rtc_pick_kernel(call, type, arguments->operands[X].inc, RTCBLAS_INC_ANY));
    RTC_TRY(rtc_check_numerics(call, type, RTC_INPUTS));
    return rtc_host_mode(call) ? to_host(call, result) : launch(call, result, false);
}
