/* symv, hemv and trmv, whose tiles are chosen here. kernels_src/routines/symv.h has the words. */
#include "blas/operands.h"
#include "blas/prepare.h"
#include "blas/product.h"
#include "runners.h"

/* trmv's operands. */
enum {
    A,
    X
};

#define TEAMS_BITS (RTC_GPU_BLOCK_BITS - RTC_TEAM_BITS)
/* Wider tiles leave fewer partial sums, and are taken once the blocks outnumber those that fit by
 * this much. */
#define MOST_OVERSUBSCRIPTION 4

static uint64_t count_tiles(uint64_t n, unsigned tile_bits)
{
    const uint64_t bands = rtc_chunks(n, tile_bits);
    return bands * (bands + 1) / 2;
}

/* Fills in the shape, and returns the scratch that it needs. */
static struct rtc_scratch choose_tiles(const struct rtc_call *call, struct rtc_symv_args *args)
{
    const struct rtc_device *device = call->handle->stream.device;
    const size_t bytes = rtc_types[call->type].bytes[RTC_ROLE_DATA];
    const uint64_t n = (uint64_t)call->arguments.n, batch = (uint64_t)call->arguments.batch_count;
    const uint64_t resident = (uint64_t)device->units * RTC_PRODUCT_BLOCKS_PER_UNIT;
    const unsigned most = rtc_bits(RTC_SYMV_MOST_TILE(bytes));
    unsigned bits = device->serial ? most : rtc_bits(RTC_SYMV_COLUMNS(bytes)) + TEAMS_BITS;
    while (bits < most && count_tiles(n, bits) * batch > MOST_OVERSUBSCRIPTION * resident)
        bits++;
    const uint64_t bands = rtc_chunks(n, bits);

    /* Items of one tile share a block for as long as they still fill the device. */
    unsigned place_bits = 0;
    while (!device->serial && bands == 1 && place_bits < TEAMS_BITS &&
           batch >> place_bits >= 2 * resident && n << place_bits <= RTC_SYMV_MOST_HELD(bytes) / 2)
        place_bits++;

    args->n = (int)n;
    args->bands = (int)bands;
    args->tile_bits = bits;
    args->lane_bits = rtc_block_bits(device) - place_bits;
    args->tiles_per_item = rtc_divisor_of(count_tiles(n, bits));
    args->fold_tiles = rtc_divisor_of(bands + 1);
    args->tiles = args->tiles_per_item.value * batch;
    if (bands == 1)
        return (struct rtc_scratch){0};
    return (struct rtc_scratch){.counter_bytes = batch * bands * sizeof(rtc_u32),
                                .data_bytes = (batch * bands * bands << bits) * bytes};
}

size_t rtc_symv_scratch(const struct rtc_call *call)
{
    struct rtc_symv_args args;
    const struct rtc_scratch scratch = choose_tiles(call, &args);
    return rtc_scratch_workspace_bytes(&scratch);
}

static rtcblas_status launch(const struct rtc_call *call, size_t a, struct rtc_symv_args *args)
{
    const struct rtc_scratch scratch = choose_tiles(call, args);
    const unsigned place_bits = rtc_block_bits(call->handle->stream.device) - args->lane_bits;
    const struct rtc_grid grid = {rtc_chunks(args->tiles, place_bits), 1,
                                  rtc_matrix_bytes(call, a)};
    args->lda = call->arguments.operands[a].inc;
    args->upper = call->arguments.uplo == rtcblas_fill_upper;
    return rtc_product_launch(call, grid, scratch, &args->product, sizeof *args);
}

rtcblas_status rtc_symv(struct rtc_call *call)
{
    struct rtc_symv_args args = {0};
    bool has_work = false;
    if (rtc_routine_of(call)->operand_count > X + 1) {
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
