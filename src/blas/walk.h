/* The host's side of kernels_src/walk.h. */
#ifndef RTC_BLAS_WALK_H
#define RTC_BLAS_WALK_H

#include "blas/call.h"
#include "kernels_src/args/walk.h"

/* How a prepared call's items fall into pieces, each being what a lane takes in one round. */
struct rtc_walk_plan {
    uint64_t pieces; /* per item */
    uint64_t bytes_moved;
    bool in_order; /* whether each step needs the one before */
};

/* Fills in all of `args` but the scalars and lane_bits. */
struct rtc_walk_plan rtc_plan_walk(const struct rtc_call *call, struct rtc_walk_args *args);

#endif
