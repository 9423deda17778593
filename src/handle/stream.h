/* A stream with its device: where a handle's work goes. */
#ifndef RTC_HANDLE_STREAM_H
#define RTC_HANDLE_STREAM_H

#include "backend/backend.h"

struct rtc_stream {
    const struct rtc_device *device;
    void *raw; /* the runtime's own */
};

/* Calls one of the device's operations. */
#define RTC_DEVICE(stream, operation, ...) \
    (stream)->device->ops->operation((stream)->device, __VA_ARGS__)

/* Fails with not_capturable if the stream is being captured; `what` has to wait. */
static inline rtcblas_status rtc_require_uncaptured(const struct rtc_stream *stream,
                                                    const char *what)
{
    bool capturing = false;
    RTC_TRY(RTC_DEVICE(stream, is_capturing, stream->raw, &capturing));
    if (capturing)
        return rtc_fail(rtcblas_status_not_capturable,
                        "%s has to wait for the stream, which is being captured", what);
    return rtcblas_status_success;
}

#endif
