/* symv, hemv and trmv, by tiles or by rows. kernels_src/routines/symv*.h have the words. */
#include "blas/operands.h"
#include "blas/prepare.h"
#include "blas/product.h"
#include "runners.h"

/* trmv's operands. */
enum {
    A,
    X
};

/* Matrices with this many elements between them are taken to stay in a cache while they are read.
 */
#define MOST_CACHED_ELEMENTS (1 << 20)
#define MOST_ROW_BITS 7 /* for a block */
/* Going by rows, an offset within an item is the sum of three products, in an int. */
#define MOST_OFFSET_BITS 29
/* The lanes of a row in a batch. Fewer would read too little of a column at a time. */
#define LEAST_LANE_BITS 2

static bool is_trmv(const struct rtc_call *call)
{
    return rtc_routine_of(call)->operand_count == X + 1;
}

static size_t element_bytes(const struct rtc_call *call)
{
    return rtc_types[call->type].bytes[RTC_ROLE_DATA];
}

static bool goes_by_rows(const struct rtc_call *call)
{
    const uint64_t n = (uint64_t)call->arguments.n, batch = (uint64_t)call->arguments.batch_count;
    const rtcblas_operand *a = &call->arguments.operands[is_trmv(call) ? A : RTC_PRODUCT_A];
    const uint64_t widest = rtc_max(rtc_magnitude(a[0].inc), rtc_magnitude(a[1].inc));
    if (call->handle->stream.device->serial || rtc_bits(n) + rtc_bits(widest) > MOST_OFFSET_BITS)
        return false;
    return n <= 1U << RTC_SYMV_TILE_BITS(false) ||
           (!is_trmv(call) && n * n * batch <= MOST_CACHED_ELEMENTS);
}

/* Returns the number of blocks. */
static uint64_t plan_rows(const struct rtc_call *call, struct rtc_symv_args *args)
{
    const uint64_t n = (uint64_t)call->arguments.n,
                   rows = n * (uint64_t)call->arguments.batch_count;
    const uint64_t resident = (uint64_t)call->handle->stream.device->units * RTC_SYMV_ROW_BLOCKS;
    const unsigned useful = rtc_bits(rtc_chunks(n, rtc_bits(RTC_GEMV_TERMS(element_bytes(call)))));
    unsigned row_bits = useful > 0 ? MOST_ROW_BITS : RTC_GPU_BLOCK_BITS;
    while (row_bits > RTC_SYMV_NEIGHBOUR_BITS && row_bits + useful > RTC_GPU_BLOCK_BITS &&
           rtc_chunks(rows, row_bits) < resident)
        row_bits--;
    args->block_rows = 1U << row_bits;
    if (is_trmv(call)) /* which overwrites x, so that a block must have whole items */
        args->block_rows = (rtc_u32)rtc_max(args->block_rows - args->block_rows % (rtc_u32)n, n);
    row_bits = (unsigned)rtc_max(rtc_bits(args->block_rows), RTC_SYMV_NEIGHBOUR_BITS);
    args->lane_bits =
        (rtc_u32)rtc_max(RTC_GPU_BLOCK_BITS - row_bits, rtc_min(useful, LEAST_LANE_BITS));
    args->shares = rows;
    args->shares_per_item = rtc_divisor_of(n);
    return (rows - 1) / args->block_rows + 1;
}

/* Returns the scratch that the tiles need. */
static struct rtc_scratch plan_tiles(const struct rtc_call *call, struct rtc_symv_args *args)
{
    const unsigned bits = RTC_SYMV_TILE_BITS(call->handle->stream.device->serial);
    const uint64_t batch = (uint64_t)call->arguments.batch_count;
    const uint64_t bands = rtc_chunks((uint64_t)call->arguments.n, bits);
    args->bands = (int)bands;
    args->shares_per_item = rtc_divisor_of(bands * (bands + 1) / 2);
    args->fold_tiles = rtc_divisor_of(bands + 1);
    args->shares = args->shares_per_item.value * batch;
    if (bands == 1)
        return (struct rtc_scratch){0};
    return (struct rtc_scratch){.counter_bytes = batch * bands * sizeof(rtc_u32),
                                .data_bytes =
                                    (batch * bands * bands << bits) * element_bytes(call)};
}

/* As if by tiles, since going by rows also depends on lda and incx. */
size_t rtc_symv_scratch(const struct rtc_call *call)
{
    struct rtc_symv_args args;
    const struct rtc_scratch scratch = plan_tiles(call, &args);
    return rtc_scratch_workspace_bytes(&scratch);
}

static rtcblas_status launch(const struct rtc_call *call, size_t a, struct rtc_symv_args *args)
{
    const bool by_rows = goes_by_rows(call);
    const struct rtc_scratch scratch = by_rows ? (struct rtc_scratch){0} : plan_tiles(call, args);
    const struct rtc_grid grid = {by_rows ? plan_rows(call, args) : args->shares, 1,
                                  rtc_matrix_bytes(call, a)};
    args->n = (int)call->arguments.n;
    args->lda = call->arguments.operands[a].inc;
    args->upper = call->arguments.uplo == rtcblas_fill_upper;
    return rtc_product_launch(call, by_rows ? RTC_ENTRY_ROWS : RTC_ENTRY_MAIN, grid, scratch,
                              &args->product, sizeof *args);
}

rtcblas_status rtc_symv(struct rtc_call *call)
{
    struct rtc_symv_args args = {0};
    bool has_work = false;
    if (!is_trmv(call)) {
        RTC_TRY(rtc_product_begin(call, &args.product, &has_work));
        return has_work ? launch(call, RTC_PRODUCT_A, &args) : rtcblas_status_success;
    }
    RTC_TRY(rtc_check_sizes(call));
    if (rtc_has_no_elements(call))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, A, X));
    RTC_TRY(rtc_prepare(call));
    rtc_product_pass(call, A, X, X, &args.product);
    args.transposed = call->arguments.trans != rtcblas_operation_none;
    args.unit = call->arguments.diag == rtcblas_diagonal_unit;
    return launch(call, A, &args);
}
