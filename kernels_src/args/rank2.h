/* The arguments of her2 and syr2. routines/rank2.h explains strips, folds and patches. */
#ifndef RTC_KERNEL_ARGS_RANK2_H
#define RTC_KERNEL_ARGS_RANK2_H

#ifndef RTC_MODULE
#include "../abi.h"
#endif

/* Columns that a thread updates. */
#define RTC_RANK2_COLUMNS(element_bytes, serial) ((serial) ? 32 : (element_bytes) == 4 ? 8 : 4)

/* If a * value < 2^63, then a / value is the high half of (a + 1) * reciprocal. */
struct rtc_divisor {
    rtc_u64 reciprocal; /* (2^64 - 1) / value */
    rtc_u64 value;
};

struct rtc_rank2_args {
    struct rtc_operand x, y, a;
    union rtc_scalar alpha;
    rtc_i64 incx, incy, lda;
    rtc_u64 patches;
    struct rtc_divisor patches_per_fold, folds_per_item;
    int n, strips, row_align;
    rtc_u32 upper, indirect, by_value;
};

#endif
