/* symv, hemv and trmv, and their packed twins, by tiles or by rows. kernels_src/routines/symv*.h
 * have the words. */
#include "kernels_src/args/symv.h"
#include "blas/numerics.h"
#include "blas/operands.h"
#include "blas/prepare.h"
#include "blas/product.h"
#include "runners.h"

/* Rows read each element twice, but wait for no other block. They are quicker up to this many
 * elements for each of the device's units, if the second read comes from a cache. */
#define MOST_ROW_ELEMENTS 20000
#define MOST_ROW_BITS 7 /* for a block */
/* Going by rows, an offset within an item is the sum of three products, in an int. */
#define MOST_OFFSET_BITS 29
/* The lanes of a row in a batch. Fewer would read too little of a column at a time. */
#define LEAST_LANE_BITS 2

static bool is_trmv(const struct rtc_call *call)
{
    return rtc_matrix_info(rtc_routine_of(call))->structure == RTC_STRUCTURE_TRIANGULAR;
}

static size_t element_bytes(const struct rtc_call *call)
{
    return rtc_types[call->type].bytes[RTC_ROLE_DATA];
}

static uint64_t triangles_bytes(const struct rtc_call *call)
{
    const uint64_t n = (uint64_t)call->arguments.n;
    return n * n * (uint64_t)call->arguments.batch_count * element_bytes(call) / 2;
}

static bool fits_one_tile(const struct rtc_call *call)
{
    return call->arguments.n <= 1 << RTC_SYMV_TILE_BITS(call->handle->stream.device->serial);
}

/* trmv overwrites x, so where blocks share an item by rows, the last must move all the results. */
static bool suits_rows(const struct rtc_call *call)
{
    const struct rtc_device *device = call->handle->stream.device;
    const uint64_t n = (uint64_t)call->arguments.n,
                   rows = n * (uint64_t)call->arguments.batch_count;
    if (device->serial || fits_one_tile(call))
        return !device->serial;
    if (is_trmv(call) &&
        (rows > RTC_TRMV_MOST_MOVED || rtc_merges_apart(device, rows >> RTC_SYMV_NEIGHBOUR_BITS)))
        return false;
    return n * rows <= device->traits.units * MOST_ROW_ELEMENTS &&
           !rtc_exceeds_cache(device, triangles_bytes(call));
}

static bool goes_by_rows(const struct rtc_call *call)
{
    const size_t a = rtc_routine_of(call)->matrix, x = a + 1;
    const int64_t lda = rtc_storage_of(call, a) == RTC_STORAGE_PACKED
                            ? call->arguments.n
                            : call->arguments.operands[a].inc;
    const uint64_t widest = rtc_max((uint64_t)lda, rtc_magnitude(call->arguments.operands[x].inc));
    return rtc_bits((uint64_t)call->arguments.n) + rtc_bits(widest) <= MOST_OFFSET_BITS &&
           suits_rows(call);
}

static struct rtc_scratch_size scratch_for_rows(const struct rtc_call *call)
{
    if (!is_trmv(call) || fits_one_tile(call))
        return (struct rtc_scratch_size){0};
    const uint64_t rows = (uint64_t)(call->arguments.n * call->arguments.batch_count);
    return (struct rtc_scratch_size){sizeof(rtc_u32), rows * element_bytes(call)};
}

/* Returns the number of blocks. */
static uint64_t plan_rows(const struct rtc_call *call, struct rtc_symv_args *args)
{
    const uint64_t n = (uint64_t)call->arguments.n,
                   rows = n * (uint64_t)call->arguments.batch_count;
    const uint64_t resident = call->handle->stream.device->traits.units * RTC_SYMV_ROW_BLOCKS;
    const unsigned useful = rtc_bits(rtc_chunks(n, rtc_bits(RTC_GEMV_TERMS(element_bytes(call)))));
    unsigned row_bits = useful > 0 ? MOST_ROW_BITS : RTC_GPU_BLOCK_BITS;
    while (row_bits > RTC_SYMV_NEIGHBOUR_BITS && row_bits + useful > RTC_GPU_BLOCK_BITS &&
           rtc_chunks(rows, row_bits) < resident)
        row_bits--;
    args->block_rows = 1U << row_bits;
    if (is_trmv(call) && fits_one_tile(call)) /* so that a block has whole items */
        args->block_rows = (rtc_u32)rtc_max(args->block_rows - args->block_rows % (rtc_u32)n, n);
    row_bits = (unsigned)rtc_max(rtc_bits(args->block_rows), RTC_SYMV_NEIGHBOUR_BITS);
    args->lane_bits =
        (rtc_u32)rtc_max(RTC_GPU_BLOCK_BITS - row_bits, rtc_min(useful, LEAST_LANE_BITS));
    args->shares = rows;
    args->shares_per_item = rtc_divisor_of(n);
    return rtc_quotient_up(rows, args->block_rows);
}

/* Large tiles are quicker, unless they would leave most of the device idle: because there are few,
 * or because a few are left over after the first filling. */
