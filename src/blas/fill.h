/* memset on a stream. No graph gets a memset node, since ROCm 7.0 can replay one wrongly. */
#ifndef RTC_BLAS_FILL_H
#define RTC_BLAS_FILL_H

#include "handle/handle.h"

/* By a kernel. `kernel` is a module that has the fill entry point, or null to get memset's own. */
rtcblas_status rtc_launch_fill(rtcblas_handle handle, rtcblas_kernel kernel, void *memory,
                               unsigned char value, size_t bytes);

#endif
