/* Division by a number that the host knows, which a GPU has no instruction for. */
#ifndef RTC_KERNEL_ARGS_DIVISOR_H
#define RTC_KERNEL_ARGS_DIVISOR_H

#ifndef RTC_MODULE
#include "../abi.h"
#endif

struct rtc_divisor {
    rtc_u64 reciprocal, value;
};

#ifndef RTC_MODULE

static inline struct rtc_divisor rtc_divisor_of(rtc_u64 value)
{
    return (struct rtc_divisor){~0ULL / value, value};
}

#else

/* The estimate is the quotient or one less. */
RTC_FN rtc_u64 divide(rtc_u64 dividend, struct rtc_divisor divisor, rtc_u64 *remainder)
{
    const rtc_u64 estimate = high_product(dividend, divisor.reciprocal);
    const rtc_u64 rest = dividend - estimate * divisor.value;
    *remainder = rest < divisor.value ? rest : rest - divisor.value;
    return estimate + (rest >= divisor.value);
}

#endif

#endif
