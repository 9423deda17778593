#include "blas/checks.h"

#include "blas/storage.h"

#include <inttypes.h>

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
            rtc_buffer_printf(&given, "%s %s, ", routine->operands[i].name,
                              rtc_datatype_name(call->ex->operands[i]).text);
    rtc_set_error("this combination of datatypes is not supported: %sexecution %s",
                  rtc_buffer_text(&given), rtc_datatype_name(call->ex->execution).text);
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
    switch (rtc_types[call->type].datatype[rtc_info_of(call, operand)->role]) {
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

rtcblas_status rtc_check_choice(enum rtc_option option, int64_t value)
{
    if (rtc_is_choice(option, value))
        return rtcblas_status_success;
    return rtc_fail(rtcblas_status_invalid_value, "%s is %s; it takes %s", rtc_option_name(option),
                    rtc_option_text(option, value).text, rtc_choices_for(option).words);
}

rtcblas_status rtc_check_options(const struct rtc_call *call)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    for (size_t i = 0; i < routine->option_count; i++) {
        const enum rtc_option option = routine->options[i];
        const int64_t value = rtc_option_value(&call->arguments, option);
        if (option < RTC_OPTION_M)
            RTC_TRY(rtc_check_choice(option, value));
        else if (value < 0)
            return rtc_fail(rtcblas_status_invalid_size, "%s is %" PRId64, rtc_option_name(option),
                            value);
    }
    if (call->arguments.batch_count < 0)
        return rtc_fail(rtcblas_status_invalid_size, "batch_count is %" PRId64,
                        call->arguments.batch_count);
    return rtcblas_status_success;
}

rtcblas_status rtc_check_sizes(const struct rtc_call *call)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    if (call->is_plain)
        return rtcblas_status_success;
    RTC_TRY(rtc_check_options(call));
    for (size_t i = 0; i < routine->operand_count; i++) {
        const struct rtc_operand_info *info = &routine->operands[i];
        const int64_t inc = call->arguments.operands[i].inc;
        if (info->shape == RTC_SHAPE_VECTOR && inc == 0)
            return rtc_fail(rtcblas_status_invalid_size, "%s is 0", info->inc_name);
        if (!rtc_is_matrix(info) || info->storage == RTC_STORAGE_PACKED)
            continue;
        const uint64_t least = rtc_least_ld(&call->arguments, info);
        if (inc > 0 && (uint64_t)inc >= least)
            continue;
        if (info->storage == RTC_STORAGE_BANDED)
            return rtc_fail(rtcblas_status_invalid_size,
                            "%s is %" PRId64 ", but the band has %" PRIu64 " diagonals",
                            info->inc_name, inc, least);
        return rtc_fail(rtcblas_status_invalid_size,
                        "%s is %" PRId64 "; it must be at least 1, and %s has %" PRIu64 " rows",
                        info->inc_name, inc, info->name, least);
    }
    return rtcblas_status_success;
}
