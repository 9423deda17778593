/* The host's side of kernels_src/map.h: routines that update each element on its own. */
#ifndef RTC_BLAS_MAP_H
#define RTC_BLAS_MAP_H

#include "blas/checks.h"
#include "blas/walk.h"

/* All that is left once a routine's own checks have passed. */
rtcblas_status rtc_map(struct rtc_call *call);

/* For a routine that passes its own scalars: launches a prepared call, and scans its outputs. */
rtcblas_status rtc_map_launch(const struct rtc_call *call, struct rtc_walk_args *args);

#endif
