/* The little memory that a handle keeps, all of it allocated on first use. */
#ifndef RTC_BLAS_SCRATCH_H
#define RTC_BLAS_SCRATCH_H

#include "base/buffer.h"

/* The most blocks that one reduction may spread over. At least two share each ticket. */
#define RTC_MOST_PARTS 2048
#define RTC_SCRATCH_SLOTS 8

/* Reductions on different streams may overlap, so each stream gets a slot of its own. Streams
 * beyond the number of slots share the last one, taking turns by means of an event. */
struct rtc_slot {
    uint64_t stream_id;
    bool claimed, zeroed;
};

struct rtc_scratch {
    struct rtc_slot *current; /* the stream's, if known */
    struct rtc_slot slots[RTC_SCRATCH_SLOTS];
    char *slot_memory;
    void *shared_slot_event;

    char *for_graphs; /* what is left of the workspace, or of the newest arena */
    size_t for_graphs_bytes;
    bool has_workspace;
    struct rtc_buffer arenas; /* their addresses */

    void *staging;
    _Atomic uint64_t *mailbox; /* pinned */
    void *mailbox_mapped;
};

struct rtc_reduction {
    void *tickets, *partials;
    bool shared;
};

/* Memory for one launch on the handle's stream, with zeroed tickets. Call `end` after the launch.
 */
rtcblas_status rtc_reduction_begin(rtcblas_handle handle, size_t items, size_t parts,
                                   struct rtc_reduction *reduction);
rtcblas_status rtc_reduction_end(rtcblas_handle handle, const struct rtc_reduction *reduction);

/* Device memory for a call that waits for the stream before it gives the memory back. */
rtcblas_status rtc_staging_take(rtcblas_handle handle, size_t bytes, void **memory);
void rtc_staging_give_back(rtcblas_handle handle, void *memory);

/* Empties the word through which a kernel hands a result to the host, and later waits for it. */
rtcblas_status rtc_mailbox_open(rtcblas_handle handle, void **mapped);
rtcblas_status rtc_mailbox_await(rtcblas_handle handle, uint64_t *value);

void rtc_scratch_release(rtcblas_handle handle);

#endif
