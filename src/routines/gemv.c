/* gemv, whose shape is chosen here. kernels_src/routines/gemv.h has the words. */
#include "blas/operands.h"
#include "blas/product.h"
#include "runners.h"

/* The least that neighbouring lanes read of a column, if it is that long. */
#define LEAST_SEGMENT_BYTES 128
#define LEAST_TRANSPOSED_BYTES 16
/* Transposed, more lanes than this for each sum read x too often. They serve only short sums. */
#define USUAL_TRANSPOSED_BITS 5
/* One block gets through this many rounds before several could share them and merge the results. */
#define MOST_ROUNDS_UNSHARED 4
/* Blocks that run for longer than this many rounds are split, so that they finish together... */
#define MOST_ROUNDS 16
/* ...unless there are this many times more blocks than fit already. */
#define MOST_OVERSUBSCRIPTION 8

struct shape {
    unsigned lane_bits;
    uint64_t runs, parts; /* the grid */
    struct rtc_scratch scratch;
};

static bool is_transposed(const struct rtc_call *call)
{
    return call->arguments.trans != rtcblas_operation_none;
}

static unsigned choose_lanes(const struct rtc_call *call, uint64_t outputs, uint64_t lane_rounds,
                             uint64_t resident)
{
    const unsigned element_bits = rtc_bits(rtc_element_bytes(call, RTC_PRODUCT_A));
    const unsigned useful = rtc_bits(lane_rounds); /* with more, a lane has less than a round */
    const unsigned to_fill = RTC_GPU_BLOCK_BITS - (unsigned)rtc_min(rtc_bits(outputs), 8);
    unsigned bits = 0, most = RTC_GPU_BLOCK_BITS;
    if (is_transposed(call)) {
        const unsigned least = (unsigned)rtc_min(rtc_bits(LEAST_TRANSPOSED_BYTES) - element_bits,
                                                 rtc_bits((uint64_t)call->arguments.m));
        bits = (unsigned)rtc_max(rtc_min(useful, USUAL_TRANSPOSED_BITS), least);
        if (lane_rounds > MOST_ROUNDS_UNSHARED << RTC_GPU_BLOCK_BITS)
            most = USUAL_TRANSPOSED_BITS;
    } else {
        most -= (unsigned)rtc_min(rtc_bits(LEAST_SEGMENT_BYTES) - element_bits,
                                  rtc_bits((uint64_t)call->arguments.m));
    }
    most = (unsigned)rtc_min(rtc_max(most, to_fill), useful);
    while (bits < most && rtc_chunks(outputs, RTC_GPU_BLOCK_BITS - bits) < resident)
        bits++;
    return bits;
}

static uint64_t count_parts(uint64_t runs, uint64_t rounds, uint64_t resident)
{
    if (rounds <= MOST_ROUNDS_UNSHARED)
        return 1;
    const uint64_t to_fill = rtc_min(resident / runs, rounds);
    const uint64_t to_balance =
        rtc_min(rounds / MOST_ROUNDS, MOST_OVERSUBSCRIPTION * resident / runs);
    return rtc_max(to_balance * runs > 2 * resident ? to_balance : to_fill, 1);
}

static struct shape choose_shape(const struct rtc_call *call, uint64_t outputs)
{
    const struct rtc_device *device = call->handle->stream.device;
    const size_t element_bytes = rtc_element_bytes(call, RTC_PRODUCT_A);
    const uint64_t resident = (uint64_t)device->units * RTC_PRODUCT_BLOCKS_PER_UNIT;
    const uint64_t lane_rounds = rtc_chunks((uint64_t)rtc_rows(call, RTC_PRODUCT_X),
                                            rtc_bits(RTC_GEMV_TERMS(element_bytes)));
    if (device->serial)
        return (struct shape){.runs = outputs, .parts = 1};

    struct shape shape = {.lane_bits = choose_lanes(call, outputs, lane_rounds, resident)};
    const unsigned output_bits = RTC_GPU_BLOCK_BITS - shape.lane_bits;
    shape.runs = rtc_chunks(outputs, output_bits);
    shape.parts = count_parts(shape.runs, rtc_chunks(lane_rounds, shape.lane_bits), resident);
    if (shape.parts > 1) {
        shape.scratch.counter_bytes = shape.runs * sizeof(rtc_u32);
        shape.scratch.data_bytes =
            (shape.runs * shape.parts << output_bits) * rtc_max(element_bytes, sizeof(float));
    }
    return shape;
}

size_t rtc_gemv_scratch(const struct rtc_call *call)
{
    const struct shape shape = choose_shape(call, (uint64_t)rtc_rows(call, RTC_PRODUCT_Y) *
                                                      (uint64_t)call->arguments.batch_count);
    return rtc_scratch_workspace_bytes(&shape.scratch);
}

rtcblas_status rtc_gemv(struct rtc_call *call)
{
    struct rtc_gemv_args args = {.transposed = is_transposed(call)};
    bool has_work = false;
    RTC_TRY(rtc_product_begin(call, &args.product, &has_work));
    if (!has_work)
        return rtcblas_status_success;

    const int64_t lda = call->arguments.operands[RTC_PRODUCT_A].inc;
    args.output_step = args.transposed ? lda : 1;
    args.term_step = args.transposed ? 1 : lda;
    args.outputs = rtc_rows(call, RTC_PRODUCT_Y);
    args.terms = rtc_rows(call, RTC_PRODUCT_X);
    const unsigned group_bits = call->handle->stream.device->serial
                                    ? rtc_bits(RTC_GEMV_SERIAL_OUTPUTS(args.transposed))
                                    : 0;
    args.shares_per_item = rtc_divisor_of(rtc_chunks((uint64_t)args.outputs, group_bits));
    args.shares = args.shares_per_item.value * (uint64_t)call->arguments.batch_count;
    const struct shape shape = choose_shape(call, args.shares);
    args.lane_bits = shape.lane_bits;
    const struct rtc_grid grid = {shape.runs, shape.parts, rtc_matrix_bytes(call, RTC_PRODUCT_A)};
    return rtc_product_launch(call, grid, shape.scratch, &args.product, sizeof args);
}
