/* Something that is set up once per process; a failure is repeated to every caller. */
#ifndef RTC_BASE_ONCE_H
#define RTC_BASE_ONCE_H

#include "base/error.h"
#include "base/lock.h"

#include <stdbool.h>

/* Starts zeroed. */
struct rtc_once {
    _Atomic bool done;
    struct rtc_turn turn;
    rtcblas_status status;
    char *error;
};

/* A child that was forked during `set_up` runs it again. */
rtcblas_status rtc_once(struct rtc_once *once, rtcblas_status (*set_up)(void));

#endif
