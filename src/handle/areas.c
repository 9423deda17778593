#include "handle/areas.h"

#define SHARED (RTC_AREA_COUNT - 1)
#define LEAST_BYTES ((size_t)16 << 10)

static rtcblas_status claim(struct rtc_areas *areas, const struct rtc_stream *stream)
{
    uint64_t id = 0;
    RTC_TRY(RTC_DEVICE(stream, stream_id, stream->raw, &id));
    size_t index = id == RTC_STREAM_UNKNOWN ? SHARED : 0;
    while (index < SHARED && areas->all[index].claimed && areas->all[index].stream_id != id)
        index++;
    areas->current = &areas->all[index];
    areas->current->claimed = true;
    areas->current->stream_id = id;
    return rtcblas_status_success;
}

/* A piece at least doubles, so all that it has outgrown adds up to less than itself. */
static rtcblas_status grow(struct rtc_areas *areas, const struct rtc_stream *stream,
                           struct rtc_piece *piece, size_t bytes, bool zeroed)
{
    if (bytes <= piece->bytes)
        return rtcblas_status_success;
    const size_t least = piece->bytes ? 2 * piece->bytes : LEAST_BYTES;
    void *memory = NULL;
    bytes = bytes > least ? bytes : least;
    RTC_TRY(zeroed ? RTC_DEVICE(stream, allocate_zeroed, bytes, &memory)
                   : RTC_DEVICE(stream, allocate, bytes, &memory));
    rtc_buffer_append(&areas->owned, &memory, sizeof memory);
    if (areas->owned.failed) {
        (void)RTC_DEVICE(stream, release, memory);
        return rtc_out_of_memory();
    }
    *piece = (struct rtc_piece){memory, bytes};
    return rtcblas_status_success;
}

rtcblas_status rtc_areas_begin(struct rtc_areas *areas, const struct rtc_stream *stream,
                               size_t counter_bytes, size_t data_bytes)
{
    if (!areas->current)
        RTC_TRY(claim(areas, stream));
    struct rtc_area *area = areas->current;
    RTC_TRY(grow(areas, stream, &area->counters, counter_bytes, true));
    RTC_TRY(grow(areas, stream, &area->data, data_bytes, false));
    return area == &areas->all[SHARED] && areas->turn
               ? RTC_DEVICE(stream, await, areas->turn, stream->raw)
               : rtcblas_status_success;
}

rtcblas_status rtc_areas_end(struct rtc_areas *areas, const struct rtc_stream *stream)
{
    return areas->current == &areas->all[SHARED]
               ? RTC_DEVICE(stream, record, &areas->turn, stream->raw)
               : rtcblas_status_success;
}

void rtc_areas_release(struct rtc_areas *areas, const struct rtc_device *device)
{
    void *const *owned = (void *const *)areas->owned.data;
    for (size_t i = 0; i < areas->owned.size / sizeof *owned; i++)
        (void)device->ops->release(device, owned[i]);
    rtc_buffer_free(&areas->owned);
    if (areas->turn)
        (void)device->ops->release_event(device, areas->turn);
}
