#include "fused/call.h"

#include "blas/extents.h"
#include "blas/footprint.h"
#include "blas/overlap.h"

static bool is_vector(const struct rtc_fused_call *call, uint32_t index)
{
    return call->program->operands.vectors >> index & 1U;
}

static const char *name_of(const struct rtc_fused_call *call, uint32_t index)
{
    return call->program->operands.infos[index].name;
}

/* Those that are arrays of pointers. */
static uint32_t listed_operands(const struct rtc_fused_call *call)
{
    return call->pointer_arrays ? call->program->operands.vectors : 0;
}

static struct rtc_footprint footprint_of(const struct rtc_fused_call *call, uint32_t index)
{
    const rtcblas_operand *operand = &call->operands[index];
    const bool has_rows = is_vector(call, index);
    return (struct rtc_footprint){
        .address = (uintptr_t)operand->data,
        .element_bytes = call->program->operands.element_bytes[index],
        .rows = {has_rows ? call->n : 1, has_rows ? (int64_t)rtc_magnitude(operand->inc) : 0},
        .columns = {1, 0},
        .items = {call->batch, call->by_value >> index & 1U ? 0 : operand->stride}};
}

static rtcblas_status check_extents(const struct rtc_fused_call *call, uint32_t present)
{
    RTC_EACH_BIT (i, present) {
        const rtcblas_operand *operand = &call->operands[i];
        const uint64_t reach =
            rtc_reach(call->batch, listed_operands(call) >> i & 1U ? 1 : operand->stride) +
            (is_vector(call, i) ? rtc_reach(call->n, operand->inc) : 0);
        RTC_TRY(rtc_check_reach(name_of(call, i), reach, call->program->operands.element_bytes[i]));
    }
    return rtc_check_reach("i", rtc_reach(call->n, 1), 1);
}

static rtcblas_status check_items(const struct rtc_fused_call *call, uint32_t written)
{
    const struct rtc_footprint print = footprint_of(call, written);
    if (print.items.step == 0)
        return rtc_fail(rtcblas_status_invalid_value,
                        "%.100s is written, so its stride cannot be 0", name_of(call, written));
    return rtc_contact_across_items(&print, &print) == RTC_CONTACT_SHARED
               ? rtc_refuse_shared_items(name_of(call, written))
               : rtcblas_status_success;
}

static bool are_same_view(const struct rtc_fused_call *call, uint32_t written, uint32_t other)
{
    const rtcblas_operand *a = &call->operands[written], *b = &call->operands[other];
    const int64_t stride = call->by_value >> other & 1U ? 0 : b->stride;
    return (!is_vector(call, written) || call->n == 1 || a->inc == b->inc) &&
           (call->batch == 1 || listed_operands(call) >> written & 1U || a->stride == stride);
}

static rtcblas_status check_pair(const struct rtc_fused_call *call, uint32_t written,
                                 uint32_t other)
{
    const char *names[] = {name_of(call, written), name_of(call, other)};
    if (call->operands[written].data == call->operands[other].data) {
        if ((call->program->operands.twins[written] >> other & 1U) &&
            are_same_view(call, written, other))
            return rtcblas_status_success;
        return rtc_fail(
            rtcblas_status_invalid_value,
            "%.100s is written, so it cannot be the same as %.100s, unless that is the "
            "same view of the same type, and is only read: with no subscript, and in no "
            "statement after the first that writes; declare one operand and use it twice",
            names[0], names[1]);
    }
    if (listed_operands(call) >> written & 1U || listed_operands(call) >> other & 1U)
        return rtcblas_status_success;
    const struct rtc_footprint a = footprint_of(call, written), b = footprint_of(call, other);
    return rtc_contact(&a, &b) == RTC_CONTACT_SHARED ? rtc_refuse_shared_element(names[0], names[1])
                                                     : rtcblas_status_success;
}

/* Only operands whose ranges of addresses meet are looked at any closer. An array of pointers has
 * just its first byte for a range, which catches the same array given twice. */
static rtcblas_status check_overlap(const struct rtc_fused_call *call, uint32_t used)
{
    const uint32_t listed = listed_operands(call);
    struct rtc_range ranges[RTC_FUSED_MOST_OPERANDS];
    RTC_EACH_BIT (i, used) {
        const struct rtc_footprint print = footprint_of(call, i);
        ranges[i] =
            listed >> i & 1U ? (struct rtc_range){print.address, 1, true} : rtc_range_of(&print);
    }
    RTC_EACH_BIT (i, used & call->program->operands.written) {
        if (is_vector(call, i) && call->operands[i].inc == 0 && call->n > 1)
            return rtc_fail(rtcblas_status_invalid_value,
                            "%.100s is written, so its increment cannot be 0", name_of(call, i));
        if (!ranges[i].has_spaced_items)
            RTC_TRY(check_items(call, i));
        used &= ~(1U << i);
        RTC_EACH_BIT (other, used)
            if (rtc_ranges_meet(&ranges[i], &ranges[other]))
                RTC_TRY(check_pair(call, i, other));
    }
    return rtcblas_status_success;
}

