/* her2 and syr2. */
#include "blas/numerics.h"
#include "blas/shape.h"

#include <inttypes.h>
#include <string.h>

enum {
    ALPHA,
    X,
    Y,
    A
};

/* Up to this order a fold gets as few lanes as hold it; beyond, waves start on cache lines. */
#define SMALL_ORDER 56
#define LINE_BYTES 128
/* A fold's last block is mostly idle, so it should be a small part of the fold. */
#define LEAST_BLOCKS_PER_FOLD_BITS 3

static rtcblas_status check_sizes(const rtcblas_arguments *arguments)
{
    const rtcblas_operand *operands = arguments->operands;
    if (arguments->uplo != rtcblas_fill_upper && arguments->uplo != rtcblas_fill_lower)
        return rtc_fail(rtcblas_status_invalid_value,
                        "uplo is %d; it takes 121 (upper) or 122 (lower)", (int)arguments->uplo);
    if (arguments->n < 0)
        return rtc_fail(rtcblas_status_invalid_size, "n is %" PRId64, arguments->n);
    if (operands[X].inc == 0 || operands[Y].inc == 0)
        return rtc_fail(rtcblas_status_invalid_size, "%s is 0", operands[X].inc ? "incy" : "incx");
    if (operands[A].inc < arguments->n || operands[A].inc < 1)
        return rtc_fail(rtcblas_status_invalid_size,
                        "lda is %" PRId64
                        "; it must be at least 1 and at least n, which is %" PRId64,
                        operands[A].inc, arguments->n);
    if (arguments->batch_count < 0)
        return rtc_fail(rtcblas_status_invalid_size, "batch_count is %" PRId64,
                        arguments->batch_count);
    return rtcblas_status_success;
}

static bool is_zero(const union rtc_scalars *alpha, size_t real_bytes)
{
    return real_bytes == sizeof(float) ? alpha->f32[0] == 0 && alpha->f32[1] == 0
                                       : alpha->f64[0] == 0 && alpha->f64[1] == 0;
}

/* kernels_src/rank2.h explains strips and folds. */
static struct rtc_shape choose_shape(const struct rtc_device *device, size_t element_bytes,
                                     struct rtc_rank2_args *args)
{
    const uint64_t n = (uint64_t)args->n, columns = RTC_RANK2_COLUMNS(element_bytes);
    const uint64_t strips = rtc_chunks(n, rtc_bits(columns)), folds = rtc_chunks(strips, 1);
    const uint64_t align = device->serial     ? RTC_SERIAL_RUN
                           : n <= SMALL_ORDER ? columns
                                              : (uint64_t)LINE_BYTES >> rtc_bits(element_bytes);
    /* Aligning can lengthen both strips of a fold at both ends. */
    const uint64_t height = (strips + 1) * columns + 4 * (align - columns);
    const unsigned block_bits = rtc_block_bits(device), height_bits = rtc_bits(height);
    const uint64_t lane_bits =
        n <= SMALL_ORDER ? height_bits
                         : rtc_max(height_bits - LEAST_BLOCKS_PER_FOLD_BITS, RTC_TEAM_BITS);

    args->row_align = (rtc_u32)align;
    args->lane_bits = (rtc_u32)rtc_min(lane_bits, block_bits);
    return (struct rtc_shape){
        rtc_chunks(height, args->lane_bits + rtc_run_bits(device)),
        rtc_chunks(folds * (uint64_t)args->batch, block_bits - args->lane_bits),
        (double)n * (double)n * (double)args->batch * (double)element_bytes};
}

rtcblas_status rtc_rank2(struct rtc_call *call)
{
    const rtcblas_arguments *arguments = &call->arguments;
    const rtcblas_operand *operands = arguments->operands;
    RTC_TRY(check_sizes(arguments));
    if (arguments->n == 0 || arguments->batch_count == 0)
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, ALPHA, ALPHA));

    const enum rtc_type type = rtc_type_of(call->x_type, call->x_type);
    const size_t element_bytes = (size_t)rtc_types[type].real_bytes * rtc_types[type].width;
    struct rtc_rank2_args args = {
        .x = rtc_vector_at(arguments, X, operands[X].inc, element_bytes),
        .y = rtc_vector_at(arguments, Y, operands[Y].inc, element_bytes),
        .a = rtc_vector_at(arguments, A, 1, element_bytes),
        .alpha = rtc_scalar_at(call, ALPHA, element_bytes),
        .n = arguments->n,
        .incx = operands[X].inc,
        .incy = operands[Y].inc,
        .lda = operands[A].inc,
        .batch = arguments->batch_count,
        .scalars = {.f64 = {0}},
        .upper = arguments->uplo == rtcblas_fill_upper,
        .indirect = arguments->pointer_arrays != 0,
        .by_value = rtc_host_mode(call),
    };
    if (args.by_value) {
        memcpy(&args.scalars, operands[ALPHA].data, element_bytes);
        if (is_zero(&args.scalars, rtc_types[type].real_bytes))
            return rtcblas_status_success;
        RTC_TRY(rtc_require_operands(call, X, A));
    } else if (!operands[X].data || !operands[Y].data || !operands[A].data) {
        return rtcblas_status_success; /* legal if alpha is 0, which only the device can see */
    }

    RTC_TRY(rtc_pick_kernel(call, type, args.incx, args.incy));
    RTC_TRY(rtc_check_numerics(call, type, RTC_INPUTS));
    const struct rtc_shape shape =
        choose_shape(&call->handle->dispatcher.device, element_bytes, &args);
    RTC_TRY(rtc_launch(call, RTC_ENTRY_MAIN, shape, &args, sizeof args));
    return rtc_check_numerics(call, type, RTC_OUTPUTS);
}
