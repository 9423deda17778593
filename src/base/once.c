#include "base/once.h"

#include <string.h>

rtcblas_status rtc_once(struct rtc_once *once, rtcblas_status (*set_up)(void))
{
    if (!once->done) {
        rtc_turn_take(&once->turn);
        if (!once->done) {
            once->status = set_up();
            once->error = once->status ? strdup(rtcblas_last_error()) : NULL;
            once->done = true;
        }
        rtc_turn_end(&once->turn);
    }
    if (once->status != rtcblas_status_success)
        rtc_set_error("%s", once->error ? once->error : "out of host memory");
    return once->status;
}
