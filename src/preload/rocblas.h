/* rocBLAS as a vendor. Its prototypes are those of rtcblas-rocblas. */
#ifndef RTC_PRELOAD_ROCBLAS_H
#define RTC_PRELOAD_ROCBLAS_H

#include "preload/takeover.h"

#include <rocblas/rocblas.h>

extern const struct rtc_vendor rtc_rocblas;

#endif
