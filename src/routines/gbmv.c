/* gbmv, sbmv, hbmv and tbmv, by tiles, by rows or as a narrow band. kernels_src/routines/gbmv*.h
 * have the words. */
#include "kernels_src/args/gbmv.h"
#include "blas/numerics.h"
#include "blas/operands.h"
#include "blas/product.h"
#include "runners.h"

#define BLOCK (UINT64_C(1) << RTC_GPU_BLOCK_BITS)
/* With more diagonals, the loads of a narrow band's team would each touch too many cache lines. */
#define MOST_NARROW_DIAGONALS (UINT64_C(2) * RTC_GBMV_NARROW_DIAGONALS)
/* Its block spreads the cost of starting over up to this many turns, if the device is still filled
 * so many times. The run times any step must fit an int. */
#define MOST_NARROW_TURNS 4
#define LEAST_NARROW_FILLINGS 8
#define MOST_NARROW_STEP (1 << 18)
/* One thread adds up a tile's column. Lanes read a longer one just as well, and share the sum. */
#define MOST_TILED_COLUMN 64
/* With a smaller share of a tile than this, an item would leave too few loads in flight. */
#define LEAST_TILE_SHARE 4
/* Going by rows, a lane that reads down a column keeps this many rounds, unless the device needs
 * more blocks. Fewer would spend more time in starting and ending than in loading. */
#define USUAL_ROUNDS 2
/* Neighbouring threads read at least 2^2 elements of a column together, if it is that long. */
#define LEAST_PIECE_BITS 2
/* One block gets through this many rounds of tbmv before a second launch could save x. */
#define MOST_ROUNDS_IN_PLACE 4

static size_t element_bytes(const struct rtc_call *call)
{
    return rtc_types[call->type].bytes[RTC_ROLE_DATA];
}

static enum rtc_structure structure_of(const struct rtc_call *call)
{
    return rtc_matrix_info(rtc_routine_of(call))->structure;
}

static bool is_mirrored(const struct rtc_call *call)
{
    return structure_of(call) == RTC_STRUCTURE_SYMMETRIC ||
           structure_of(call) == RTC_STRUCTURE_HERMITIAN;
}

/* The blocks that the device holds at once. */
static uint64_t filling(const struct rtc_call *call)
{
    return call->handle->stream.device->traits.units * RTC_GBMV_BLOCKS;
}

static void describe(const struct rtc_call *call, struct rtc_gbmv_args *args)
{
    const size_t a = rtc_routine_of(call)->matrix;
    const struct rtc_band band = rtc_used_band(call, a);
    args->upper = call->arguments.uplo == rtcblas_fill_upper;
    args->transposed = !is_mirrored(call) && call->arguments.trans != rtcblas_operation_none;
    args->unit = call->arguments.diag == rtcblas_diagonal_unit;
    args->outputs = args->transposed ? rtc_columns(call, a) : rtc_rows(call, a);
    args->terms = args->transposed ? rtc_rows(call, a) : rtc_columns(call, a);
    args->below = band.below;
    args->above = band.above;
    args->before = args->transposed ? band.above : band.below;
    args->after = args->transposed ? band.below : band.above;
    if (is_mirrored(call))
        args->before = args->after = band.below + band.above;
}

/* How many more elements a run's window has than the run. */
static uint64_t margins(const struct rtc_gbmv_args *args)
{
    return (uint64_t)(args->before + args->after + args->unit);
}

static uint64_t window_length(const struct rtc_call *call)
{
    return (RTC_GBMV_OUTPUTS(element_bytes(call)) + 1U) * BLOCK;
}

static uint64_t height(const struct rtc_gbmv_args *args)
{
    return rtc_band_height((struct rtc_band){args->below, args->above});
}

/* The outputs that a block takes at a time. */
static uint64_t narrow_turn(const struct rtc_call *call)
{
    return RTC_GBMV_NARROW_OUTPUTS(element_bytes(call)) * BLOCK;
}

/* A run has only one item, so a batch of short ones would leave most threads idle. */
static bool is_narrow(const struct rtc_call *call, const struct rtc_gbmv_args *args)
{
    const uint64_t steps =
        (uint64_t)args->ld | rtc_magnitude(args->product.incx) | rtc_magnitude(args->product.incy);
    return structure_of(call) != RTC_STRUCTURE_TRIANGULAR &&
           margins(args) < MOST_NARROW_DIAGONALS && steps < MOST_NARROW_STEP &&
           (uint64_t)args->outputs >= narrow_turn(call) / 2;
}

/* Returns how many runs an item has. */
static uint64_t plan_narrow(const struct rtc_call *call, struct rtc_gbmv_args *args)
{
    const uint64_t outputs = (uint64_t)args->outputs, turn = narrow_turn(call);
    const uint64_t turns = rtc_quotient_up(outputs, turn) * (uint64_t)call->arguments.batch_count;
    const uint64_t each = rtc_quotient_up(turns, LEAST_NARROW_FILLINGS * filling(call));
    args->run = (int)(turn * rtc_min(each, MOST_NARROW_TURNS));
    return rtc_quotient_up(outputs, (uint64_t)args->run);
}

