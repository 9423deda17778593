/* For tests that give the client more commands. */
#ifndef RTC_TESTS_CACHE_CLIENT_H
#define RTC_TESTS_CACHE_CLIENT_H

#include <rtcblas/rtcblas.h>

struct client_command {
    const char *prefix;
    rtcblas_status (*run)(const char *rest);
};

/* Ends with a null prefix. */
extern const struct client_command client_more_commands[] __attribute__((weak));

extern rtcblas_handle handle;

rtcblas_status client_run(const char *command);

#endif
