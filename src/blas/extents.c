#include "blas/extents.h"

#include "blas/grid.h"

const char *rtc_option_name(enum rtc_option option)
{
    static const char *const names[] = {"uplo",   "trans", "diag", "side", "pivot",
                                        "direct", "m",     "n",    "k"};
    _Static_assert(RTC_COUNT(names) == RTC_OPTION_K + 1, "each has a name");
    return names[option];
}

bool rtc_has_no_elements(const struct rtc_call *call)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    bool none = call->arguments.batch_count == 0;
    for (size_t i = 0; i < routine->option_count; i++)
        none |= rtc_option_value(&call->arguments, routine->options[i]) == 0;
    return none;
}

static uint64_t capped_product(uint64_t a, uint64_t b)
{
    uint64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? RTC_MOST_BYTES
                                                  : rtc_min(product, RTC_MOST_BYTES);
}

uint64_t rtc_reach(int64_t count, int64_t step)
{
    return count <= 0 ? 0 : capped_product((uint64_t)count - 1, rtc_max(rtc_magnitude(step), 1));
}

/* How many elements lie beyond the operand's first. */
static uint64_t operand_reach(const struct rtc_call *call, size_t index)
{
    const rtcblas_problem *arguments = &call->arguments;
    const rtcblas_operand *operand = &arguments->operands[index];
    const int64_t batch = arguments->batch_count, rows = rtc_rows(call, index);
    const uint64_t items = rtc_reach(batch, arguments->pointer_arrays ? 1 : operand->stride);
    switch (rtc_routine_of(call)->operands[index].shape) {
    case RTC_SHAPE_VECTOR:
        return items + rtc_reach(rows, operand->inc);
    case RTC_SHAPE_MATRIX:
    case RTC_SHAPE_TRIANGLE:
        return items +
               rtc_reach(rtc_columns(call, index), operand->inc > rows ? operand->inc : rows) +
               rtc_reach(rows, 1);
    case RTC_SHAPE_SCALAR:
        return rtc_host_mode(call) ? 0 : rtc_reach(batch, call->handle->batch_scalar_stride);
    case RTC_SHAPE_RESULT:
        return rtc_reach(batch, 1);
    default:
        return items + rtc_reach(rows, 1);
    }
}

rtcblas_status rtc_check_extents(const struct rtc_call *call)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    const rtcblas_problem *arguments = &call->arguments;
    uint64_t all = (uint64_t)(arguments->batch_count | arguments->m | arguments->n | arguments->k) |
                   rtc_magnitude(call->handle->batch_scalar_stride);
    for (size_t i = 0; i < routine->operand_count; i++)
        all |= rtc_magnitude(arguments->operands[i].inc) |
               rtc_magnitude(arguments->operands[i].stride);
    /* Then neither three products of two, times 16 bytes, nor a batch of matrices reach the limit.
     */
    const uint64_t sides = (uint64_t)(arguments->m | arguments->n | arguments->k);
    if (all >> 25 == 0 && 2 * rtc_bits(sides) + rtc_bits((uint64_t)arguments->batch_count) < 57)
        return rtcblas_status_success;

    if (arguments->pointer_arrays &&
        (uint64_t)arguments->batch_count > RTC_MOST_BYTES / sizeof(void *))
        return rtc_fail(rtcblas_status_invalid_size, "batch_count is more than any memory holds");
    for (size_t i = 0; i < routine->operand_count; i++) {
        if (operand_reach(call, i) * rtc_element_bytes(call, i) >= RTC_MOST_BYTES)
            return rtc_fail(rtcblas_status_invalid_size,
                            "with these sizes, %s spans more than any memory holds",
                            routine->operands[i].name);
        /* Items may overlap, but the kernels count their elements in 64 bits all the same. */
        if (rtc_is_matrix(&routine->operands[i]) &&
            capped_product(capped_product(rtc_reach(rtc_rows(call, i), 1) + 1,
                                          rtc_reach(rtc_columns(call, i), 1) + 1),
                           (uint64_t)arguments->batch_count) == RTC_MOST_BYTES)
            return rtc_fail(rtcblas_status_invalid_size,
                            "with these sizes, the batch's %s are more than any memory holds",
                            routine->operands[i].name);
    }
    return rtcblas_status_success;
}
