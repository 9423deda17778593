/* The arguments of a fused program's kernel. */
#ifndef RTC_KERNEL_ARGS_FUSED_H
#define RTC_KERNEL_ARGS_FUSED_H

#ifndef RTC_MODULE
#include "csr.h"
#include "reduce.h"
#endif

#ifndef RTC_OPERANDS
#define RTC_OPERANDS 32 /* the host fills in and passes only as many as the program has */
#define RTC_MATRICES RTC_OPERANDS
#define RTC_PERSISTENT 1
#endif

/* The room of a temporary vector, in elements. Each starts on a pack, and a long one on a line. */
#define RTC_PADDED(n) ((n) > 256 ? ((n) + 31) & ~31LL : ((n) + 3) & ~3LL)

union rtc_fused_operand {
    struct {
        struct rtc_operand at; /* a vector's element 0, or a matrix's values */
        rtc_i64 inc;
    } place;
    rtc_u64 bits[2]; /* a scalar's value, as it lies in memory */
};

/* The counters of an item that blocks share, which have a cache line to themselves. */
#define RTC_CREW_COUNTERS 16

/* A row with more terms than this for each of its lanes is taken by a whole team. */
#define RTC_MOST_TERMS_PER_LANE 32U
/* A longer row is cut, and the pieces are summed before the pass. */
#define RTC_LONGEST_UNCUT_ROW 4096U

/* What a persistent program has after its last operand. */
struct rtc_persistent_args {
    rtc_u64 spills; /* scratch for each seat and product, with a number for each tile; or null */
    rtc_u64 spills_per_seat, spills_per_product;
    rtc_u64 padded;   /* RTC_PADDED(n) */
    rtc_u32 lanes;    /* of a block */
    rtc_u32 row_bits; /* how many lanes a row of a product gets */
    /* Whether every matrix has 32-bit indices, its values in order, and no row for a whole team. */
    rtc_u32 is_plain;
    rtc_u32 most_present, patience; /* the traits */
    /* For fused/pauses.h. The launches before this; how many turns this one takes before it
     * pauses, or 0 for all; and the scratch, or null. */
    rtc_u32 stint, turns;
    rtc_u64 pauses;
    struct rtc_csr matrices[RTC_MATRICES > 0 ? RTC_MATRICES : 1];
};

struct RTC_ARGS rtc_fused_args {
    rtc_i64 n, batch;
    rtc_u32 lane_bits, gather_bits; /* as in args/walk.h */
    rtc_u32 contiguous;             /* whether every increment is 1 */
    rtc_u32 streams;                /* as in args/walk.h */
    rtc_u32 indirect;               /* of the vectors */
    rtc_u32 by_value;               /* a bit for each operand */
    rtc_u16 pass;                   /* the first that this launch makes */
    rtc_u16 parts;                  /* of an item, where the grid does not say */
    /* If blocks take runs: the tiles of each, and the blocks, a power of 2, that take neighbouring
     * ones. */
    rtc_u32 run, abreast;
    /* Scratch, if blocks share an item: totals per block, and per item a ticket counter and two
     * copies of the scalars, which launches read and write by turns. */
    rtc_u64 partials, tickets, carried;
    rtc_u64 vectors; /* scratch for the temporaries of each item that is in progress */
    rtc_u64 mailbox; /* if not null, it gets the written scalars, each in whole words */
    union rtc_fused_operand operands[RTC_OPERANDS];
#if RTC_PERSISTENT
    struct rtc_persistent_args persistent;
#endif
};

#endif
