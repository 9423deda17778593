/* A call's options, and the sizes of its operands that follow from them. */
#ifndef RTC_BLAS_EXTENTS_H
#define RTC_BLAS_EXTENTS_H

#include "base/enums.h"
#include "blas/call.h"

/* If all sizes and steps are less, no item can span too much. */
#define RTC_SAFE_SIZE (1 << 25)

const char *rtc_option_name(enum rtc_option option);

/* A choice's value by name, and a size's in digits. */
struct rtc_enum_name rtc_option_text(enum rtc_option option, int64_t value);

static inline int64_t rtc_option_value(const rtcblas_problem *problem, enum rtc_option option)
{
    switch (option) {
    case RTC_OPTION_UPLO:
        return problem->uplo;
    case RTC_OPTION_TRANS:
        return problem->trans;
    case RTC_OPTION_DIAG:
        return problem->diag;
    case RTC_OPTION_SIDE:
        return problem->side;
    case RTC_OPTION_PIVOT:
        return problem->pivot;
    case RTC_OPTION_DIRECT:
        return problem->direct;
    case RTC_OPTION_M:
        return problem->m;
    case RTC_OPTION_N:
        return problem->n;
    case RTC_OPTION_KL:
        return problem->kl;
    case RTC_OPTION_KU:
        return problem->ku;
    default: /* RTC_OPTION_K and RTC_OPTION_BANDWIDTH */
        return problem->k;
    }
}

static inline int64_t rtc_extent(const rtcblas_problem *problem, enum rtc_extent extent)
{
    if (extent == RTC_EXTENT_N) /* by far the commonest */
        return problem->n;
    switch (extent) {
    case RTC_EXTENT_ONE:
        return 1;
    case RTC_EXTENT_M:
        return problem->m;
    case RTC_EXTENT_K:
        return problem->k;
    case RTC_EXTENT_N_LESS_ONE:
        return problem->n - 1;
    case RTC_EXTENT_OP_ROWS:
        return problem->trans == rtcblas_operation_none ? problem->m : problem->n;
    case RTC_EXTENT_OP_COLUMNS:
        return problem->trans == rtcblas_operation_none ? problem->n : problem->m;
    default: /* RTC_EXTENT_ROTATIONS */
        return (problem->side == rtcblas_side_left ? problem->m : problem->n) - 1;
    }
}

static inline bool rtc_is_matrix(const struct rtc_operand_info *info)
{
    return info->shape == RTC_SHAPE_MATRIX || info->shape == RTC_SHAPE_TRIANGLE;
}

/* Of one item of an operand. A vector or an array is one column. */
static inline int64_t rtc_rows(const struct rtc_call *call, size_t operand)
{
    const struct rtc_operand_info *info = rtc_info_of(call, operand);
    return info->shape <= RTC_SHAPE_TRIANGLE ? rtc_extent(&call->arguments, info->rows) : 1;
}

static inline int64_t rtc_columns(const struct rtc_call *call, size_t operand)
{
    const struct rtc_operand_info *info = rtc_info_of(call, operand);
    return rtc_is_matrix(info) ? rtc_extent(&call->arguments, info->columns) : 1;
}

/* Whether batch_count or any of the routine's sizes is 0. A bandwidth of 0 leaves the diagonal. */
static inline bool rtc_has_no_elements(const struct rtc_call *call)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    if (call->is_plain)
        return false;
    for (size_t i = 0; i < routine->option_count; i++)
        if (routine->options[i] >= RTC_OPTION_M && routine->options[i] <= RTC_OPTION_K &&
            rtc_option_value(&call->arguments, routine->options[i]) == 0)
            return true;
    return call->arguments.batch_count == 0;
}

/* How far the last of `count` things lies from the first, or RTC_MOST_BYTES if that is less. A step
 * of 0 counts as 1, which keeps the counts themselves far from overflowing. */
uint64_t rtc_reach(int64_t count, int64_t step);
uint64_t rtc_capped_product(uint64_t a, uint64_t b);

/* Fails with invalid_size if an operand that reaches so far spans more than RTC_MOST_BYTES. */
rtcblas_status rtc_check_reach(const char *name, uint64_t reach, size_t element_bytes);

/* Fails with invalid_size if any operand would span more than RTC_MOST_BYTES. It needs the type,
 * and sizes that are not negative. */
rtcblas_status rtc_check_extents(const struct rtc_call *call);

#endif
