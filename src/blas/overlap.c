#include "blas/overlap.h"

#include "blas/footprint.h"
#include "blas/storage.h"

rtcblas_status rtc_refuse_shared_element(const char *written, const char *other)
{
    return rtc_fail(rtcblas_status_invalid_value,
                    "%.100s is written, but shares an element with %.100s", written, other);
}

rtcblas_status rtc_refuse_shared_items(const char *written)
{
    return rtc_fail(rtcblas_status_invalid_value,
                    "%.100s is written, but with this stride its batch items share an element",
                    written);
}

static bool is_written(const struct rtc_call *call, const struct rtc_operand_info *info)
{
    return info->written && !(info->kept_if_complex && rtc_types[call->type].width == 2);
}

/* In an _ex form all scalars are stored as one type, though rot takes only the real part of c. */
static int64_t item_step(const struct rtc_call *call, size_t index)
{
    const enum rtc_shape shape = rtc_info_of(call, index)->shape;
    if (shape != RTC_SHAPE_SCALAR)
        return shape == RTC_SHAPE_RESULT ? 1 : call->arguments.operands[index].stride;
    const bool is_padded =
        call->ex && rtc_element_bytes(call, index) < rtc_types[call->type].bytes[RTC_ROLE_SCALAR];
    return (int64_t)((uint64_t)call->handle->batch_scalar_stride << is_padded);
}

/* A packed triangle is one run of elements. Both its ends are on the diagonal. */
static struct rtc_footprint stored_part(const struct rtc_call *call, size_t index,
                                        struct rtc_footprint print)
{
    const struct rtc_addressing at = rtc_addressing_of(call, index);
    if (rtc_storage_of(call, index) == RTC_STORAGE_PACKED) {
        const int64_t unit = call->arguments.diag == rtcblas_diagonal_unit;
        print.address += (uint64_t)(unit * print.element_bytes);
        print.rows.length = rtc_last_place(at, call->arguments.n) + 1 - 2 * unit;
        print.columns.length = 1;
        return print;
    }
    const struct rtc_band band = rtc_used_band(call, index);
    print.address += (uint64_t)(at.origin * print.element_bytes);
    print.columns.step = at.ld;
    print.is_banded = true;
    print.first_diagonal = -band.below;
    print.last_diagonal = band.above;
    return print;
}

/* A vector has the same elements whichever the sign of its increment. */
static struct rtc_footprint footprint_of(const struct rtc_call *call, size_t index)
{
    const rtcblas_problem *arguments = &call->arguments;
    const rtcblas_operand *operand = &arguments->operands[index];
    const struct rtc_operand_info *info = rtc_info_of(call, index);
    struct rtc_footprint print = {.address = (uintptr_t)operand->data,
                                  .element_bytes = (int64_t)rtc_element_bytes(call, index),
                                  .rows = {1, 1},
                                  .columns = {1, operand->inc},
                                  .items = {arguments->batch_count, item_step(call, index)}};
    if (info->shape == RTC_SHAPE_VECTOR) {
        print.rows.length = rtc_rows(call, index);
        print.rows.step = (int64_t)rtc_magnitude(operand->inc);
    } else if (info->shape <= RTC_SHAPE_TRIANGLE) {
        print.rows.length = rtc_rows(call, index);
        print.columns.length = rtc_columns(call, index);
    } else if (info->shape == RTC_SHAPE_RESULT) {
        print.element_bytes = (int64_t)rtc_result_bytes(call);
    } else if (info->shape == RTC_SHAPE_PARAM) {
        print.rows.length = RTC_PARAM_LENGTH;
    }
    if (info->shape == RTC_SHAPE_TRIANGLE || info->storage != RTC_STORAGE_DENSE)
        return stored_part(call, index, print);
    return print;
}

static bool is_same_view(const rtcblas_problem *arguments, size_t a, size_t b)
{
    const rtcblas_operand *x = &arguments->operands[a], *y = &arguments->operands[b];
    return x->data == y->data && (x->inc == y->inc || arguments->n == 1) &&
           (x->stride == y->stride || arguments->batch_count == 1);
}

/* Whether the result is defined whatever an item of one shares with the same item of the other. */
static bool may_share_within_items(const struct rtc_call *call, size_t written, size_t other)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    const rtcblas_operand *operands = call->arguments.operands;
    switch (routine->sharing) {
    case RTC_SHARING_IN_STEP:
        return routine->operands[other].shape == RTC_SHAPE_VECTOR &&
               (is_same_view(&call->arguments, written, other) || operands[written].inc == 0 ||
                operands[other].inc == 0);
    case RTC_SHARING_READS_FIRST:
        return !is_written(call, &routine->operands[other]);
    default:
        return false;
    }
}

