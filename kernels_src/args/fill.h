/* The arguments of the kernel that fills memory. */
#ifndef RTC_KERNEL_ARGS_FILL_H
#define RTC_KERNEL_ARGS_FILL_H

#ifndef RTC_MODULE
#include "../abi.h"
#endif

struct RTC_ARGS rtc_fill_args {
    rtc_u64 address, bytes;
    rtc_u32 pattern; /* the byte, four times */
};

#endif
