/* Pinned memory through which a kernel hands a few results straight to the host, which is quicker
 * than a copy and a wait. kernels_src/args/reduce.h has the format. */
#ifndef RTC_HANDLE_MAILBOX_H
#define RTC_HANDLE_MAILBOX_H

#include "handle/stream.h"

#define RTC_MAILBOX_MOST_BYTES 512

/* Starts zeroed, and allocates on first use. */
struct rtc_mailbox {
    _Atomic uint64_t *words;
    void *mapped;   /* the address for the kernel */
    unsigned polls; /* results that have come without a wait for the stream, in a row */
};

/* Call this before the launch, and `collect` after it. */
rtcblas_status rtc_mailbox_empty(struct rtc_mailbox *mailbox, const struct rtc_device *device,
                                 size_t bytes);
rtcblas_status rtc_mailbox_collect(struct rtc_mailbox *mailbox, const struct rtc_stream *stream,
                                   void *result, size_t bytes);

void rtc_mailbox_release(struct rtc_mailbox *mailbox, const struct rtc_device *device);

#endif
