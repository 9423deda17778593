#include "handle/staging.h"

#define KEPT_BYTES ((size_t)256 << 10)

rtcblas_status rtc_staging_take(struct rtc_staging *staging, const struct rtc_device *device,
                                size_t bytes, void **memory)
{
    if (bytes > KEPT_BYTES)
        return device->ops->allocate(device, bytes, memory);
    *memory = staging->kept;
    if (!*memory)
        RTC_TRY(device->ops->allocate(device, KEPT_BYTES, memory));
    staging->kept = *memory;
    return rtcblas_status_success;
}

rtcblas_status rtc_staging_fetch(const struct rtc_stream *stream, void *host, const void *memory,
                                 size_t bytes)
{
    RTC_TRY(RTC_DEVICE(stream, copy, host, memory, bytes, RTC_TO_HOST, stream->raw));
    return RTC_DEVICE(stream, synchronize, stream->raw);
}

void rtc_staging_give_back(struct rtc_staging *staging, const struct rtc_device *device,
                           void *memory)
{
    if (memory != staging->kept)
        (void)device->ops->release(device, memory);
}

void rtc_staging_release(struct rtc_staging *staging, const struct rtc_device *device)
{
    if (staging->kept)
        (void)device->ops->release(device, staging->kept);
}
