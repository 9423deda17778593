#include "blas/checks.h"

#include "blas/grid.h"

static bool matches(const struct rtc_call *call, const struct rtc_ex_choice *choice)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    for (size_t i = 0; i < routine->operand_count; i++)
        if (routine->operands[i].has_ex_type &&
            call->ex->operands[i] != rtc_types[choice->type].datatype[routine->operands[i].role])
            return false;
    return call->ex->execution == choice->execution;
}

rtcblas_status rtc_match_ex_types(struct rtc_call *call)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    for (const struct rtc_ex_choice *choice = routine->ex; choice->execution; choice++)
        if (matches(call, choice)) {
            call->type = choice->type;
            return rtcblas_status_success;
        }
    struct rtc_buffer given = {0};
    for (size_t i = 0; i < routine->operand_count; i++)
        if (routine->operands[i].has_ex_type)
            rtc_buffer_printf(&given, "%s %d, ", routine->operands[i].name,
                              (int)call->ex->operands[i]);
    rtc_set_error("this combination of datatypes is not supported: %sexecution %d",
                  rtc_buffer_text(&given), (int)call->ex->execution);
    rtc_buffer_free(&given);
    return rtcblas_status_not_implemented;
}

bool rtc_host_scalar_is(const struct rtc_call *call, size_t operand, int value)
{
    if (!rtc_host_mode(call))
        return false;
    const void *scalar = call->arguments.operands[operand].data;
    const float *f32 = scalar;
    const double *f64 = scalar;
    const uint16_t *bits = scalar;
    switch (rtc_types[call->type].datatype[rtc_routine_of(call)->operands[operand].role]) {
    case rtcblas_datatype_f16_r:
        return value ? *bits == 0x3c00 : (*bits & 0x7fff) == 0;
    case rtcblas_datatype_bf16_r:
        return value ? *bits == 0x3f80 : (*bits & 0x7fff) == 0;
    case rtcblas_datatype_f32_r:
        return f32[0] == (float)value;
    case rtcblas_datatype_f32_c:
        return f32[0] == (float)value && f32[1] == 0;
    case rtcblas_datatype_f64_c:
        return f64[0] == value && f64[1] == 0;
    default:
        return f64[0] == value;
    }
}

/* How far the last of `count` things lies from the first, or the limit if that is less. A step of 0
 * counts as 1, which keeps the counts themselves far from overflowing. */
static uint64_t reach(int64_t count, int64_t step)
{
    uint64_t distance = 0;
    if (__builtin_mul_overflow((uint64_t)count - 1, rtc_max(rtc_magnitude(step), 1), &distance))
        return RTC_MOST_BYTES;
    return rtc_min(distance, RTC_MOST_BYTES);
}

/* How many elements lie beyond the operand's first. */
static uint64_t operand_reach(const struct rtc_call *call, size_t index)
{
    const rtcblas_arguments *arguments = &call->arguments;
    const rtcblas_operand *operand = &arguments->operands[index];
    const int64_t batch = arguments->batch_count;
    const uint64_t items = reach(batch, arguments->pointer_arrays ? 1 : operand->stride);
    switch (rtc_routine_of(call)->operands[index].shape) {
    case RTC_SHAPE_VECTOR:
        return items + reach(arguments->n, operand->inc);
    case RTC_SHAPE_TRIANGLE:
        return items + reach(arguments->n, operand->inc) + reach(arguments->n, 1);
    case RTC_SHAPE_SCALAR:
        return rtc_host_mode(call) ? 0 : reach(batch, call->handle->batch_scalar_stride);
    case RTC_SHAPE_RESULT:
        return reach(batch, 1);
    default:
        return items;
    }
}

rtcblas_status rtc_check_extents(const struct rtc_call *call)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    const rtcblas_arguments *arguments = &call->arguments;
    uint64_t all = (uint64_t)arguments->batch_count | (uint64_t)arguments->n |
                   rtc_magnitude(call->handle->batch_scalar_stride);
    for (size_t i = 0; i < routine->operand_count; i++)
        all |= rtc_magnitude(arguments->operands[i].inc) |
               rtc_magnitude(arguments->operands[i].stride);
    if (all >> 25 == 0) /* so no three products of two, times 16 bytes, reach the limit */
        return rtcblas_status_success;

    if (arguments->pointer_arrays &&
        (uint64_t)arguments->batch_count > RTC_MOST_BYTES / sizeof(void *))
        return rtc_fail(rtcblas_status_invalid_size, "batch_count is more than any memory holds");
    for (size_t i = 0; i < routine->operand_count; i++)
        if (operand_reach(call, i) * rtc_element_bytes(call, i) >= RTC_MOST_BYTES)
            return rtc_fail(rtcblas_status_invalid_size,
                            "with these sizes, %s spans more than any memory holds",
                            routine->operands[i].name);
    return rtcblas_status_success;
}
