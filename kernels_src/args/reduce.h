/* The arguments of a kernel that reduces vectors. */
#ifndef RTC_KERNEL_ARGS_REDUCE_H
#define RTC_KERNEL_ARGS_REDUCE_H

#ifndef RTC_MODULE
#include "walk.h"
#endif

#define RTC_PARTIAL_BYTES 32 /* the most that a block's partial result takes */

/* Each word of the mailbox carries 32 bits of a result beside this flag, so a result may be any
 * bits, and its words may arrive in any order. */
#define RTC_MAILBOX_FULL (1ULL << 32)

struct RTC_ARGS rtc_reduce_args {
    struct rtc_walk_args walk;
    rtc_u64 results; /* one per item, or the mailbox */
    /* Scratch, if blocks share an item: a partial result per block, and a ticket counter per item.
     * The counters are zero before and after. */
    rtc_u64 partials, tickets;
    rtc_u32 parts; /* of an item, for a second launch that merges them */
    rtc_u32 result_bytes, to_mailbox, first_index;
};

#endif