/* Later calls trust the pattern, so nothing that is written may touch that either. */
static rtcblas_status check_matrix_overlap(const struct rtc_fused_call *call, uint32_t index)
{
    struct rtc_footprint arrays[RTC_SPARSE_ARRAYS];
    rtc_sparse_footprints(rtc_matrix_of(call, index),
                          (struct rtc_axis){call->batch, call->operands[index].stride}, arrays);
    RTC_EACH_BIT (i, call->program->operands.written & ~call->by_value & ~listed_operands(call)) {
        const struct rtc_footprint written = footprint_of(call, i);
        for (size_t k = 0; k < RTC_SPARSE_ARRAYS; k++)
            if (rtc_surely_share(&written, &arrays[k]))
                return rtc_refuse_shared_element(name_of(call, i), name_of(call, index));
    }
    return rtcblas_status_success;
}

static rtcblas_status check_matrix(const struct rtc_fused_call *call, uint32_t index)
{
    rtcblas_sparse sparse = rtc_matrix_of(call, index);
    const rtcblas_datatype wanted = call->program->operands.infos[index].type;
    if (!sparse)
        return rtc_fail(rtcblas_status_invalid_pointer, "%.100s is null", name_of(call, index));
    RTC_TRY(rtc_sparse_check_square(call->handle, name_of(call, index), sparse, wanted, call->n));
    const struct rtc_pattern *pattern = rtc_pattern_of(sparse);
    RTC_TRY(rtc_check_reach(name_of(call, index),
                            rtc_reach(call->batch, call->operands[index].stride) + pattern->entries,
                            pattern->element_bytes));
    return check_matrix_overlap(call, index);
}

static rtcblas_status check_closely(struct rtc_fused_call *call)
{
    const struct rtc_operands *declared = &call->program->operands;
    const uint32_t scalars = rtc_scalars_of(declared);
    const uint32_t present = scalars | (call->n > 0 ? declared->vectors : 0);
    uint64_t all_sizes = (uint64_t)(call->n | call->batch);
    call->by_value = declared->parameters;
    RTC_EACH_BIT (i, present) {
        const rtcblas_operand *operand = &call->operands[i];
        if (!operand->data)
            return rtc_fail(rtcblas_status_invalid_pointer, "%.100s is null", name_of(call, i));
        if (operand->inc == RTCBLAS_AS_PARAMETER && !is_vector(call, i))
            call->by_value |= 1U << i;
        else
            all_sizes |= rtc_magnitude(operand->inc) | rtc_magnitude(operand->stride);
    }
    RTC_EACH_BIT (i, call->by_value & declared->written)
        return rtc_fail(rtcblas_status_invalid_value,
                        "%.100s is written, so it cannot be given as a parameter",
                        name_of(call, i));
    if (all_sizes >= RTC_SAFE_SIZE)
        RTC_TRY(check_extents(call, present & ~call->by_value));
    RTC_EACH_BIT (i, call->n > 0 ? declared->matrices : 0)
        RTC_TRY(check_matrix(call, i));
    return check_overlap(call, present & (call->program->shape.walked | scalars));
}

/* Whether a call of one item, with no matrix, would pass every check at first sight. Most do, and
 * this takes about half the time. */
static bool is_plainly_right(struct rtc_fused_call *call)
{
    const struct rtc_operands *declared = &call->program->operands;
    const uint64_t last = (uint64_t)call->n - 1;
    uint64_t starts[RTC_FUSED_MOST_OPERANDS], ends[RTC_FUSED_MOST_OPERANDS], sizes = last;
    uint32_t by_value = declared->parameters;
    for (int i = 0; i < declared->count; i++) {
        const rtcblas_operand *operand = &call->operands[i];
        uint64_t bytes = declared->element_bytes[i];
        if (declared->vectors >> i & 1U) {
            sizes |= rtc_magnitude(operand->inc) - 1;
            bytes += bytes * last * rtc_magnitude(operand->inc);
        } else if (operand->inc == RTCBLAS_AS_PARAMETER) {
            by_value |= 1U << i;
        }
        starts[i] = (uintptr_t)operand->data;
        if (!starts[i] || __builtin_add_overflow(starts[i], bytes, &ends[i]))
            return false;
        RTC_EACH_BIT (other,
                      (declared->written >> i & 1U ? ~0U : declared->written) & ((1U << i) - 1))
            if (starts[other] < ends[i] && starts[i] < ends[other])
                return false;
    }
    call->by_value = by_value;
    return sizes < RTC_SAFE_SIZE && !(by_value & declared->written);
}

rtcblas_status rtc_fused_check(struct rtc_fused_call *call)
{
    const bool is_simple =
        call->batch == 1 && !call->pointer_arrays && !call->program->operands.matrices;
    return is_simple && is_plainly_right(call) ? rtcblas_status_success : check_closely(call);
}
