/* The calling thread's last error. */
#ifndef RTC_BASE_ERROR_H
#define RTC_BASE_ERROR_H

#include "base/macros.h"

#include <rtcblas/diagnostics.h>

#define RTC_TRY(expression)                      \
    do {                                         \
        const rtcblas_status tried = expression; \
        if (tried != rtcblas_status_success)     \
            return tried;                        \
    } while (0)

/* The arguments may include rtcblas_last_error(), to add context to it. */
__attribute__((cold)) RTC_PRINTF(1) void rtc_set_error(const char *format, ...);

/* Put these around steps that may fail harmlessly: if `status` is success, the last error goes back
 * to what it was. Returns `status`. */
char *rtc_error_save(void);
rtcblas_status rtc_error_restore(char *saved, rtcblas_status status);

/* Records the reason and yields the status. */
#define rtc_fail(status, ...) (rtc_set_error(__VA_ARGS__), (rtcblas_status)(status))
#define rtc_out_of_memory() rtc_fail(rtcblas_status_memory_error, "out of host memory")

#define RTC_REQUIRE(pointer)                                                                       \
    do {                                                                                           \
        if (!(pointer))                                                                            \
            return rtc_fail(rtcblas_status_invalid_pointer, "%s: " #pointer " is null", __func__); \
    } while (0)

#endif
