/* The test that most calls pass, and that spares them the checks of sizes, extents and overlap.
 * Each routine's entry has a copy, in which its row is a constant and the loops fold away. */
#ifndef RTC_BLAS_PLAIN_H
#define RTC_BLAS_PLAIN_H

#include "blas/checks.h"
#include "blas/footprint.h"
#include "blas/storage.h"

static inline bool rtc_is_plain_option(enum rtc_option option, int64_t value)
{
    if (option < RTC_OPTION_M)
        return rtc_is_choice(option, value);
    return value >= (option <= RTC_OPTION_K) && value < RTC_SAFE_SIZE;
}

static inline bool rtc_is_plain_step(const rtcblas_problem *problem,
                                     const struct rtc_operand_info *info, int64_t inc)
{
    if (info->shape == RTC_SHAPE_VECTOR)
        return inc != 0 && rtc_magnitude(inc) < RTC_SAFE_SIZE;
    if (!rtc_is_matrix(info) || info->storage == RTC_STORAGE_PACKED)
        return true;
    return inc > 0 && inc < RTC_SAFE_SIZE && (uint64_t)inc >= rtc_least_ld(problem, info);
}

/* Whether this is one item, with valid options and modest sizes that are not 0, and whatever is
 * written lies clear of the rest. Null operands are left to the routine. */
static inline bool rtc_is_plain(const struct rtc_routine *routine, const struct rtc_call *call)
{
    const rtcblas_problem *problem = &call->arguments;
    struct rtc_range ranges[RTC_MOST_OPERANDS];
    if (problem->batch_count != 1 || problem->pointer_arrays)
        return false;
#pragma GCC unroll 6
    for (size_t i = 0; i < routine->option_count; i++)
        if (!rtc_is_plain_option(routine->options[i],
                                 rtc_option_value(problem, routine->options[i])))
            return false;
#pragma GCC unroll 5
    for (size_t i = 0; i < routine->operand_count; i++) {
        const struct rtc_operand_info *info = &routine->operands[i];
        const rtcblas_operand *operand = &problem->operands[i];
        if (!rtc_is_plain_step(problem, info, operand->inc))
            return false;
        ranges[i] = (struct rtc_range){(uintptr_t)operand->data,
                                       rtc_most_elements(problem, info, operand->inc) *
                                           rtc_types[call->type].bytes[info->role],
                                       true};
#pragma GCC unroll 4
        for (size_t j = 0; j < i; j++)
            if ((info->written || routine->operands[j].written) &&
                rtc_ranges_meet(&ranges[j], &ranges[i]))
                return false;
    }
    return true;
}

#endif
