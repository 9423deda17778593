/* Scratch for reductions outside graphs. Those on different streams may overlap, so each stream
 * needs a slot to itself for as long as it has work in flight.
 *
 * A stream may be destroyed at any time, so it cannot be asked whether it has finished. The first
 * few streams therefore keep their slots for good. In the others, each kernel posts a receipt to
 * the host when it is done with the scratch, and a slot with none outstanding can change hands. If
 * all are busy, streams take turns in the last slot by means of an event. */
#ifndef RTC_HANDLE_SLOTS_H
#define RTC_HANDLE_SLOTS_H

#include "handle/stream.h"

#define RTC_SLOT_BYTES ((size_t)53248)
#define RTC_SLOT_COUNT 8

/* Starts zeroed, and allocates on first use. */
struct rtc_slots {
    struct rtc_slot {
        uint64_t stream_id, launches;
        bool claimed, zeroed;
    } all[RTC_SLOT_COUNT];
    struct rtc_slot *current; /* the stream's, if known; clear it when the stream changes */
    char *memory;
    _Atomic uint64_t *receipts; /* pinned, one per slot: the last launch that has finished */
    uint64_t *receipts_mapped;
    void *turn; /* the last slot's event */
};

struct rtc_lease {
    char *memory;  /* RTC_SLOT_BYTES, of which the first `zeroed` are zero, and must be left so */
    void *receipt; /* if not null, where the kernel must post `serial` */
    uint64_t serial;
    bool shared;
};

/* Scratch for one launch on the stream. Call `end` after the launch. */
rtcblas_status rtc_slots_begin(struct rtc_slots *slots, const struct rtc_stream *stream,
                               size_t zeroed, struct rtc_lease *lease);

static inline rtcblas_status rtc_slots_end(struct rtc_slots *slots, const struct rtc_stream *stream,
                                           const struct rtc_lease *lease)
{
    return lease->shared ? RTC_DEVICE(stream, record, &slots->turn, stream->raw)
                         : rtcblas_status_success;
}

void rtc_slots_release(struct rtc_slots *slots, const struct rtc_device *device);

#endif
