/* ger, gerc, syr, her, syr2 and her2, and their packed twins. */
#include "kernels_src/args/update.h"
#include "blas/checks.h"
#include "blas/grid.h"
#include "blas/numerics.h"
#include "blas/operands.h"
#include "blas/prepare.h"
#include "runners.h"

/* Then come y, unless it is x, and A. */
enum {
    ALPHA,
    X
};

/* Waves start on boundaries of up to this many bytes, as long as the lanes that this leaves idle
 * are a small part of a column. */
#define MOST_ALIGNMENT 256
#define COLUMN_OVER_ALIGNMENT_BITS 5
/* Both are far beyond any memory. The first keeps a triangle's rows well inside 32 bits. */
#define MOST_ORDER ((int64_t)1 << 21)
#define MOST_PATCHES ((uint64_t)1 << 41)

/* kernels_src/routines/update.h explains strips, folds and patches. */
static rtcblas_status lay_out(const struct rtc_call *call, size_t a, struct rtc_update_args *args)
{
    const struct rtc_device *device = call->handle->stream.device;
    const bool is_triangle = rtc_info_of(call, a)->shape == RTC_SHAPE_TRIANGLE;
    const size_t element_bytes = rtc_element_bytes(call, a);
    const uint64_t m = (uint64_t)args->m,
                   columns = RTC_STRIP_COLUMNS(element_bytes, device->serial);
    const uint64_t strips = rtc_chunks((uint64_t)args->n, rtc_bits(columns));
    const uint64_t affordable = (uint64_t)1 << rtc_bits(m) >> COLUMN_OVER_ALIGNMENT_BITS;
    const uint64_t wanted = rtc_min(MOST_ALIGNMENT >> rtc_bits(element_bytes), affordable);
    const uint64_t align =
        device->serial ? RTC_SERIAL_RUN : rtc_max(wanted, is_triangle ? columns : 1);
    uint64_t folds = strips, height = (m + align - 1) & ~(align - 1);
    if (is_triangle) {
        /* Aligning lengthens each strip of a fold by less than `align` at its diagonal end. */
        const uint64_t span =
            args->upper ? (strips + 1) * columns : 2 * height - (strips - 1) * columns;
        height = (span + 2 * (align - columns)) & ~(align - 1);
        folds = rtc_chunks(strips, 1);
        args->strips = (int)strips;
        args->row_align = (int)align;
    }
    const uint64_t per_fold = height >> rtc_run_bits(device);

    if ((is_triangle && args->n > MOST_ORDER) ||
        __builtin_mul_overflow(per_fold, folds, &args->patches) ||
        __builtin_mul_overflow(args->patches, call->arguments.batch_count, &args->patches) ||
        args->patches > MOST_PATCHES)
        return rtc_fail(rtcblas_status_invalid_size,
                        "the sizes and batch_count describe more than any memory holds");
    args->patches_per_fold = rtc_divisor_of(per_fold);
    args->folds_per_item = rtc_divisor_of(folds);
    return rtcblas_status_success;
}

rtcblas_status rtc_update(struct rtc_call *call)
{
    const rtcblas_problem *arguments = &call->arguments;
    const rtcblas_operand *operands = arguments->operands;
    const size_t a = rtc_routine_of(call)->matrix, y = a - 1;
    RTC_TRY(rtc_check_sizes(call));
    if (rtc_has_no_elements(call))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, ALPHA, ALPHA));
    if (rtc_host_scalar_is(call, ALPHA, 0) || rtc_may_skip_null(call, X, a))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, X, a));

    struct rtc_update_args args = {
        .x = rtc_pass_operand(call, X, operands[X].inc),
        .y = rtc_pass_operand(call, y, operands[y].inc),
        .a = rtc_pass_matrix(call, a, 0),
        .incx = operands[X].inc,
        .incy = operands[y].inc,
        .ld = rtc_addressing_of(call, a).ld,
        .m = rtc_rows(call, a),
        .n = arguments->n,
        .upper = arguments->uplo == rtcblas_fill_upper,
        .indirect = arguments->pointer_arrays != 0,
        .by_value = rtc_host_mode(call),
        .conjugates = arguments->conjugate != 0,
    };
    rtc_pass_scalar(call, ALPHA, &args.alpha);
    RTC_TRY(lay_out(call, a, &args));
    RTC_TRY(rtc_prepare(call));
    const struct rtc_stream *stream = &call->handle->stream;
    const struct rtc_grid grid = {rtc_chunks(args.patches, rtc_block_bits(stream->device)), 1,
                                  2 * rtc_matrix_bytes(call, a)};
    RTC_TRY(rtc_launch(stream, call->kernel->entries[RTC_ENTRY_MAIN], grid, &args, sizeof args));
    return rtc_check_numerics(call, RTC_OUTPUTS);
}
