/* What a routine's checks and quick returns are made of. Operands go by their place in the row. */
#ifndef RTC_BLAS_CHECKS_H
#define RTC_BLAS_CHECKS_H

#include "blas/call.h"

static inline bool rtc_is_empty(const struct rtc_call *call)
{
    return call->arguments.n <= 0 || call->arguments.batch_count <= 0;
}

/* Fails on the first null among operands first..last. */
static inline rtcblas_status rtc_require_operands(const struct rtc_call *call, size_t first,
                                                  size_t last)
{
    for (size_t i = first; i <= last; i++)
        if (!call->arguments.operands[i].data)
            return rtc_fail(rtcblas_status_invalid_pointer, "%s is null",
                            rtc_info_of(call, i)->name);
    return rtcblas_status_success;
}

/* For operands that are not touched if alpha is 0. Only the device can see that in device mode, so
 * there a null one must be taken to mean so. */
static inline bool rtc_may_skip_null(const struct rtc_call *call, size_t first, size_t last)
{
    bool any_null = false;
    for (size_t i = first; i <= last; i++)
        any_null |= !call->arguments.operands[i].data;
    return any_null && !rtc_host_mode(call);
}

rtcblas_status rtc_match_ex_types(struct rtc_call *call);

/* Sets call->type, or fails with not_implemented. It may be repeated. */
static inline rtcblas_status rtc_resolve_type(struct rtc_call *call)
{
    return call->ex ? rtc_match_ex_types(call) : rtcblas_status_success;
}

/* Whether the call is in host mode, and the scalar has this value, which for 16-bit types must be 0
 * or 1. It needs the type. */
bool rtc_host_scalar_is(const struct rtc_call *call, size_t operand, int value);

/* The values that an option such as uplo takes, which are consecutive. */
struct rtc_choices {
    int first, last;
    const char *words;
};

static inline struct rtc_choices rtc_choices_for(enum rtc_option option)
{
    static const struct rtc_choices choices[] = {
        [RTC_OPTION_UPLO] = {121, 122, "upper or lower"},
        [RTC_OPTION_TRANS] = {111, 113, "none, transpose or conjugate_transpose"},
        [RTC_OPTION_DIAG] = {131, 132, "non_unit or unit"},
        [RTC_OPTION_SIDE] = {141, 142, "left or right"},
        [RTC_OPTION_PIVOT] = {281, 283, "variable, top or bottom"},
        [RTC_OPTION_DIRECT] = {171, 172, "forward or backward"},
    };
    return choices[option];
}

static inline bool rtc_is_choice(enum rtc_option option, int64_t value)
{
    return value >= rtc_choices_for(option).first && value <= rtc_choices_for(option).last;
}

/* A choice that is out of range is invalid_value. */
rtcblas_status rtc_check_choice(enum rtc_option option, int64_t value);

/* That for each of the call's choices; then a negative size or batch_count is invalid_size. */
rtcblas_status rtc_check_options(const struct rtc_call *call);

/* The same, and then a zero increment or too small a leading dimension is invalid_size. */
rtcblas_status rtc_check_sizes(const struct rtc_call *call);

#endif
