/* What a program declares. */
#ifndef RTC_LANG_OPERANDS_H
#define RTC_LANG_OPERANDS_H

#include "base/macros.h"

#include <rtcblas/fused.h>

#define RTC_FUSED_MOST_OPERANDS 32

/* Each mask has a bit for each operand. */
struct rtc_operands {
    int count;
    uint32_t vectors, matrices, parameters, written;
    rtcblas_fused_operand_info infos[RTC_FUSED_MOST_OPERANDS];
    unsigned char element_bytes[RTC_FUSED_MOST_OPERANDS];
    /* For a written operand, those that are only read and may be exactly the same view. */
    uint32_t twins[RTC_FUSED_MOST_OPERANDS];
};

/* Parameters among them. */
static inline uint32_t rtc_scalars_of(const struct rtc_operands *operands)
{
    return (uint32_t)((1ULL << operands->count) - 1) & ~(operands->vectors | operands->matrices);
}

#endif
