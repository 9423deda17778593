/* The arguments of lasr and lasr_sweeps.
 *
 * A matrix is a set of lines that never mix: its rows for the right side, and its columns for the
 * left. Rotations run along the lines. Positions on a line, and rotations, are numbered in the
 * order in which a sweep meets them, so kernels know nothing of directions. */
#ifndef RTC_KERNEL_ARGS_ROTATIONS_H
#define RTC_KERNEL_ARGS_ROTATIONS_H

#ifndef RTC_MODULE
#include "../abi.h"
#endif

#define RTC_TILE_BITS 14         /* a block's tile has 2^14 bytes */
#define RTC_CHUNK_BITS 3         /* a thread rotates 2^3 positions in its registers */
#define RTC_MOST_SWEEPS 32       /* in one pass over the matrix */
#define RTC_MOST_STAGE_SWEEPS 16 /* and in one stage of its pipeline */
#define RTC_SERIAL_STRIP 512     /* bytes across the lines that a CPU takes together */
#define RTC_SERIAL_COLUMN 4096   /* the same, where it rotates columns in place */

struct RTC_ARGS rtc_rotations_args {
    struct rtc_operand a, c, s;       /* at position 0 and rotation 0 */
    rtc_i64 line_step, position_step; /* in reals */
    rtc_i64 ldc, lds;
    rtc_i64 lines, rotations, sweeps, batch;
    /* Rotation r pairs position r + 1 with r, or with this one if the pivot is fixed. */
    rtc_i64 pivot;
    rtc_u32 is_pivot_fixed;
    rtc_u32 negates; /* whether the pairs are (q, p), which changes the sign of s */
    rtc_u32 is_left, is_backward, indirect;
    rtc_u32 line_bits, position_bits; /* the shape of an item's tile */
    int sweeps_per_pass;
};

#endif