/* Tiles need runs that are longer than their margins, and enough of those to fill the device. */
static bool suits_tiles(const struct rtc_call *call, const struct rtc_gbmv_args *args)
{
    const uint64_t outputs = (uint64_t)args->outputs;
    return margins(args) <= window_length(call) * 2 / 5 &&
           (!args->transposed || height(args) <= MOST_TILED_COLUMN) &&
           outputs * height(args) * element_bytes(call) >= RTC_GBMV_TILE_BYTES / LEAST_TILE_SHARE &&
           outputs >= BLOCK / LEAST_TILE_SHARE &&
           outputs * (uint64_t)call->arguments.batch_count >= filling(call) * BLOCK;
}

/* Runs are as long as they can be, and then shortened until they fill the device a whole number of
 * times. Returns how many an item has. */
static uint64_t plan_tiles(const struct rtc_call *call, struct rtc_gbmv_args *args)
{
    const uint64_t outputs = (uint64_t)args->outputs, batch = (uint64_t)call->arguments.batch_count;
    const uint64_t team = 1U << RTC_TEAM_BITS;
    const uint64_t longest = (window_length(call) - rtc_max(margins(args), BLOCK)) & -team;
    const uint64_t fewest = rtc_quotient_up(outputs, longest);
    const uint64_t runs = rtc_quotient_up(fewest * batch, filling(call)) * filling(call) / batch;
    args->run = (int)((rtc_quotient_up(outputs, runs) + team - 1) & -team);
    /* Threads read shared memory a pitch apart, and a multiple of 4 would cause bank conflicts. */
    const uint64_t pitch = height(args) + (height(args) % 4 == 0);
    args->pitch = (int)pitch;
    args->per_pitch = rtc_small_divisor_of(pitch);
    args->tile_columns = (int)(RTC_GBMV_TILE_BYTES / element_bytes(call)) / args->pitch;
    return rtc_quotient_up(outputs, (uint64_t)args->run);
}

static unsigned choose_lanes(const struct rtc_call *call, const struct rtc_gbmv_args *args,
                             uint64_t rounds, unsigned most)
{
    const uint64_t outputs = (uint64_t)args->outputs * (uint64_t)call->arguments.batch_count;
    unsigned bits = 0;
    most = (unsigned)rtc_min(most, rtc_bits(rounds));
    if (args->transposed || is_mirrored(call)) {
        const uint64_t usual = rtc_max(rtc_bits(rounds / USUAL_ROUNDS + 1), 1) - 1;
        bits = (unsigned)rtc_min(rtc_min(rtc_max(usual, LEAST_PIECE_BITS), most),
                                 RTC_TEAM_BITS - (args->transposed ? 0 : LEAST_PIECE_BITS));
    }
    while (bits < most && rtc_chunks(outputs, RTC_GPU_BLOCK_BITS - bits - 1) <= filling(call))
        bits++;
    return bits;
}

/* Returns whether each block has whole items. */
static bool plan_rows(const struct rtc_call *call, struct rtc_gbmv_args *args)
{
    const uint64_t outputs = (uint64_t)args->outputs;
    const uint64_t terms = rtc_min(margins(args) + 1, (uint64_t)args->terms);
    const uint64_t rounds = rtc_chunks(terms, rtc_bits(RTC_GEMV_TERMS(element_bytes(call))));
    const unsigned spare =
        RTC_GPU_BLOCK_BITS - (unsigned)rtc_min(rtc_bits(outputs), RTC_GPU_BLOCK_BITS);
    const bool has_whole_items = structure_of(call) == RTC_STRUCTURE_TRIANGULAR &&
                                 outputs <= BLOCK &&
                                 rtc_chunks(rounds, spare) <= MOST_ROUNDS_IN_PLACE;
    const unsigned most =
        has_whole_items ? spare : RTC_GPU_BLOCK_BITS - (args->transposed ? 0 : LEAST_PIECE_BITS);
    args->lane_bits = choose_lanes(call, args, rounds, most);
    /* Starting in the same column gives each of the neighbours up to so many idle terms. */
    const unsigned affordable = (unsigned)rtc_max(rtc_bits(terms), 2) - 2;
    const unsigned wanted = args->transposed    ? 0
                            : is_mirrored(call) ? LEAST_PIECE_BITS
                                                : RTC_TEAM_BITS;
    args->neighbour_bits =
        (rtc_u32)rtc_min(rtc_min(wanted, affordable), RTC_GPU_BLOCK_BITS - args->lane_bits);
    args->run = (int)(BLOCK >> args->lane_bits);
    if (has_whole_items)
        args->run -= args->run % (int)outputs;
    return has_whole_items;
}