/* Whether each step reads an element that one of the steps may change. copy cannot change it, if it
 * is wholly one of those that it writes. */
static bool rereads_what_changes(const struct rtc_call *call, size_t written, size_t other)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    const rtcblas_operand *operands = call->arguments.operands;
    const uintptr_t distance = (uintptr_t)operands[other].data - (uintptr_t)operands[written].data;
    return routine->sharing == RTC_SHARING_IN_STEP && operands[other].inc == 0 &&
           (routine->operands[written].read || distance % rtc_element_bytes(call, other) != 0);
}

/* The two may be one operand. */
static rtcblas_status check_pair(struct rtc_call *call, size_t written, size_t other)
{
    const struct rtc_operand_info *infos = rtc_routine_of(call)->operands;
    const struct rtc_footprint a = footprint_of(call, written), b = footprint_of(call, other);
    if (written == other)
        return rtc_contact_across_items(&a, &a) == RTC_CONTACT_SHARED
                   ? rtc_refuse_shared_items(infos[written].name)
                   : rtcblas_status_success;
    const bool may_share = may_share_within_items(call, written, other);
    if ((may_share ? rtc_contact_across_items : rtc_contact)(&a, &b) == RTC_CONTACT_SHARED)
        return rtc_refuse_shared_element(infos[written].name, infos[other].name);
    if (may_share && rereads_what_changes(call, written, other))
        call->in_order |= rtc_contact(&a, &b) != RTC_CONTACT_APART;
    return rtcblas_status_success;
}

static uint32_t pair_bit(size_t first, size_t second)
{
    _Static_assert(RTC_MOST_OPERANDS * RTC_MOST_OPERANDS <= 32, "each pair has a bit");
    return 1U << (first * RTC_MOST_OPERANDS + second);
}

__attribute__((noinline)) static rtcblas_status check_pairs(struct rtc_call *call, uint32_t pairs)
{
    const struct rtc_operand_info *infos = rtc_routine_of(call)->operands;
    for (; pairs; pairs &= pairs - 1) {
        const size_t bit = (size_t)__builtin_ctz(pairs);
        const size_t first = bit / RTC_MOST_OPERANDS, second = bit % RTC_MOST_OPERANDS;
        if (is_written(call, &infos[first]))
            RTC_TRY(check_pair(call, first, second));
        else if (is_written(call, &infos[second]))
            RTC_TRY(check_pair(call, second, first));
    }
    return rtcblas_status_success;
}

/* A range that holds the footprint, and takes less working out. */
static inline struct rtc_range range_around(const struct rtc_call *call, size_t index)
{
    const uint64_t bytes = rtc_element_bytes(call, index);
    const rtcblas_operand *operand = &call->arguments.operands[index];
    const uint64_t elements =
        rtc_most_elements(&call->arguments, rtc_info_of(call, index), operand->inc);
    const struct rtc_range first = {(uintptr_t)operand->data, elements * bytes, true};
    if (call->arguments.batch_count == 1)
        return first;
    const struct rtc_axis items = {call->arguments.batch_count, item_step(call, index)};
    return rtc_range_of_items(first, items, bytes);
}

/* The pairs, one of them written, whose ranges meet. An operand is paired with itself if those of
 * its items do. */
static uint32_t find_close_pairs(const struct rtc_call *call, unsigned operands)
{
    uint32_t pairs = 0;
    RTC_EACH_BIT (written, operands & rtc_routine_of(call)->written_operands) {
        const struct rtc_range range = range_around(call, written);
        pairs |= range.has_spaced_items ? 0 : pair_bit(written, written);
        operands &= ~(1U << written);
        RTC_EACH_BIT (other, operands) {
            const struct rtc_range beside = range_around(call, other);
            if (__builtin_expect(rtc_ranges_meet(&range, &beside), 0))
                pairs |= written < other ? pair_bit(written, other) : pair_bit(other, written);
        }
    }
    return pairs;
}

/* `copied` has a bit for each operand that the call takes a copy of. */
static rtcblas_status check(struct rtc_call *call, unsigned copied)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    const unsigned hidden = call->unread & ~routine->written_operands;
    if (call->arguments.pointer_arrays ||
        (call->handle->conventions & rtcblas_convention_any_overlap))
        return rtcblas_status_success;
    const uint32_t pairs =
        find_close_pairs(call, ((1U << routine->operand_count) - 1) & ~(copied | hidden));
    return pairs ? check_pairs(call, pairs) : rtcblas_status_success;
}

rtcblas_status rtc_check_overlap(struct rtc_call *call)
{
    return check(call, rtc_host_mode(call) ? rtc_routine_of(call)->mode_operands : 0);
}

rtcblas_status rtc_check_overlap_on_host(struct rtc_call *call)
{
    return check(call, 0);
}
