/* gemv, whose shape is chosen here. kernels_src/routines/gemv.h has the words. */
#include "kernels_src/args/gemv.h"
#include "blas/numerics.h"
#include "blas/operands.h"
#include "blas/product.h"
#include "runners.h"

/* The least that neighbouring lanes read of a column, if it is that long: in general, and where
 * sums are so long that blocks share them anyway. */
#define LEAST_SEGMENT_BYTES 128
#define LEAST_SHARED_SEGMENT_BYTES 1024
/* Transposed, sums get more lanes than this only to fill the device, since they read x more often.
 */
#define USUAL_TRANSPOSED_BITS 5
/* With fewer terms for each lane, more time would go into adding up the lanes than into loading. */
#define LEAST_TERMS 8
/* One block gets through this many rounds before several could share them and merge the results. */
#define MOST_ROUNDS_UNSHARED 4
#define MOST_BRIEF_ROUNDS 2
/* Blocks that would run for longer than this many rounds are split, so that they finish together,
 * until they fill the device this many times. */
#define MOST_ROUNDS 16
#define MOST_FILLINGS 4
/* Transposed, they are split by giving each sum more lanes, until a lane has fewer rounds than
 * this. */
#define LEAST_ROUNDS_TO_HALVE 12
/* Bundles serve a plain A with few columns. Transposed, they serve columns so short that one lane
 * takes each, and longer ones that have 2^3 or 2^4 lanes. Fewer lanes gain nothing by them. */
#define MOST_BUNDLED_COLUMNS 12
#define MOST_BUNDLED_ROWS_ALONE 4
#define MOST_BUNDLED_ROWS 512
#define LEAST_BUNDLE_LANE_BITS 3
#define MOST_BUNDLE_LANE_BITS 4
/* A lane merges up to this many partial sums. With more, a second ticket takes less time, and it
 * then merges 2^4 at a time. */
#define MOST_UNGROUPED_PARTS 64
#define LANE_GROUP_BITS 4

struct work {
    uint64_t outputs; /* of the whole batch */
    uint64_t rounds;  /* that a sum would take with one lane */
    uint64_t filling; /* the blocks that the device holds at once */
    uint64_t enough;  /* the blocks that short sums are spread over */
};

struct shape {
    size_t entry;
    unsigned lane_bits, group_bits;
    uint64_t runs, parts; /* the grid */
};

static bool is_transposed(const struct rtc_call *call)
{
    return call->arguments.trans != rtcblas_operation_none;
}

static uint64_t count_outputs(const struct rtc_call *call)
{
    return (uint64_t)(is_transposed(call) ? call->arguments.n : call->arguments.m);
}

static uint64_t count_terms(const struct rtc_call *call)
{
    return (uint64_t)(is_transposed(call) ? call->arguments.m : call->arguments.n);
}

static bool is_in_spans(const struct rtc_call *call)
{
    const rtcblas_operand *operands = call->arguments.operands;
    const size_t bytes = rtc_element_bytes(call, RTC_PRODUCT_A);
    const uint64_t lengths = (uint64_t)(call->arguments.m | operands[RTC_PRODUCT_A].inc);
    return is_transposed(call) && operands[RTC_PRODUCT_X].inc == 1 &&
           lengths * bytes % RTC_GEMV_SPAN_BYTES == 0;
}

/* The fewest lanes for each sum that read a transposed A well. */
static unsigned least_transposed_lanes(const struct rtc_call *call)
{
    const uint64_t m = (uint64_t)call->arguments.m, bytes = rtc_element_bytes(call, RTC_PRODUCT_A);
    const uint64_t load = is_in_spans(call) ? rtc_max(bytes, RTC_GEMV_SPAN_BYTES) : bytes;
    const uint64_t loads = m * bytes >> rtc_bits(load);
    const unsigned full = rtc_bits(loads / rtc_max(RTC_GEMV_TERMS(load), LEAST_TERMS) + 1);
    return (unsigned)rtc_min(rtc_max(full, 1) - 1, USUAL_TRANSPOSED_BITS);
}

