/* her2 and syr2. */
#include "kernels_src/args/rank2.h"
#include "blas/checks.h"
#include "blas/grid.h"
#include "blas/numerics.h"
#include "blas/operands.h"
#include "blas/prepare.h"
#include "runners.h"

enum {
    ALPHA,
    X,
    Y,
    A
};

/* Waves start on boundaries of up to this many bytes, as long as the lanes that this leaves idle
 * are a small part of a column. */
#define MOST_ALIGNMENT 256
#define COLUMN_OVER_ALIGNMENT_BITS 5
/* Far beyond any memory; it keeps the kernel's 32-bit rows and its divisions exact. */
#define MOST_ORDER ((int64_t)1 << 21)
#define MOST_PATCHES ((uint64_t)1 << 41)

static struct rtc_divisor divisor(uint64_t value)
{
    return (struct rtc_divisor){UINT64_MAX / value, value};
}

/* kernels_src/routines/rank2.h explains strips, folds and patches. */
static rtcblas_status lay_out(const struct rtc_call *call, size_t element_bytes,
                              struct rtc_rank2_args *args)
{
    const struct rtc_device *device = call->handle->stream.device;
    const uint64_t n = (uint64_t)call->arguments.n,
                   columns = RTC_RANK2_COLUMNS(element_bytes, device->serial);
    const uint64_t strips = rtc_chunks(n, rtc_bits(columns)), folds = rtc_chunks(strips, 1);
    const uint64_t affordable = (uint64_t)1 << rtc_bits(n) >> COLUMN_OVER_ALIGNMENT_BITS;
    const uint64_t wanted = (uint64_t)MOST_ALIGNMENT >> rtc_bits(element_bytes);
    const uint64_t align =
        device->serial ? RTC_SERIAL_RUN : rtc_max(rtc_min(wanted, affordable), columns);
    /* Aligning lengthens each strip of a fold by less than `align` at its diagonal end. */
    const uint64_t aligned_n = (n + align - 1) & ~(align - 1);
    const uint64_t span =
        args->upper ? (strips + 1) * columns : 2 * aligned_n - (strips - 1) * columns;
    const uint64_t height = (span + 2 * (align - columns)) & ~(align - 1);
    const uint64_t per_fold = height >> rtc_run_bits(device);

    if (n > MOST_ORDER ||
        __builtin_mul_overflow(per_fold * folds, call->arguments.batch_count, &args->patches) ||
        args->patches > MOST_PATCHES)
        return rtc_fail(rtcblas_status_invalid_size,
                        "n and batch_count describe more than any memory holds");
    args->patches_per_fold = divisor(per_fold);
    args->folds_per_item = divisor(folds);
    args->n = (int)n;
    args->strips = (int)strips;
    args->row_align = (int)align;
    return rtcblas_status_success;
}

rtcblas_status rtc_rank2(struct rtc_call *call)
{
    const rtcblas_problem *arguments = &call->arguments;
    const rtcblas_operand *operands = arguments->operands;
    RTC_TRY(rtc_check_sizes(call));
    if (arguments->n == 0 || arguments->batch_count == 0)
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, ALPHA, ALPHA));
    if (rtc_host_scalar_is(call, ALPHA, 0) || rtc_may_skip_null(call, X, A))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, X, A));

    const size_t element_bytes = rtc_element_bytes(call, A);
    struct rtc_rank2_args args = {
        .x = rtc_pass_operand(call, X, operands[X].inc),
        .y = rtc_pass_operand(call, Y, operands[Y].inc),
        .a = rtc_pass_operand(call, A, 1),
        .incx = operands[X].inc,
        .incy = operands[Y].inc,
        .lda = operands[A].inc,
        .upper = arguments->uplo == rtcblas_fill_upper,
        .indirect = arguments->pointer_arrays != 0,
        .by_value = rtc_host_mode(call),
    };
    rtc_pass_scalar(call, ALPHA, &args.alpha);
    RTC_TRY(lay_out(call, element_bytes, &args));
    RTC_TRY(rtc_prepare(call));
    const struct rtc_stream *stream = &call->handle->stream;
    const uint64_t n = (uint64_t)arguments->n;
    const struct rtc_grid grid = {rtc_chunks(args.patches, rtc_block_bits(stream->device)), 1,
                                  n * n * (uint64_t)arguments->batch_count * element_bytes};
    RTC_TRY(rtc_launch(stream, call->kernel->entries[RTC_ENTRY_MAIN], grid, &args, sizeof args));
    return rtc_check_numerics(call, RTC_OUTPUTS);
}
