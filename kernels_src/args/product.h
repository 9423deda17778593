/* The arguments of the kernels that compute y = alpha A x + beta y. */
#ifndef RTC_KERNEL_ARGS_PRODUCT_H
#define RTC_KERNEL_ARGS_PRODUCT_H

#ifndef RTC_MODULE
#include "divisor.h"
#endif

struct RTC_ARGS rtc_product_args {
    struct rtc_operand a, x, y;
    union rtc_scalar alpha, beta;
    rtc_i64 incx, incy;
    rtc_u64 partials, tickets; /* if blocks share a sum; the counters are zero before and after */
    rtc_u32 indirect, by_value;
    rtc_u32 conjugates; /* whether A is conjugated */
    rtc_u32 lacks_a;    /* whether A or x is null, so that alpha must be taken for 0 */
};

#define RTC_GEMV_BLOCKS 3 /* on a multiprocessor */
/* How many terms of its sum a lane has in flight. */
#define RTC_GEMV_TERMS(element_bytes) ((element_bytes) == 16 ? 4 : (element_bytes) == 8 ? 8 : 16)
/* Going down a column, it loads narrow numbers this many bytes at a time if it can. */
#define RTC_GEMV_SPAN_BYTES 8
/* The outputs that a block takes in the serial geometry. */
#define RTC_GEMV_SERIAL_OUTPUTS(transposed) ((transposed) ? 8 : RTC_SERIAL_RUN)

struct RTC_ARGS rtc_gemv_args {
    struct rtc_product_args product;
    rtc_i64 output_step, term_step; /* in A: to the next output's sum, and to a sum's next term */
    rtc_i64 outputs, terms;         /* of an item, and of a sum */
    rtc_u64 shares;                 /* outputs of the whole batch; if serial, groups of them */
    struct rtc_divisor shares_per_item;
    rtc_u32 lane_bits; /* how many lanes of a block share a sum */
    rtc_u32 transposed;
    rtc_u32 in_spans; /* whether the sizes and increments allow it */
    rtc_u32 streams;  /* whether A should pass the caches by */
};

#define RTC_SYMV_TILE_BITS(serial) ((serial) ? 8 : 7)
/* Where blocks take whole rows, so many neighbouring threads take neighbouring ones. */
#define RTC_SYMV_NEIGHBOUR_BITS 2
#define RTC_SYMV_ROW_BLOCKS 4 /* on a multiprocessor */

struct RTC_ARGS rtc_symv_args {
    struct rtc_product_args product;
    rtc_i64 lda;
    rtc_u64 shares; /* tiles or rows, of the whole batch */
    struct rtc_divisor shares_per_item;
    struct rtc_divisor fold_tiles;   /* `bands` + 1 */
    int n, bands;                    /* a band is the rows or columns of one tile */
    rtc_u32 block_rows, lane_bits;   /* the rows that a block takes, and the lanes that share one */
    rtc_u32 upper, transposed, unit; /* the last two for trmv */
};

#endif
