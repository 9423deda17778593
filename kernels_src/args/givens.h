/* The arguments of rotg and rotmg. */
#ifndef RTC_KERNEL_ARGS_GIVENS_H
#define RTC_KERNEL_ARGS_GIVENS_H

#ifndef RTC_MODULE
#include "../abi.h"
#endif

struct RTC_ARGS rtc_givens_args {
    struct rtc_operand operand[5]; /* in the order of the routine's arguments */
    rtc_i64 batch;
    rtc_u32 indirect;
    rtc_u32 lookahead; /* how many items ahead rotmg prefetches, or 0 */
    rtc_u32 swaps;     /* whether complex rotg with a = 0 gives s = 1, as rocBLAS's does */
};

#endif
