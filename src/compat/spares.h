/* Native handles for the calls that rocBLAS gives no handle. Any thread may call these. */
#ifndef RTC_COMPAT_SPARES_H
#define RTC_COMPAT_SPARES_H

#include <rtcblas/types.h>

/* A handle on the current device, which is the caller's until it is given back. */
rtcblas_status rtc_spare_take(rtcblas_handle *native);
void rtc_spare_give_back(rtcblas_handle native);

/* So that the next ones are made under the settings of now. */
void rtc_spares_drop(void);

#endif
