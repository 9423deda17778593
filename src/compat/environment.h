/* rocBLAS's environment variables. */
#ifndef RTC_COMPAT_ENVIRONMENT_H
#define RTC_COMPAT_ENVIRONMENT_H

#include <rtcblas/types.h>

#include <stdbool.h>

/* Leaves `value` alone if the variable is unset or empty. A bad value is named on stderr, since
 * rocBLAS's interface has no other place for the reason, and gives false. */
bool rtc_read_number(const char *variable, unsigned most, unsigned *value);

/* ROCBLAS_CHECK_NUMERICS, if it is set, replaces the handle's mode. */
bool rtc_apply_check_numerics(rtcblas_handle native);

#endif