/* The most lanes that leave a block a long enough piece of each column. */
static unsigned most_plain_lanes(const struct rtc_call *call, uint64_t segment_bytes)
{
    const unsigned element_bits = rtc_bits(rtc_element_bytes(call, RTC_PRODUCT_A));
    return RTC_GPU_BLOCK_BITS - (unsigned)rtc_min(rtc_min(rtc_bits(segment_bytes) - element_bits,
                                                          rtc_bits((uint64_t)call->arguments.m)),
                                                  RTC_GPU_BLOCK_BITS);
}

/* Short sums of a plain A leave one block's room free on each unit, since merging that block's part
 * would take longer than it saves. The widest type has few terms in flight, and needs the block. */
static struct work work_of(const struct rtc_call *call, uint64_t outputs)
{
    const uint64_t units = call->handle->stream.device->traits.units;
    const uint64_t terms = RTC_GEMV_TERMS(rtc_element_bytes(call, RTC_PRODUCT_A));
    const bool wants_all = is_transposed(call) || terms < LEAST_TERMS;
    return (struct work){
        .outputs = outputs,
        .rounds = rtc_chunks(count_terms(call), rtc_bits(terms)),
        .filling = units * RTC_GEMV_BLOCKS,
        .enough = units * (wants_all ? RTC_GEMV_BLOCKS : RTC_GEMV_BLOCKS - 1),
    };
}

static uint64_t count_runs(const struct work *work, unsigned lane_bits)
{
    return rtc_chunks(work->outputs, RTC_GPU_BLOCK_BITS - lane_bits);
}

/* Whether the runs nearly fill the device, and all start at once. */
static bool fills_once(const struct work *work, unsigned lane_bits)
{
    const uint64_t runs = count_runs(work, lane_bits);
    return runs <= work->filling && runs >= work->filling / 4 * 3;
}

static uint64_t count_parts(const struct work *work, unsigned lane_bits)
{
    const uint64_t runs = count_runs(work, lane_bits), rounds = rtc_chunks(work->rounds, lane_bits);
    if (rounds <= MOST_ROUNDS_UNSHARED)
        return 1;
    const uint64_t fillings = rtc_min(runs * rounds / (work->filling * MOST_ROUNDS), MOST_FILLINGS);
    const uint64_t blocks = fillings ? fillings * work->filling : work->enough;
    return rtc_max(rtc_min(blocks / runs, rtc_min(rounds, RTC_MOST_GRID_ROWS)), 1);
}

/* Adds lanes, up to `most`, while the device has room for the blocks that this makes. */
static unsigned spread_lanes(const struct work *work, unsigned bits, unsigned most)
{
    const unsigned to_fill = RTC_GPU_BLOCK_BITS - (unsigned)rtc_min(rtc_bits(work->outputs), 8);
    /* With more, a lane would have less than a round. */
    most = (unsigned)rtc_min(rtc_max(most, to_fill), rtc_bits(work->rounds));
    while (bits < most && count_runs(work, bits + 1) <= work->enough)
        bits++;
    return bits;
}

/* Whether the last run leaves many of all the threads with no output. Runs of a team's width or
 * less read short pieces of each column already, so they may leave more. */
static bool leaves_threads_idle(const struct work *work, unsigned lane_bits)
{
    const unsigned output_bits = RTC_GPU_BLOCK_BITS - lane_bits;
    const uint64_t idle = (count_runs(work, lane_bits) << output_bits) - work->outputs;
    return idle > work->outputs / (output_bits > RTC_TEAM_BITS ? 8 : 3);
}

static unsigned choose_plain_lanes(const struct rtc_call *call, const struct work *work)
{
    const unsigned most = most_plain_lanes(call, LEAST_SEGMENT_BYTES);
    const bool is_long = work->rounds >> most > MOST_ROUNDS;
    unsigned bits =
        spread_lanes(work, 0, is_long ? most_plain_lanes(call, LEAST_SHARED_SEGMENT_BYTES) : most);
    while (bits < most && count_parts(work, bits) > 1 && leaves_threads_idle(work, bits))
        bits++;
    return bits;
}

