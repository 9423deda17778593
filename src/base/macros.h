/* Macros that any file may need. */
#ifndef RTC_BASE_MACROS_H
#define RTC_BASE_MACROS_H

#include <stdint.h>

#define RTC_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define RTC_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Does the statement that follows with `i` at each bit of `mask`, from the lowest. */
#define RTC_EACH_BIT(i, mask)                                                                     \
    for (uint32_t rest_##i = (mask), i; rest_##i && ((i) = (uint32_t)__builtin_ctz(rest_##i), 1); \
         rest_##i &= rest_##i - 1)

#endif
