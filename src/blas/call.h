/* One call of any routine in any form, with its types erased. */
#ifndef RTC_BLAS_CALL_H
#define RTC_BLAS_CALL_H

#include "blas/kernels.h"
#include "handle/handle.h"

/* The datatypes given to an _ex form, by operand. */
struct rtc_ex_types {
    rtcblas_datatype operands[RTC_MOST_OPERANDS], execution;
};

struct rtc_call {
    rtcblas_handle handle;
    const char *name; /* of the entry point */
    rtcblas_routine routine;
    enum rtc_type_id type; /* in an _ex form, not set until rtc_resolve_type has succeeded */
    const struct rtc_ex_types *ex;
    rtcblas_problem arguments;
    rtcblas_kernel kernel; /* from the dispatcher, or null until rtc_prepare has picked one */
    unsigned unread;       /* a bit for each operand that a zero alpha or beta hides */
    bool is_plain;         /* whether it has passed the test in plain.h */
    bool in_order;         /* whether overlap makes the steps of an item depend on each other */
};

/* A routine's own function, with its checks, quick returns and launch. */
typedef rtcblas_status rtc_runner(struct rtc_call *call);

/* The bytes of scratch, counters included, that a call with these sizes takes at most. The sizes
 * are checked, but not the operands. */
typedef size_t rtc_sizer(const struct rtc_call *call);

/* The way in for every entry point: the trace, the floating-point state and the errors' wording. */
rtcblas_status rtc_run(rtc_runner *runner, struct rtc_call *call);

static inline const struct rtc_routine *rtc_routine_of(const struct rtc_call *call)
{
    return &rtc_routines[call->routine];
}

static inline const struct rtc_operand_info *rtc_info_of(const struct rtc_call *call,
                                                         size_t operand)
{
    return &rtc_routine_of(call)->operands[operand];
}

static inline bool rtc_host_mode(const struct rtc_call *call)
{
    return call->handle->pointer_mode == rtcblas_pointer_mode_host;
}

/* Of one of the operand's elements. A result may have fewer. */
static inline size_t rtc_element_bytes(const struct rtc_call *call, size_t operand)
{
    return rtc_types[call->type].bytes[rtc_info_of(call, operand)->role];
}

/* A routine that has a result has it last. */
static inline size_t rtc_result_operand(const struct rtc_call *call)
{
    return rtc_routine_of(call)->operand_count - 1U;
}

static inline size_t rtc_result_bytes(const struct rtc_call *call)
{
    const size_t result = rtc_result_operand(call);
    const bool is_short = (call->handle->conventions & rtcblas_convention_index32) &&
                          rtc_info_of(call, result)->role == RTC_ROLE_INDEX;
    return is_short ? sizeof(int32_t) : rtc_element_bytes(call, result);
}

#endif
