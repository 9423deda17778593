/* Where a handle's log lines go. */
#ifndef RTC_BASE_LOG_H
#define RTC_BASE_LOG_H

#include "base/error.h"

struct rtc_log {
    unsigned topics;
    rtcblas_log_callback callback; /* null for stderr */
    void *user;
};

RTC_PRINTF(3)
void rtc_log(const struct rtc_log *log, rtcblas_log_topic topic, const char *format, ...);

/* A monotonic clock. */
uint64_t rtc_nanoseconds(void);
double rtc_seconds(void);

#endif
