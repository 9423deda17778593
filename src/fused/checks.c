#include "fused/call.h"

#include "blas/extents.h"
#include "blas/grid.h"

static rtcblas_status check_written(const struct rtc_fused_call *call, uint32_t index,
                                    uint32_t others)
{
    const struct rtcblas_fused_s *program = call->program;
    const rtcblas_operand *operand = &call->operands[index];
    const char *name = program->operands[index].name;
    const bool is_vector = program->vectors >> index & 1U;
    if (is_vector && operand->inc == 0 && call->n > 1)
        return rtc_fail(rtcblas_status_invalid_value,
                        "%.100s is written, so its increment cannot be 0", name);
    if (operand->stride == 0 && call->batch > 1 && !(is_vector && call->pointer_arrays))
        return rtc_fail(rtcblas_status_invalid_value,
                        "%.100s is written, so its stride cannot be 0", name);
    RTC_EACH_BIT (other, others)
        if (call->operands[other].data == operand->data)
            return rtc_fail(rtcblas_status_invalid_value,
                            "%.100s is written, so it cannot be the same as %.100s; declare one "
                            "operand and use it twice",
                            name, program->operands[other].name);
    return rtcblas_status_success;
}

static rtcblas_status check_extents(const struct rtc_fused_call *call, uint32_t present)
{
    const struct rtcblas_fused_s *program = call->program;
    RTC_EACH_BIT (i, present) {
        const rtcblas_operand *operand = &call->operands[i];
        const bool is_vector = program->vectors >> i & 1U;
        const uint64_t reach =
            rtc_reach(call->batch, is_vector && call->pointer_arrays ? 1 : operand->stride) +
            (is_vector ? rtc_reach(call->n, operand->inc) : 0);
        if (reach * program->element_bytes[i] >= RTC_MOST_BYTES)
            return rtc_fail(rtcblas_status_invalid_size,
                            "with these sizes, %.100s spans more than any memory holds",
                            program->operands[i].name);
    }
    return rtcblas_status_success;
}

rtcblas_status rtc_fused_check(const struct rtc_fused_call *call)
{
    const struct rtcblas_fused_s *program = call->program;
    const uint32_t present = rtc_scalars_of(program) | (call->n > 0 ? program->vectors : 0);
    uint64_t all_sizes = (uint64_t)(call->n | call->batch);
    RTC_EACH_BIT (i, present) {
        if (!call->operands[i].data)
            return rtc_fail(rtcblas_status_invalid_pointer, "%.100s is null",
                            program->operands[i].name);
        all_sizes |= rtc_magnitude(call->operands[i].inc) | rtc_magnitude(call->operands[i].stride);
    }
    RTC_EACH_BIT (i, present & program->written)
        RTC_TRY(check_written(call, i, present & ~(1U << i)));
    return all_sizes >> 25 ? check_extents(call, present) : rtcblas_status_success;
}
