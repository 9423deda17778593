/* The arithmetic of grids, and the launch. */
#ifndef RTC_BLAS_GRID_H
#define RTC_BLAS_GRID_H

#include "handle/stream.h"
#include "kernels_src/abi.h"

/* AMD can silently drop work from a grid of 2^32 threads or more. Kernels loop past these caps. */
#define RTC_MOST_BLOCKS ((uint64_t)1 << 23)
#define RTC_MOST_GRID_ROWS ((uint64_t)65535)

static inline uint64_t rtc_min(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static inline uint64_t rtc_max(uint64_t a, uint64_t b)
{
    return a > b ? a : b;
}

static inline uint64_t rtc_magnitude(int64_t value)
{
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

static inline uint64_t rtc_quotient_up(uint64_t a, uint64_t b)
{
    return (a + b - 1) / b;
}

/* `count` / 2^bits, rounded up; `count` is at least 1. */
static inline uint64_t rtc_chunks(uint64_t count, unsigned bits)
{
    return ((count - 1) >> bits) + 1;
}

/* The logarithm to base 2, rounded up. */
static inline unsigned rtc_bits(uint64_t count)
{
    return count <= 1 ? 0 : 64 - (unsigned)__builtin_clzll(count - 1);
}

static inline unsigned rtc_block_bits(const struct rtc_device *device)
{
    return device->serial ? 0 : RTC_GPU_BLOCK_BITS;
}

static inline unsigned rtc_run_bits(const struct rtc_device *device)
{
    return device->serial ? rtc_bits(RTC_SERIAL_RUN) : 0;
}

/* How many blocks the device can hold at once. */
static inline uint64_t rtc_resident_blocks(const struct rtc_device *device)
{
    return device->traits.units *
           rtc_max((uint64_t)device->threads_per_unit >> rtc_block_bits(device), 1);
}

/* Whether operands of this size would push each other out of the last cache. */
static inline bool rtc_exceeds_cache(const struct rtc_device *device, uint64_t bytes)
{
    return bytes > device->traits.cache / 5 * 4;
}

/* Whether so many blocks should leave their partial results to a second launch. Otherwise each
 * takes a ticket, for which it writes back its L2 cache. */
static inline bool rtc_merges_apart(const struct rtc_device *device, uint64_t blocks)
{
    return device->traits.split_l2 && blocks > device->traits.releases;
}

struct rtc_grid {
    uint64_t columns, rows; /* of blocks, before the caps */
    uint64_t bytes_moved;   /* roughly */
};

static inline struct rtc_launch rtc_launch_of(const struct rtc_stream *stream, void *function,
                                              struct rtc_grid grid, void *args, size_t args_bytes)
{
    const uint64_t columns = rtc_min(rtc_max(grid.columns, 1), RTC_MOST_BLOCKS);
    uint64_t rows = rtc_min(grid.rows, RTC_MOST_GRID_ROWS);
    if (columns * rows > RTC_MOST_BLOCKS)
        rows = RTC_MOST_BLOCKS / columns;
    return (struct rtc_launch){function,
                               stream->raw,
                               args,
                               args_bytes,
                               (uint32_t)columns,
                               (uint32_t)rows,
                               .bytes_moved = grid.bytes_moved,
                               .threads = 1U << RTC_GPU_BLOCK_BITS};
}

static inline rtcblas_status rtc_launch(const struct rtc_stream *stream, void *function,
                                        struct rtc_grid grid, void *args, size_t args_bytes)
{
    const struct rtc_launch launch = rtc_launch_of(stream, function, grid, args, args_bytes);
    return RTC_DEVICE(stream, launch, &launch);
}

#endif
