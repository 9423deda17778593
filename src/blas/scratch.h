/* Scratch of any size for the launches of one call, in a graph or out of one. */
#ifndef RTC_BLAS_SCRATCH_H
#define RTC_BLAS_SCRATCH_H

#include "handle/handle.h"

/* The caller sets the sizes. With both 0, nothing is taken and nothing is asked of the device. */
struct rtc_scratch {
    size_t counter_bytes, data_bytes;
    uint64_t counters; /* zero beforehand; the launches must leave them so */
    uint64_t data;     /* may hold anything */
    bool in_area;
};

/* What rtc_scratch_take uses up of a workspace, at most. */
size_t rtc_scratch_workspace_bytes(const struct rtc_scratch *scratch);

/* `kernel` has the fill entry point, or is null. Call rtc_scratch_done after the launches. */
rtcblas_status rtc_scratch_take(rtcblas_handle handle, rtcblas_kernel kernel,
                                struct rtc_scratch *scratch);

/* For a call that is known to be captured. */
rtcblas_status rtc_scratch_take_for_graph(rtcblas_handle handle, rtcblas_kernel kernel,
                                          struct rtc_scratch *scratch);

static inline rtcblas_status rtc_scratch_done(rtcblas_handle handle,
                                              const struct rtc_scratch *scratch)
{
    return scratch->in_area ? rtc_areas_end(&handle->areas, &handle->stream)
                            : rtcblas_status_success;
}

#endif
