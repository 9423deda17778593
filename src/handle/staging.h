/* Device memory for a call that waits for its stream before it gives the memory back. */
#ifndef RTC_HANDLE_STAGING_H
#define RTC_HANDLE_STAGING_H

#include "handle/stream.h"

/* Starts zeroed. A small piece is kept between calls, and a large one is not. */
struct rtc_staging {
    void *kept;
};

rtcblas_status rtc_staging_take(struct rtc_staging *staging, const struct rtc_device *device,
                                size_t bytes, void **memory);

/* Copies what a kernel has left there to the host, and waits. */
rtcblas_status rtc_staging_fetch(const struct rtc_stream *stream, void *host, const void *memory,
                                 size_t bytes);

void rtc_staging_give_back(struct rtc_staging *staging, const struct rtc_device *device,
                           void *memory);
void rtc_staging_release(struct rtc_staging *staging, const struct rtc_device *device);

#endif
