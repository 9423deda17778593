#include "blas/walk.h"

#include "blas/layout.h"
#include "blas/operands.h"

bool rtc_would_flush_cache(const struct rtc_device *device, const rtcblas_operand *operands,
                           uint32_t walked, int64_t n, size_t element_bytes, int64_t batch,
                           bool pointer_arrays)
{
    uint64_t vectors = 0;
    RTC_EACH_BIT (i, walked) {
        if (batch > 1 && !pointer_arrays && rtc_magnitude(operands[i].stride) < (uint64_t)n)
            return false; /* the items share elements, which the caches should keep */
        bool repeats = false;
        RTC_EACH_BIT (k, walked & ((1U << i) - 1))
            repeats |= operands[k].data == operands[i].data;
        vectors += !repeats;
    }
    return rtc_exceeds_cache(device, vectors * (uint64_t)n * (uint64_t)batch * element_bytes);
}

static uint64_t count_passes(const struct rtc_operand_info *info)
{
    return (uint64_t)info->read + info->written;
}

struct rtc_walk_plan rtc_plan_walk(const struct rtc_call *call, struct rtc_walk_args *restrict args)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    const struct rtc_device *device = call->handle->stream.device;
    const size_t x = routine->first_vector, y = x + routine->vector_count - 1; /* or x again */
    const struct rtc_operand_info *infos = routine->operands;
    const rtcblas_operand *operands = call->arguments.operands;
    const size_t element_bytes = rtc_types[call->type].bytes[RTC_ROLE_DATA];
    const uint64_t widest = rtc_max(rtc_magnitude(operands[x].inc), rtc_magnitude(operands[y].inc));
    const uint64_t passes = count_passes(infos + x) + (y == x ? 0 : count_passes(infos + y));
    const bool writes = infos[x].written || infos[y].written;
    struct rtc_walk_plan plan = {.in_order = call->in_order ||
                                             (operands[x].inc == 0 && infos[x].written) ||
                                             (operands[y].inc == 0 && infos[y].written)};

    /* Reversing every vector pairs up the same elements, and is how variants are spelt. */
    const uint64_t sign = operands[x].inc < 0 && !plan.in_order ? UINT64_MAX : 1;
    args->increments[0] = (int64_t)((uint64_t)operands[x].inc * sign);
    args->vectors[0] = rtc_pass_operand(call, x, args->increments[0]);
    if (y != x) {
        args->increments[1] = (int64_t)((uint64_t)operands[y].inc * sign);
        args->vectors[1] = rtc_pass_operand(call, y, args->increments[1]);
    }
    args->n = call->arguments.n;
    args->batch = call->arguments.batch_count;
    args->indirect = call->arguments.pointer_arrays != 0;

    const bool contiguous =
        widest == 1 && rtc_variant_of(&call->kernel->key).incx != RTCBLAS_INC_ANY;
    /* Of wide elements that are far apart, scal and copy do best with one for each lane. */
    const bool is_spread_out = passes == 2 && writes && !contiguous &&
                               element_bytes >= sizeof(double) &&
                               widest * element_bytes > RTC_PACK_BYTES;
    if (!plan.in_order && !is_spread_out)
        args->gather_bits =
            routine->depth_bits + rtc_gather_bits(element_bytes, contiguous, widest, writes);
    args->streams = device->traits.streams && contiguous &&
                    rtc_would_flush_cache(device, operands, 1U << x | 1U << y, args->n,
                                          element_bytes, args->batch, args->indirect);
    plan.pieces = rtc_chunks((uint64_t)args->n, args->gather_bits);
    plan.bytes_moved = passes * (uint64_t)args->n * (uint64_t)args->batch * element_bytes;
    return plan;
}
