/* Scratch that grows with the problem, for calls outside graphs. The first two streams that need
 * some keep an area each. All others take turns in a third, by means of an event. */
#ifndef RTC_HANDLE_AREAS_H
#define RTC_HANDLE_AREAS_H

#include "handle/stream.h"

#define RTC_AREA_COUNT 3

/* Starts zeroed, and allocates on first use. */
struct rtc_areas {
    struct rtc_area {
        struct rtc_piece {
            char *memory;
            size_t bytes;
        } counters, data; /* the counters are zero between launches */
        uint64_t stream_id;
        bool claimed;
    } all[RTC_AREA_COUNT];
    struct rtc_area *current; /* the stream's, if known; clear it when the stream changes */
    /* Every allocation. Freeing one that is outgrown would wait for the whole device. */
    struct rtc_buffer owned;
    void *turn; /* the last area's event */
};

/* Makes `current` the stream's area, with at least these sizes. Call `end` after the launches. */
rtcblas_status rtc_areas_begin(struct rtc_areas *areas, const struct rtc_stream *stream,
                               size_t counter_bytes, size_t data_bytes);
rtcblas_status rtc_areas_end(struct rtc_areas *areas, const struct rtc_stream *stream);

void rtc_areas_release(struct rtc_areas *areas, const struct rtc_device *device);

#endif
