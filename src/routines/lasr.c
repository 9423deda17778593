/* lasr and lasr_sweeps. kernels_src/args/rotations.h explains lines and positions. */
#include "blas/checks.h"
#include "blas/grid.h"
#include "blas/numerics.h"
#include "blas/operands.h"
#include "blas/prepare.h"
#include "kernels_src/args/rotations.h"
#include "runners.h"

#include <inttypes.h>

enum {
    C,
    S,
    A
};

#define MOST_STAGE_BITS 4
#define PIPELINE_BLOCKS 2 /* on a multiprocessor */

/* Unlike BLAS, rocSOLVER lets a matrix with no rows have a leading dimension of 0. */
static rtcblas_status check_sizes(const struct rtc_call *call)
{
    RTC_TRY(rtc_check_options(call));
    for (size_t i = C; i <= A; i++) {
        const struct rtc_operand_info *info = rtc_info_of(call, i);
        const int64_t ld = call->arguments.operands[i].inc;
        if (rtc_is_matrix(info) && ld < rtc_rows(call, i))
            return rtc_fail(rtcblas_status_invalid_size,
                            "%s is %" PRId64 ", but %s has %" PRId64 " rows", info->inc_name, ld,
                            info->name, rtc_rows(call, i));
    }
    return rtcblas_status_success;
}

static void move_start(const struct rtc_call *call, struct rtc_operand *operand, int64_t reals)
{
    const int64_t bytes = reals * (int64_t)rtc_element_bytes(call, C);
    if (call->arguments.pointer_arrays)
        operand->step += bytes;
    else
        operand->address += (uint64_t)bytes;
}

/* Renumbers the positions and rotations in the order in which a sweep meets them. */
static void orient(const struct rtc_call *call, rtcblas_pivot pivot,
                   struct rtc_rotations_args *args)
{
    const bool backward = call->arguments.direct == rtcblas_backward_direction;
    args->is_backward = backward;
    args->is_pivot_fixed = pivot != rtcblas_pivot_variable;
    args->negates = args->is_pivot_fixed ? pivot == rtcblas_pivot_bottom : backward;
    if (backward) {
        move_start(call, &args->c, args->rotations - 1);
        move_start(call, &args->s, args->rotations - 1);
        move_start(call, &args->a, args->rotations * args->position_step);
        args->position_step = -args->position_step;
    }
    /* A pivot at the far end leaves no position 0, since the first rotation takes position 1. */
    if (pivot == (backward ? rtcblas_pivot_top : rtcblas_pivot_bottom)) {
        move_start(call, &args->a, -args->position_step);
        args->pivot = args->rotations + 1;
    }
}

static unsigned bits_within(int64_t count, unsigned least, unsigned most)
{
    return (unsigned)rtc_min(rtc_max(rtc_bits((uint64_t)count), least), most);
}

/* Whether strips of 2^line_bits lines give each of the device's units this many blocks, nearly. */
static bool fills(const struct rtc_device *device, const struct rtc_rotations_args *args,
                  unsigned line_bits, uint64_t blocks)
{
    const uint64_t strips = rtc_chunks((uint64_t)args->lines, line_bits) * (uint64_t)args->batch;
    return strips >= blocks * device->traits.units * 3 / 4;
}

/* The fewest lines in a strip that keep neighbouring blocks off each other's cache lines. From the
 * left a line is a whole column, so blocks meet only where a strip ends. */
static unsigned least_line_bits(const struct rtc_call *call, const struct rtc_rotations_args *args)
{
    const uint64_t line_bytes = call->handle->stream.device->traits.line;
    return args->is_left ? 0
                         : rtc_bits(rtc_chunks(line_bytes, rtc_bits(rtc_element_bytes(call, A))));
}

/* Returns the logarithm of how many items share a block. */
static unsigned shape_one_sweep(const struct rtc_call *call, struct rtc_rotations_args *args)
{
    const struct rtc_device *device = call->handle->stream.device;
    const unsigned tile_bits = RTC_TILE_BITS - rtc_bits(rtc_element_bytes(call, A));
    /* Neither side of a tile is shorter than one thread's share of it. */
    const unsigned least =
        RTC_TILE_BITS - RTC_GPU_BLOCK_BITS - rtc_bits(rtc_element_bytes(call, C));
    const unsigned most = tile_bits - least;
    unsigned wanted = args->is_left ? 5 : most;
    while (wanted > rtc_max(least, least_line_bits(call, args)) && !fills(device, args, wanted, 4))
        wanted--;
    const unsigned whole_line = bits_within(args->rotations, least, most);
    args->line_bits =
        bits_within(args->lines, least, (unsigned)rtc_max(wanted, tile_bits - whole_line));
    args->position_bits = (rtc_u32)rtc_min(whole_line, tile_bits - args->line_bits);
    return tile_bits - args->line_bits - args->position_bits;
}

