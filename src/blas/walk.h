/* The host's side of kernels_src/walk.h. */
#ifndef RTC_BLAS_WALK_H
#define RTC_BLAS_WALK_H

#include "blas/call.h"
#include "blas/layout.h"
#include "blas/scratch.h"
#include "kernels_src/args/walk.h"

/* How a prepared call's items fall into pieces, each being what a lane takes in one round. */
struct rtc_walk_plan {
    uint64_t pieces; /* per item */
    uint64_t bytes_moved;
    bool in_order; /* whether each step needs the one before */
};

/* Whether a launch that reads contiguous vectors once would fill the last cache with them, to no
 * purpose. `walked` has a bit for each operand that is such a vector. */
bool rtc_would_flush_cache(const struct rtc_device *device, const rtcblas_operand *operands,
                           uint32_t walked, int64_t n, size_t element_bytes, int64_t batch,
                           bool pointer_arrays);

/* Fills in all of `args` but the scalars and lane_bits. */
struct rtc_walk_plan rtc_plan_walk(const struct rtc_call *call, struct rtc_walk_args *args);

/* The first launch of a kernel that reduces. */
static inline struct rtc_job rtc_reducing_job(const struct rtc_call *call,
                                              const struct rtc_layout *layout, uint64_t bytes_moved,
                                              void *args, size_t args_bytes)
{
    return (struct rtc_job){call->handle,
                            call->kernel,
                            layout->in_teams ? RTC_ENTRY_TEAMS : RTC_ENTRY_MAIN,
                            rtc_grid_of(layout, bytes_moved),
                            args,
                            args_bytes,
                            call};
}

#endif