/* More lanes make more and shorter blocks, which finish together with no parts to merge. */
static unsigned choose_transposed_lanes(const struct rtc_call *call, const struct work *work)
{
    unsigned bits = spread_lanes(work, least_transposed_lanes(call), RTC_GPU_BLOCK_BITS);
    for (; bits < RTC_GPU_BLOCK_BITS && !fills_once(work, bits); bits++) {
        const uint64_t runs = count_runs(work, bits);
        if (rtc_chunks(work->rounds, bits) < LEAST_ROUNDS_TO_HALVE ||
            runs >= MOST_FILLINGS * work->filling ||
            (runs <= work->filling && count_parts(work, bits) == 1))
            break;
    }
    return bits;
}

/* There are never more groups than a group has parts, so two merges are enough. */
static unsigned choose_groups(uint64_t parts, unsigned lane_bits)
{
    const unsigned all = rtc_bits(parts);
    if (parts >> lane_bits <= MOST_UNGROUPED_PARTS)
        return all;
    return (unsigned)rtc_max(lane_bits + LANE_GROUP_BITS, (all + 1) / 2);
}

static bool suits_bundles(const struct rtc_call *call, unsigned lane_bits)
{
    const size_t element_bytes = rtc_element_bytes(call, RTC_PRODUCT_A);
    if (!RTC_GEMV_HAS_BUNDLES(element_bytes))
        return false;
    if (!is_transposed(call))
        return call->arguments.n <= MOST_BUNDLED_COLUMNS;
    const bool gains_by_spans = element_bytes < RTC_GEMV_SPAN_BYTES && is_in_spans(call);
    return call->arguments.m <= MOST_BUNDLED_ROWS_ALONE ||
           (call->arguments.m <= MOST_BUNDLED_ROWS && lane_bits >= LEAST_BUNDLE_LANE_BITS &&
            !gains_by_spans);
}

/* Returns false if the sums do not suit bundles, or the outputs are too few. A run stays within an
 * item, so an item must nearly fill its runs. The longer blocks take, the more there must be. */
static bool choose_bundles(const struct rtc_call *call, struct shape *shape)
{
    const unsigned bits =
        is_transposed(call) ? (unsigned)rtc_min(least_transposed_lanes(call), MOST_BUNDLE_LANE_BITS)
                            : 0;
    if (!suits_bundles(call, bits))
        return false;
    const unsigned output_bits = RTC_GPU_BLOCK_BITS + RTC_GEMV_BUNDLE_BITS - bits;
    const uint64_t outputs = count_outputs(call);
    const uint64_t runs_per_item = rtc_chunks(outputs, output_bits);
    const uint64_t runs = runs_per_item * (uint64_t)call->arguments.batch_count;
    const uint64_t rounds = rtc_chunks(count_terms(call), bits + RTC_GEMV_BUNDLE_TERM_BITS);
    *shape = (struct shape){RTC_ENTRY_BUNDLES, bits, .runs = runs, .parts = 1};
    return (runs_per_item << output_bits) - outputs <= outputs / 8 &&
           runs >= call->handle->stream.device->traits.units * rtc_max(rounds / 2, 1) &&
           runs <= RTC_MOST_BLOCKS;
}

static struct shape choose_shape(const struct rtc_call *call, uint64_t outputs)
{
    if (call->handle->stream.device->serial)
        return (struct shape){RTC_ENTRY_MAIN, .runs = outputs, .parts = 1};
    struct shape shape;
    if (choose_bundles(call, &shape))
        return shape;

    const struct work work = work_of(call, outputs);
    const bool transposed = is_transposed(call);
    const unsigned bits =
        transposed ? choose_transposed_lanes(call, &work) : choose_plain_lanes(call, &work);
    const uint64_t rounds = rtc_chunks(work.rounds, bits);
    shape = (struct shape){RTC_ENTRY_MAIN, bits, .runs = count_runs(&work, bits)};
    shape.parts = transposed && fills_once(&work, bits) ? 1 : count_parts(&work, bits);
    shape.group_bits = choose_groups(shape.parts, bits);
    if (shape.runs > work.enough &&
        rounds <= (transposed ? MOST_ROUNDS_UNSHARED : MOST_BRIEF_ROUNDS))
        shape.entry = RTC_ENTRY_BRIEF;
    return shape;
}

