#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>

void rtc_log(const struct rtc_log *log, rtcblas_log_topic topic, const char *format, ...)
{
    if (!((log->topics | rtcblas_log_numerics) & topic))
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (log->callback)
        log->callback(log->user, topic, line);
    else
        (void)fprintf(stderr, "rtcblas: %s\n", line);
}

uint64_t rtc_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

double rtc_seconds(void)
{
    return 1e-9 * (double)rtc_nanoseconds();
}
