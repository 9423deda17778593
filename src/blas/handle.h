/* What a handle holds. */
#ifndef RTC_BLAS_HANDLE_H
#define RTC_BLAS_HANDLE_H

#include "blas/scratch.h"
#include "dispatch/modules.h"

struct rtcblas_handle_s {
    void *stream;
    rtcblas_pointer_mode pointer_mode;
    int64_t batch_scalar_stride;
    struct rtc_dispatcher dispatcher;
    struct rtc_scratch scratch;
    struct rtc_name target_name;
};

#define RTC_REQUIRE_HANDLE(handle)                                                              \
    do {                                                                                        \
        if (!(handle))                                                                          \
            return rtc_fail(rtcblas_status_invalid_handle, "%s: the handle is null", __func__); \
    } while (0)

/* Calls one of the device's operations. */
#define RTC_DEVICE(handle, operation, ...) \
    (handle)->dispatcher.device.ops->operation(&(handle)->dispatcher.device, __VA_ARGS__)

/* Fails with not_capturable if the handle's stream is being captured; `what` has to wait. */
rtcblas_status rtc_require_uncaptured(rtcblas_handle handle, const char *what);

#endif
