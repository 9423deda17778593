#include "compat/environment.h"

#include <rtcblas/diagnostics.h>

#include <stdio.h>
#include <stdlib.h>

#define ALL_NUMERICS_BITS 15

bool rtc_read_number(const char *variable, unsigned most, unsigned *value)
{
    const char *text = secure_getenv(variable);
    if (!text || !*text)
        return true;
    char *end = NULL;
    const long number = strtol(text, &end, 0);
    if (*end || number < 0 || number > (long)most) {
        (void)fprintf(stderr, "rtcblas: %s is \"%.200s\"; it takes a number from 0 to %u\n",
                      variable, text, most);
        return false;
    }
    *value = (unsigned)number;
    return true;
}

bool rtc_apply_check_numerics(rtcblas_handle native)
{
    unsigned mode = 0;
    return rtcblas_get_check_numerics(native, &mode) == rtcblas_status_success &&
           rtc_read_number("ROCBLAS_CHECK_NUMERICS", ALL_NUMERICS_BITS, &mode) &&
           rtcblas_set_check_numerics(native, mode) == rtcblas_status_success;
}
