#include "handle/mailbox.h"

#include "kernels_src/args/reduce.h"

#include <stdatomic.h>
#include <string.h>

#define WORDS (RTC_MAILBOX_MOST_BYTES / sizeof(uint32_t))

/* A wait longer than this gains little from spinning, and the runtime knows whether the application
 * would rather sleep, and whether the kernel has faulted. */
#define SPIN_SECONDS 100e-6
#define SPINS_PER_CLOCK_READ 256

/* HIP frees a stream's finished launches only when someone waits for the stream. */
#define MOST_POLLS_IN_A_ROW 255

rtcblas_status rtc_mailbox_empty(struct rtc_mailbox *mailbox, const struct rtc_device *device,
                                 size_t bytes)
{
    if (!mailbox->words) {
        void *host = NULL;
        RTC_TRY(device->ops->allocate_pinned(device, WORDS * sizeof *mailbox->words, &host,
                                             &mailbox->mapped));
        mailbox->words = host;
    }
    for (size_t i = 0; i * sizeof(uint32_t) < bytes; i++)
        atomic_store_explicit(&mailbox->words[i], 0, memory_order_release);
    return rtcblas_status_success;
}

static bool has_arrived(const struct rtc_mailbox *mailbox, size_t bytes, uint32_t value[WORDS])
{
    for (size_t i = 0; i * sizeof *value < bytes; i++) {
        const uint64_t word = atomic_load_explicit(&mailbox->words[i], memory_order_acquire);
        if (!(word & RTC_MAILBOX_FULL))
            return false;
        value[i] = (uint32_t)word;
    }
    return true;
}

static bool arrives_soon(const struct rtc_mailbox *mailbox, size_t bytes, uint32_t value[WORDS])
{
    for (const double start = rtc_seconds(); rtc_seconds() - start < SPIN_SECONDS;)
        for (int spin = 0; spin < SPINS_PER_CLOCK_READ; spin++)
            if (has_arrived(mailbox, bytes, value))
                return true;
    return false;
}

rtcblas_status rtc_mailbox_collect(struct rtc_mailbox *mailbox, const struct rtc_stream *stream,
                                   void *result, size_t bytes)
{
    uint32_t value[WORDS];
    if (mailbox->polls++ == MOST_POLLS_IN_A_ROW || !arrives_soon(mailbox, bytes, value)) {
        mailbox->polls = 0;
        RTC_TRY(RTC_DEVICE(stream, synchronize, stream->raw));
        if (!has_arrived(mailbox, bytes, value))
            return rtc_fail(rtcblas_status_internal_error, "the kernel finished without a result");
    }
    memcpy(result, value, bytes);
    return rtcblas_status_success;
}

void rtc_mailbox_release(struct rtc_mailbox *mailbox, const struct rtc_device *device)
{
    if (mailbox->words)
        (void)device->ops->release_pinned(device, (void *)mailbox->words);
}
