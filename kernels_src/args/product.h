/* The arguments of the kernels that compute y = alpha A x + beta y. */
#ifndef RTC_KERNEL_ARGS_PRODUCT_H
#define RTC_KERNEL_ARGS_PRODUCT_H

#ifndef RTC_MODULE
#include "divisor.h"
#endif

struct rtc_product_args {
    struct rtc_operand a, x, y;
    union rtc_scalar alpha, beta;
    rtc_i64 incx, incy;
    rtc_u64 partials, tickets; /* if blocks share a sum; the counters are zero before and after */
    rtc_u32 indirect, by_value;
    rtc_u32 conjugates; /* whether A is conjugated */
    rtc_u32 lacks_a;    /* whether A or x is null, so that alpha must be taken for 0 */
};

/* How many terms of its sum a lane of gemv has in flight. */
#define RTC_GEMV_TERMS(element_bytes) ((element_bytes) == 16 ? 4 : (element_bytes) == 8 ? 8 : 16)
/* The outputs that a block takes in the serial geometry. */
#define RTC_GEMV_SERIAL_OUTPUTS(transposed) ((transposed) ? 8 : RTC_SERIAL_RUN)

struct rtc_gemv_args {
    struct rtc_product_args product;
    rtc_i64 output_step, term_step; /* in A: to the next output's sum, and to a sum's next term */
    rtc_i64 outputs, terms;         /* of an item, and of a sum */
    rtc_u64 shares;                 /* outputs of the whole batch; if serial, groups of them */
    struct rtc_divisor shares_per_item;
    rtc_u32 lane_bits; /* how many lanes of a block share a sum */
    rtc_u32 transposed;
};

/* The columns that a team of symv takes at a time, the widest tile, and how many elements of x a
 * block can hold for all its items. */
#define RTC_SYMV_COLUMNS(element_bytes) (64 / (element_bytes))
#define RTC_SYMV_MOST_TILE(element_bytes) ((element_bytes) == 16 ? 128 : 256)
#define RTC_SYMV_MOST_HELD(element_bytes) (4 * RTC_SYMV_MOST_TILE(element_bytes))

struct rtc_symv_args {
    struct rtc_product_args product;
    rtc_i64 lda;
    rtc_u64 tiles;                                 /* of the whole batch */
    struct rtc_divisor tiles_per_item, fold_tiles; /* the second is `bands` + 1 */
    int n, bands;                                  /* a band is the rows or columns of one tile */
    rtc_u32 tile_bits, lane_bits;                  /* its width, and the lanes that share it */
    rtc_u32 upper, transposed, unit;               /* the last two for trmv */
};

#endif