/* Fills in how the work is divided, and what tbmv would have to save. Returns the entry point. */
static size_t plan(const struct rtc_call *call, struct rtc_gbmv_args *args)
{
    const uint64_t outputs = (uint64_t)args->outputs;
    uint64_t shares = outputs, pieces = 1, length = outputs;
    size_t entry = RTC_ENTRY_MAIN;
    bool has_whole_items = false;
    if (call->handle->stream.device->serial) {
        args->run = RTC_SERIAL_RUN;
        shares = rtc_quotient_up(outputs, RTC_SERIAL_RUN);
        has_whole_items = shares == 1;
    } else if (is_narrow(call, args)) {
        entry = RTC_ENTRY_NARROW;
        shares = plan_narrow(call, args);
    } else if (suits_tiles(call, args)) {
        pieces = shares = plan_tiles(call, args);
        length = margins(args);
        args->saved_start = args->before > 0 ? -args->before : args->run;
        has_whole_items = shares == 1;
    } else {
        entry = RTC_ENTRY_ROWS;
        has_whole_items = plan_rows(call, args);
    }
    args->shares_per_item = rtc_divisor_of(shares);
    if (structure_of(call) == RTC_STRUCTURE_TRIANGULAR && !has_whole_items && margins(args) > 0) {
        args->saved_pieces = rtc_divisor_of(pieces);
        args->saved_length = rtc_divisor_of(length);
    }
    return entry;
}

/* Of an item. */
static uint64_t saved_elements(const struct rtc_gbmv_args *args)
{
    return args->saved_pieces.value * args->saved_length.value;
}

static uint64_t items_per_launch(const struct rtc_call *call, const struct rtc_gbmv_args *args)
{
    return rtc_items_per_launch((uint64_t)call->arguments.batch_count,
                                saved_elements(args) * element_bytes(call));
}

static struct rtc_scratch_size scratch_for(const struct rtc_call *call,
                                           const struct rtc_gbmv_args *args)
{
    return (struct rtc_scratch_size){.data_bytes = items_per_launch(call, args) *
                                                   saved_elements(args) * element_bytes(call)};
}

size_t rtc_tbmv_scratch(const struct rtc_call *call)
{
    struct rtc_gbmv_args args = {0};
    describe(call, &args);
    plan(call, &args);
    return rtc_workspace_bytes(scratch_for(call, &args));
}

static rtcblas_status launch_pieces(struct rtc_job *job, struct rtc_scratch scratch)
{
    const struct rtc_call *call = job->call;
    const struct rtc_device *device = call->handle->stream.device;
    struct rtc_gbmv_args *args = job->args;
    const uint64_t most = items_per_launch(call, args);
    args->product.partials = scratch.data;
    for (uint64_t left = (uint64_t)call->arguments.batch_count, items; left > 0; left -= items) {
        items = rtc_min(left, most);
        args->shares = items * args->shares_per_item.value;
        args->saved = items * saved_elements(args);
        if (args->saved) {
            struct rtc_job save = *job;
            save.entry = RTC_ENTRY_SAVE;
            save.grid = (struct rtc_grid){
                rtc_chunks(args->saved, rtc_block_bits(device) + rtc_run_bits(device)), 1,
                2 * args->saved * element_bytes(call)};
            RTC_TRY(rtc_job_launch(&save));
        }
        job->grid.columns =
            rtc_quotient_up(args->shares, job->entry == RTC_ENTRY_ROWS ? (uint64_t)args->run : 1);
        RTC_TRY(rtc_job_launch(job));
        rtc_product_skip(&args->product, items);
    }
    return rtcblas_status_success;
}

static rtcblas_status launch(const struct rtc_call *call, struct rtc_gbmv_args *args)
{
    const size_t a = rtc_routine_of(call)->matrix;
    describe(call, args);
    args->ld = rtc_addressing_of(call, a).ld;
    const struct rtc_grid grid = {.rows = 1, .bytes_moved = rtc_matrix_bytes(call, a)};
    struct rtc_job job = {call->handle, call->kernel, plan(call, args), grid, args,
                          sizeof *args, call};
    RTC_TRY(rtc_with_scratch(&job, scratch_for(call, args), launch_pieces));
    return rtc_check_numerics(call, RTC_OUTPUTS);
}

rtcblas_status rtc_gbmv(struct rtc_call *call)
{
    struct rtc_gbmv_args args = {0};
    bool has_work = false;
    RTC_TRY(rtc_product_begin(call, &args.product, &has_work));
    return has_work ? launch(call, &args) : rtcblas_status_success;
}

rtcblas_status rtc_tbmv(struct rtc_call *call)
{
    struct rtc_gbmv_args args = {0};
    bool has_work = false;
    RTC_TRY(rtc_triangular_begin(call, &has_work));
    if (!has_work)
        return rtcblas_status_success;
    rtc_product_pass(call, RTC_TRIANGULAR_A, RTC_TRIANGULAR_X, RTC_TRIANGULAR_X, &args.product);
    return launch(call, &args);
}
