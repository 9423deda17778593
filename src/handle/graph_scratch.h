/* Scratch for calls that are being captured. A graph may be replayed at any time and on any stream,
 * so each call gets memory that is never handed out again. */
#ifndef RTC_HANDLE_GRAPH_SCRATCH_H
#define RTC_HANDLE_GRAPH_SCRATCH_H

#include "backend/backend.h"

#define RTC_GRAPH_ALIGNMENT ((size_t)256)

/* Starts zeroed. */
struct rtc_graph_scratch {
    char *rest; /* of the caller's workspace, or else of the newest arena */
    size_t rest_bytes;
    bool in_workspace;        /* which may hold anything, whereas an arena starts as zeros */
    struct rtc_buffer arenas; /* their addresses */
};

/* With a null workspace, scratch comes from arenas again. */
void rtc_graph_scratch_use(struct rtc_graph_scratch *scratch, void *workspace, size_t bytes);

rtcblas_status rtc_graph_scratch_take(struct rtc_graph_scratch *scratch,
                                      const struct rtc_device *device, size_t bytes, char **memory);

void rtc_graph_scratch_release(struct rtc_graph_scratch *scratch, const struct rtc_device *device);

#endif