static unsigned tile_bits(const struct rtc_call *call)
{
    const struct rtc_device *device = call->handle->stream.device;
    const unsigned large = RTC_SYMV_TILE_BITS(device->serial);
    const uint64_t strips = rtc_chunks((uint64_t)call->arguments.n, large);
    const uint64_t tiles = strips * (strips + 1) / 2 * (uint64_t)call->arguments.batch_count;
    const uint64_t filling = device->traits.units * RTC_SYMV_TILE_BLOCKS(element_bytes(call));
    const bool leaves_idle = tiles < filling * 2 / 5 || (tiles > filling && tiles <= 2 * filling);
    return leaves_idle && strips > 1 && !device->serial ? RTC_SYMV_SMALL_TILE_BITS : large;
}

static uint64_t count_strips(const struct rtc_call *call)
{
    return rtc_chunks((uint64_t)call->arguments.n, tile_bits(call));
}

static struct rtc_scratch_size scratch_for(const struct rtc_call *call, uint64_t items)
{
    const uint64_t strips = count_strips(call);
    if (strips == 1)
        return (struct rtc_scratch_size){0};
    return (struct rtc_scratch_size){items * strips * sizeof(rtc_u32),
                                     (items * strips * strips << tile_bits(call)) *
                                         element_bytes(call)};
}

static uint64_t items_per_launch(const struct rtc_call *call)
{
    const uint64_t batch = (uint64_t)call->arguments.batch_count;
    return rtc_items_per_launch(batch, batch > 1 ? scratch_for(call, 1).data_bytes : 0);
}

/* As if by tiles, which take more, since going by rows also depends on lda and incx. */
size_t rtc_symv_scratch(const struct rtc_call *call)
{
    return rtc_workspace_bytes(scratch_for(call, items_per_launch(call)));
}

static rtcblas_status launch_piece(struct rtc_job *job, struct rtc_scratch scratch, uint64_t items)
{
    struct rtc_symv_args *args = job->args;
    const uint64_t strips = (uint64_t)args->strips;
    args->shares_per_item = rtc_divisor_of(strips * (strips + 1) / 2);
    job->grid.columns = args->shares = args->shares_per_item.value * items;
    scratch.counters = rtc_tickets(job, scratch);
    RTC_TRY(rtc_product_launch(job, scratch));
    if (scratch.counters || strips == 1)
        return rtcblas_status_success;
    struct rtc_job merge = rtc_merging_job(job);
    args->shares_per_item = rtc_divisor_of(strips);
    merge.grid.columns = strips * items;
    return rtc_job_launch(&merge);
}

/* An item's sums do not depend on which launch has it. */
static rtcblas_status launch_tiles(struct rtc_job *job, struct rtc_scratch scratch)
{
    const struct rtc_call *call = job->call;
    struct rtc_symv_args *args = job->args;
    const uint64_t most = items_per_launch(call);
    args->tile_bits = (int)tile_bits(call);
    args->strips = (int)count_strips(call);
    args->fold_tiles = rtc_divisor_of((uint64_t)args->strips + 1);
    job->entry = args->tile_bits == RTC_SYMV_SMALL_TILE_BITS ? RTC_ENTRY_SMALL : RTC_ENTRY_MAIN;
    for (uint64_t left = (uint64_t)call->arguments.batch_count, items; left > 0; left -= items) {
        items = rtc_min(left, most);
        RTC_TRY(launch_piece(job, scratch, items));
        rtc_product_skip(&args->product, items);
    }
    return rtcblas_status_success;
}

static rtcblas_status launch(const struct rtc_call *call, struct rtc_symv_args *args)
{
    const size_t a = rtc_routine_of(call)->matrix;
    const struct rtc_grid grid = {.rows = 1, .bytes_moved = triangles_bytes(call)};
    struct rtc_job job = {call->handle, call->kernel, RTC_ENTRY_ROWS, grid, args,
                          sizeof *args, call};
    args->n = (int)call->arguments.n;
    args->ld = rtc_addressing_of(call, a).ld;
    args->upper = call->arguments.uplo == rtcblas_fill_upper;
    if (goes_by_rows(call)) {
        job.grid.columns = plan_rows(call, args);
        RTC_TRY(rtc_with_scratch(&job, scratch_for_rows(call), rtc_product_launch));
    } else {
        RTC_TRY(rtc_with_scratch(&job, scratch_for(call, items_per_launch(call)), launch_tiles));
    }
    return rtc_check_numerics(call, RTC_OUTPUTS);
}

rtcblas_status rtc_symv(struct rtc_call *call)
{
    struct rtc_symv_args args = {0};
    bool has_work = false;
    RTC_TRY(rtc_product_begin(call, &args.product, &has_work));
    return has_work ? launch(call, &args) : rtcblas_status_success;
}

rtcblas_status rtc_trmv(struct rtc_call *call)
{
    struct rtc_symv_args args = {.transposed = call->arguments.trans != rtcblas_operation_none,
                                 .unit = call->arguments.diag == rtcblas_diagonal_unit};
    bool has_work = false;
    RTC_TRY(rtc_triangular_begin(call, &has_work));
    if (!has_work)
        return rtcblas_status_success;
    rtc_product_pass(call, RTC_TRIANGULAR_A, RTC_TRIANGULAR_X, RTC_TRIANGULAR_X, &args.product);
    return launch(call, &args);
}
