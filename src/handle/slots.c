#include "handle/slots.h"

#include <stdatomic.h>
#include <string.h>

#define LASTING 2 /* slots whose kernels are spared the receipt */
#define SHARED (RTC_SLOT_COUNT - 1)

static bool is_free(const struct rtc_slots *slots, size_t index)
{
    const struct rtc_slot *slot = &slots->all[index];
    return !slot->claimed ||
           (index >= LASTING &&
            atomic_load_explicit(&slots->receipts[index], memory_order_acquire) == slot->launches);
}

static size_t choose(const struct rtc_slots *slots, uint64_t stream_id)
{
    if (stream_id == RTC_STREAM_UNKNOWN)
        return SHARED;
    for (size_t index = 0; index < SHARED; index++)
        if (slots->all[index].claimed && slots->all[index].stream_id == stream_id)
            return index;
    size_t index = 0;
    while (index < SHARED && !is_free(slots, index))
        index++;
    return index;
}

static rtcblas_status claim(struct rtc_slots *slots, const struct rtc_stream *stream,
                            struct rtc_slot **slot)
{
    uint64_t id = 0;
    void *memory = NULL, *mapped = NULL;
    RTC_TRY(RTC_DEVICE(stream, stream_id, stream->raw, &id));
    if (!slots->memory) {
        RTC_TRY(RTC_DEVICE(stream, allocate, RTC_SLOT_COUNT * RTC_SLOT_BYTES, &memory));
        slots->memory = memory;
    }
    const size_t index = choose(slots, id), bytes = RTC_SLOT_COUNT * sizeof(uint64_t);
    if (index >= LASTING && index != SHARED && !slots->receipts) {
        RTC_TRY(RTC_DEVICE(stream, allocate_pinned, bytes, &memory, &mapped));
        slots->receipts = memset(memory, 0, bytes);
        slots->receipts_mapped = mapped;
    }
    *slot = &slots->all[index];
    (*slot)->claimed = true;
    (*slot)->stream_id = id;
    slots->current = index == SHARED ? NULL : *slot; /* next time another may be free */
    return rtcblas_status_success;
}

rtcblas_status rtc_slots_begin(struct rtc_slots *slots, const struct rtc_stream *stream,
                               size_t zeroed, struct rtc_lease *lease)
{
    struct rtc_slot *slot = slots->current;
    if (!slot)
        RTC_TRY(claim(slots, stream, &slot));
    const size_t index = (size_t)(slot - slots->all);
    *lease = (struct rtc_lease){
        .memory = slots->memory + index * RTC_SLOT_BYTES,
        .receipt = index >= LASTING && index != SHARED ? &slots->receipts_mapped[index] : NULL,
        .serial = ++slot->launches,
        .shared = index == SHARED,
    };
    if (lease->shared && slots->turn)
        RTC_TRY(RTC_DEVICE(stream, await, slots->turn, stream->raw));
    if (!slot->zeroed)
        RTC_TRY(RTC_DEVICE(stream, fill, lease->memory, 0, zeroed, stream->raw));
    slot->zeroed = true;
    return rtcblas_status_success;
}

/* Freeing device memory waits for work in flight, in both runtimes. */
void rtc_slots_release(struct rtc_slots *slots, const struct rtc_device *device)
{
    if (slots->memory)
        (void)device->ops->release(device, slots->memory);
    if (slots->receipts)
        (void)device->ops->release_pinned(device, (void *)slots->receipts);
    if (slots->turn)
        (void)device->ops->release_event(device, slots->turn);
}