static bool merges_apart(const struct rtc_device *device, uint64_t runs, uint64_t parts)
{
    return parts > 1 && rtc_merges_apart(device, runs * parts);
}

static struct rtc_scratch_size scratch_of(const struct rtc_call *call, struct shape shape)
{
    struct rtc_scratch_size size = {0};
    if (shape.parts == 1)
        return size;
    size.data_bytes = (shape.runs * shape.parts << (RTC_GPU_BLOCK_BITS - shape.lane_bits)) *
                      rtc_max(rtc_element_bytes(call, RTC_PRODUCT_A), sizeof(float));
    if (!merges_apart(call->handle->stream.device, shape.runs, shape.parts))
        size.counter_bytes = shape.runs * sizeof(rtc_u32) *
                             RTC_GEMV_COUNTERS(rtc_chunks(shape.parts, shape.group_bits));
    return size;
}

size_t rtc_gemv_scratch(const struct rtc_call *call)
{
    const struct shape shape =
        choose_shape(call, count_outputs(call) * (uint64_t)call->arguments.batch_count);
    return rtc_workspace_bytes(scratch_of(call, shape));
}

/* The blocks take no tickets. One more launch merges their parts, or two if those form groups. */
static rtcblas_status launch_and_merge(struct rtc_job *job, struct rtc_scratch scratch)
{
    const struct rtc_gemv_args *args = job->args;
    RTC_TRY(rtc_product_launch(job, (struct rtc_scratch){.data = scratch.data}));
    job->entry = RTC_ENTRY_MERGE;
    job->grid.bytes_moved = 0;
    while (job->grid.rows > 1) {
        job->grid.rows = rtc_chunks(job->grid.rows, args->group_bits);
        RTC_TRY(rtc_job_launch(job));
    }
    return rtcblas_status_success;
}

rtcblas_status rtc_gemv(struct rtc_call *call)
{
    struct rtc_gemv_args args = {.transposed = is_transposed(call), .in_spans = is_in_spans(call)};
    bool has_work = false;
    RTC_TRY(rtc_product_begin(call, &args.product, &has_work));
    if (!has_work)
        return rtcblas_status_success;

    const struct rtc_device *device = call->handle->stream.device;
    const int64_t lda = call->arguments.operands[RTC_PRODUCT_A].inc;
    args.output_step = args.transposed ? lda : 1;
    args.term_step = args.transposed ? 1 : lda;
    args.outputs = (int64_t)count_outputs(call);
    args.terms = (int64_t)count_terms(call);
    const unsigned share_bits =
        device->serial ? rtc_bits(RTC_GEMV_SERIAL_OUTPUTS(args.transposed)) : 0;
    args.shares_per_item = rtc_divisor_of(rtc_chunks((uint64_t)args.outputs, share_bits));
    args.shares = args.shares_per_item.value * (uint64_t)call->arguments.batch_count;
    const struct shape shape = choose_shape(call, args.shares);
    if (shape.entry == RTC_ENTRY_BUNDLES)
        args.shares_per_item = rtc_divisor_of(shape.runs / (uint64_t)call->arguments.batch_count);
    args.lane_bits = shape.lane_bits;
    args.parts = (rtc_u32)shape.parts;
    args.group_bits = shape.group_bits;
    const uint64_t bytes = count_outputs(call) * count_terms(call) *
                           (uint64_t)call->arguments.batch_count *
                           rtc_element_bytes(call, RTC_PRODUCT_A);
    /* Fewer lanes than a team come back to a column's cache line. */
    args.streams =
        rtc_exceeds_cache(device, bytes) && (!args.transposed || shape.lane_bits >= RTC_TEAM_BITS);
    const struct rtc_grid grid = {shape.runs, shape.parts, bytes};
    struct rtc_job job = {call->handle, call->kernel, shape.entry, grid, &args, sizeof args, call};
    RTC_TRY(rtc_with_scratch(&job, scratch_of(call, shape),
                             merges_apart(device, shape.runs, shape.parts) ? launch_and_merge
                                                                           : rtc_product_launch));
    return rtc_check_numerics(call, RTC_OUTPUTS);
}