/* More stages make narrower strips, and so more blocks. */
static void shape_pipeline(const struct rtc_call *call, struct rtc_rotations_args *args)
{
    const struct rtc_device *device = call->handle->stream.device;
    const unsigned tile_bits = RTC_TILE_BITS - rtc_bits(rtc_element_bytes(call, A));
    /* One stage of floats would have a column that is longer than the block. From the left, one
     * stage moves so little of a column at a time that only many sweeps hide it. */
    unsigned stage_bits = args->sweeps_per_pass > RTC_MOST_STAGE_SWEEPS ||
                          rtc_element_bytes(call, C) == sizeof(float) ||
                          (args->is_left && args->sweeps_per_pass <= RTC_MOST_STAGE_SWEEPS / 2);
    const unsigned most = tile_bits - RTC_CHUNK_BITS - least_line_bits(call, args);
    while (stage_bits < rtc_min(most, MOST_STAGE_BITS) &&
           !fills(device, args, tile_bits - RTC_CHUNK_BITS - stage_bits, PIPELINE_BLOCKS))
        stage_bits++;
    args->position_bits = RTC_CHUNK_BITS + stage_bits;
    args->line_bits = tile_bits - args->position_bits;
}

static rtcblas_status launch(const struct rtc_call *call, struct rtc_rotations_args *args)
{
    const struct rtc_stream *stream = &call->handle->stream;
    const size_t element_bytes = rtc_element_bytes(call, A);
    const int64_t passes = (args->sweeps - 1) / RTC_MOST_SWEEPS + 1;
    size_t entry = RTC_ENTRY_MAIN;
    unsigned item_bits = 0;
    args->sweeps_per_pass = (int)((args->sweeps - 1) / passes + 1);
    if (stream->device->serial) {
        const bool in_place = args->sweeps == 1 && !args->is_left;
        args->line_bits =
            rtc_bits((in_place ? RTC_SERIAL_COLUMN : RTC_SERIAL_STRIP) / element_bytes);
    } else if (args->sweeps == 1) {
        item_bits = shape_one_sweep(call, args);
    } else {
        entry = RTC_ENTRY_PIPELINE;
        shape_pipeline(call, args);
    }
    /* A CPU's work grows with the sweeps, so they count as if each moved the matrix. */
    const uint64_t bytes = 2 * (uint64_t)args->lines * (uint64_t)(args->rotations + 1) *
                           (uint64_t)args->batch * element_bytes * (uint64_t)args->sweeps;
    const struct rtc_grid grid = {rtc_chunks((uint64_t)args->lines, args->line_bits),
                                  rtc_chunks((uint64_t)args->batch, item_bits), bytes};
    return rtc_launch(stream, call->kernel->entries[entry], grid, args, sizeof *args);
}

rtcblas_status rtc_lasr(struct rtc_call *call)
{
    const rtcblas_problem *arguments = &call->arguments;
    const bool is_one_sweep = call->routine == rtcblas_routine_lasr;
    const int64_t sweeps = is_one_sweep ? 1 : arguments->k;
    RTC_TRY(check_sizes(call));
    if (arguments->batch_count == 0)
        return rtcblas_status_success;
    const bool has_elements = arguments->m > 0 && arguments->n > 0;
    const bool has_rotations = rtc_rows(call, C) > 0 && sweeps > 0;
    if (has_elements)
        RTC_TRY(rtc_require_operands(call, A, A));
    if (has_rotations)
        RTC_TRY(rtc_require_operands(call, C, S));
    if (!has_elements || !has_rotations)
        return rtcblas_status_success;
    RTC_TRY(rtc_prepare(call));

    const bool left = arguments->side == rtcblas_side_left;
    /* An only column's leading dimension may be anything. */
    const int64_t row_step = rtc_types[call->type].width;
    const int64_t column_step = arguments->n > 1 ? arguments->operands[A].inc * row_step : 0;
    struct rtc_rotations_args args = {
        .a = rtc_pass_operand(call, A, 1),
        .c = rtc_pass_operand(call, C, 1),
        .s = rtc_pass_operand(call, S, 1),
        .line_step = left ? column_step : row_step,
        .position_step = left ? row_step : column_step,
        .ldc = arguments->operands[C].inc,
        .lds = arguments->operands[S].inc,
        .lines = left ? arguments->n : arguments->m,
        .rotations = rtc_rows(call, C),
        .sweeps = sweeps,
        .batch = arguments->batch_count,
        .is_left = left,
        .indirect = arguments->pointer_arrays != 0,
    };
    orient(call, is_one_sweep ? arguments->pivot : rtcblas_pivot_variable, &args);
    RTC_TRY(launch(call, &args));
    return rtc_check_numerics(call, RTC_OUTPUTS);
}
