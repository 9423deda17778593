/* What the host and the kernels agree on: geometry and argument blocks.
 *
 * Kernel text is written in the common subset of C11 and C++ and includes nothing: the files of a
 * module are concatenated (src/jit/source.c). The host includes this file as a header. */
#ifndef RTC_KERNEL_ABI_H
#define RTC_KERNEL_ABI_H

typedef unsigned short rtc_u16;
typedef unsigned int rtc_u32;
typedef unsigned long long rtc_u64;
typedef long long rtc_i64;

/* Threads per block on a GPU. The cpu back end's quick geometry has one thread per block instead,
 * which takes RTC_SERIAL_RUN consecutive pieces of work where a GPU thread takes one. */
#define RTC_GPU_BLOCK_BITS 8
#define RTC_SERIAL_RUN 512

/* Shuffles stay inside teams of 32 lanes, so no kernel depends on the wave size. */
#define RTC_TEAM_BITS 5

#define RTC_PACK_BYTES 16   /* the widest access */
#define RTC_NRM2_LOADS 4    /* packs that an nrm2 thread has in flight */
#define RTC_NRM2_PARTIAL 24 /* bytes of scratch per block */

#define RTC_NRM2_GATHER 8 /* reals that a strided nrm2 thread has in flight */

/* Columns that a her2 or syr2 thread updates. */
#define RTC_RANK2_COLUMNS(element_bytes, serial) ((serial) ? 32 : (element_bytes) == 4 ? 8 : 4)

/* The most pairs that a rot thread has in flight at increments other than +-1. */
#define RTC_MOST_STRIDED_PAIRS 4

/* Item i of a batch starts at address + i * step, or, in a pointer array, at address[i] + step. */
struct rtc_operand {
    rtc_u64 address;
    rtc_i64 step;
};

/* Host-mode scalars, in the storage type of the module. */
union rtc_scalars {
    rtc_u16 b16[5];
    float f32[5];
    double f64[5];
};

#define RTC_MAILBOX_EMPTY (~0ULL) /* never a norm: the sign bit is set */

struct rtc_nrm2_args {
    struct rtc_operand x;
    rtc_i64 n, incx, batch;
    rtc_u64 result;   /* `batch` reals, or the mailbox */
    rtc_u64 partials; /* one per block, if blocks share an item */
    rtc_u64 tickets;  /* one counter per item; zero before and after a launch */
    rtc_u32 lane_bits, indirect, to_mailbox;
};

/* rot and rotm. With `by_value`, `scalars` stands for c and s, or for rotm's param (passed as c).
 */
struct rtc_pair_args {
    struct rtc_operand x, y, c, s;
    rtc_i64 n, incx, incy, batch;
    union rtc_scalars scalars;
    rtc_u32 lane_bits, pair_bits; /* lanes per item, and pairs per lane */
    rtc_u32 indirect, indirect_c, by_value;
};

/* Dividing by multiplying: a / value is the high half of (a + 1) * reciprocal, if a * value < 2^63.
 */
struct rtc_divisor {
    rtc_u64 reciprocal; /* (2^64 - 1) / value */
    rtc_u64 value;
};

/* her2 and syr2; rank2.h explains the terms. */
struct rtc_rank2_args {
    struct rtc_operand x, y, a, alpha;
    rtc_i64 incx, incy, lda;
    rtc_u64 patches;
    struct rtc_divisor patches_per_fold, folds_per_item;
    union rtc_scalars scalars;
    int n, strips, row_align;
    rtc_u32 upper, indirect, by_value;
};

/* rotg and rotmg: the operands in the order of the routine's arguments. */
struct rtc_givens_args {
    struct rtc_operand operand[5];
    rtc_i64 batch;
    rtc_u32 indirect;
    rtc_u32 lookahead; /* how many items ahead rotmg prefetches, or 0 */
};

enum rtc_scan_shape {
    RTC_SCAN_ALL,
    RTC_SCAN_UPPER,
    RTC_SCAN_LOWER
};

/* Ordered so that the worse part of a complex number is the smaller. */
enum rtc_number_class {
    RTC_NUMBER_NAN,
    RTC_NUMBER_INF,
    RTC_NUMBER_SUBNORMAL,
    RTC_NUMBER_FINE
};

/* check_numerics. `finding` receives the least 4 * index + class of any number whose class is below
 * `limit`, where index = (item * columns + column) * rows + row. */
struct rtc_scan_args {
    struct rtc_operand data;
    rtc_i64 rows, columns, inc, ld, batch;
    rtc_u64 finding;
    rtc_u32 width, shape, limit, indirect;
};

/* The cpu back end's stand-in for a GPU's special registers and collective instructions. */
struct rtc_cpu_lane {
    rtc_u32 thread, block_x, block_y, grid_x, grid_y;
    void (*barrier)(const struct rtc_cpu_lane *self);
    void (*shuffle)(const struct rtc_cpu_lane *self, rtc_u32 *words, int count, rtc_u32 mask);
};

#define RTC_SHUFFLE_WORDS 6 /* the most that one shuffle carries */

#endif
