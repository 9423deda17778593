#include "blas/extents.h"

#include "blas/grid.h"
#include "blas/storage.h"

const char *rtc_option_name(enum rtc_option option)
{
    static const char *const names[] = {"uplo", "trans", "diag", "side", "pivot", "direct",
                                        "m",    "n",     "k",    "kl",   "ku",    "k"};
    _Static_assert(RTC_COUNT(names) == RTC_OPTION_COUNT, "each has a name");
    return names[option];
}

struct rtc_enum_name rtc_option_text(enum rtc_option option, int64_t value)
{
    static const enum rtc_enum enums[RTC_OPTION_COUNT] = {
        [RTC_OPTION_UPLO] = RTC_ENUM_FILL,     [RTC_OPTION_TRANS] = RTC_ENUM_OPERATION,
        [RTC_OPTION_DIAG] = RTC_ENUM_DIAGONAL, [RTC_OPTION_SIDE] = RTC_ENUM_SIDE,
        [RTC_OPTION_PIVOT] = RTC_ENUM_PIVOT,   [RTC_OPTION_DIRECT] = RTC_ENUM_DIRECT};
    return rtc_enum_name(enums[option], value);
}

uint64_t rtc_capped_product(uint64_t a, uint64_t b)
{
    uint64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? RTC_MOST_BYTES
                                                  : rtc_min(product, RTC_MOST_BYTES);
}

uint64_t rtc_reach(int64_t count, int64_t step)
{
    return count <= 0 ? 0
                      : rtc_capped_product((uint64_t)count - 1, rtc_max(rtc_magnitude(step), 1));
}

rtcblas_status rtc_check_reach(const char *name, uint64_t reach, size_t element_bytes)
{
    if (reach * element_bytes >= RTC_MOST_BYTES)
        return rtc_fail(rtcblas_status_invalid_size,
                        "with these sizes, %.100s spans more than any memory holds", name);
    return rtcblas_status_success;
}

/* How many elements of one item of a matrix lie beyond its first. */
static uint64_t matrix_reach(const struct rtc_call *call, size_t index)
{
    const int64_t rows = rtc_rows(call, index), columns = rtc_columns(call, index);
    const int64_t lda = call->arguments.operands[index].inc;
    switch (rtc_info_of(call, index)->storage) {
    case RTC_STORAGE_PACKED:
        return rtc_capped_product((uint64_t)rows, (uint64_t)rows / 2 + 1);
    case RTC_STORAGE_BANDED:
        return rtc_reach(columns, lda) +
               rtc_min(rtc_least_ld(&call->arguments, rtc_info_of(call, index)), RTC_MOST_BYTES);
    default:
        return rtc_reach(columns, lda > rows ? lda : rows) + rtc_reach(rows, 1);
    }
}

/* How many elements lie beyond the operand's first. */
static uint64_t operand_reach(const struct rtc_call *call, size_t index)
{
    const rtcblas_problem *arguments = &call->arguments;
    const rtcblas_operand *operand = &arguments->operands[index];
    const int64_t batch = arguments->batch_count, rows = rtc_rows(call, index);
    const uint64_t items = rtc_reach(batch, arguments->pointer_arrays ? 1 : operand->stride);
    switch (rtc_info_of(call, index)->shape) {
    case RTC_SHAPE_VECTOR:
        return items + rtc_reach(rows, operand->inc);
    case RTC_SHAPE_MATRIX:
    case RTC_SHAPE_TRIANGLE:
        return items + matrix_reach(call, index);
    case RTC_SHAPE_SCALAR:
        return rtc_host_mode(call) ? 0 : rtc_reach(batch, call->handle->batch_scalar_stride);
    case RTC_SHAPE_RESULT:
        return rtc_reach(batch, 1);
    default:
        return items + rtc_reach(rows, 1);
    }
}

static rtcblas_status check_short_band(const struct rtc_call *call)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    for (size_t i = 0; i < routine->option_count; i++)
        if (rtc_option_value(&call->arguments, routine->options[i]) > INT32_MAX)
            return rtc_fail(rtcblas_status_invalid_size, "%s is more than rocBLAS takes for a band",
                            rtc_option_name(routine->options[i]));
    return rtcblas_status_success;
}

__attribute__((noinline)) static rtcblas_status check_large_extents(const struct rtc_call *call)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    const rtcblas_problem *arguments = &call->arguments;
    if (rtc_matrix_info(routine)->storage == RTC_STORAGE_BANDED &&
        (call->handle->conventions & rtcblas_convention_short_bands))
        RTC_TRY(check_short_band(call));
    if (arguments->pointer_arrays &&
        (uint64_t)arguments->batch_count > RTC_MOST_BYTES / sizeof(void *))
        return rtc_fail(rtcblas_status_invalid_size, "batch_count is more than any memory holds");
    for (size_t i = 0; i < routine->operand_count; i++) {
        RTC_TRY(rtc_check_reach(routine->operands[i].name, operand_reach(call, i),
                                rtc_element_bytes(call, i)));
        /* Items may overlap, but the kernels count their elements in 64 bits all the same. */
        if (rtc_is_matrix(&routine->operands[i]) &&
            rtc_capped_product(rtc_capped_product(rtc_column_length(call, i),
                                                  rtc_reach(rtc_columns(call, i), 1) + 1),
                               (uint64_t)arguments->batch_count) == RTC_MOST_BYTES)
            return rtc_fail(rtcblas_status_invalid_size,
                            "with these sizes, the batch's %s are more than any memory holds",
                            routine->operands[i].name);
    }
    return rtcblas_status_success;
}

/* Most calls need no careful test. With sizes and steps that are all safe, it only remains to bound
 * the number of elements in a whole batch of matrices. */
rtcblas_status rtc_check_extents(const struct rtc_call *call)
{
    const rtcblas_problem *arguments = &call->arguments;
    const uint64_t bias = RTC_SAFE_SIZE, batch = (uint64_t)arguments->batch_count;
    const uint64_t sides = (uint64_t)(arguments->m | arguments->n | arguments->k);
    uint64_t all = (uint64_t)call->handle->batch_scalar_stride + bias;
    for (size_t i = 0; i < RTC_COUNT(arguments->operands); i++)
        all |= ((uint64_t)arguments->operands[i].inc + bias) |
               ((uint64_t)arguments->operands[i].stride + bias);
    const bool is_small =
        all < 2 * bias && (sides | batch) < bias && sides * sides < (1ULL << 57) >> rtc_bits(batch);
    return is_small ? rtcblas_status_success : check_large_extents(call);
}
