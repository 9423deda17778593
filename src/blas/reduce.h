/* The host's side of kernels_src/reduce.h: routines whose last operand is a result per item. */
#ifndef RTC_BLAS_REDUCE_H
#define RTC_BLAS_REDUCE_H

#include "blas/checks.h"

/* All that is left once a routine's own checks have passed. */
rtcblas_status rtc_reduce(struct rtc_call *call);

/* The quick return: zeroes as many results as there are items, if any. */
rtcblas_status rtc_zero_results(struct rtc_call *call);

#endif
