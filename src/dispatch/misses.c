#include "dispatch/misses.h"

#include "base/log.h"
#include "jit/memory.h"

#include <stdlib.h>
#include <string.h>

/* Far longer than a search of the caches, and shorter than it takes anyone to fill them. */
#define FAILURE_HOLDS_SECONDS 0.01

struct rtc_miss {
    struct rtc_miss *next;
    rtcblas_kernel wanted, substitute;
    rtcblas_status status;
    char *reason;
    double noted_at;
    unsigned imports;
};

void rtc_misses_note(struct rtc_miss **misses, rtcblas_kernel wanted, rtcblas_kernel substitute,
                     rtcblas_status status)
{
    while (*misses && (*misses)->wanted != wanted)
        misses = &(*misses)->next;
    if (!*misses && (*misses = calloc(1, sizeof **misses)) == NULL)
        return;
    free((*misses)->reason);
    **misses = (struct rtc_miss){.next = (*misses)->next,
                                 .wanted = wanted,
                                 .substitute = substitute,
                                 .status = substitute ? rtcblas_status_success : status,
                                 .reason = substitute ? NULL : strdup(rtcblas_last_error()),
                                 .noted_at = rtc_seconds(),
                                 .imports = rtc_memory_imports};
}

bool rtc_misses_recall(const struct rtc_miss *misses, rtcblas_kernel wanted,
                       rtcblas_kernel *substitute, rtcblas_status *status)
{
    while (misses && misses->wanted != wanted)
        misses = misses->next;
    if (misses && misses->substitute)
        *substitute = misses->substitute;
    else if (misses && misses->reason && misses->imports == rtc_memory_imports &&
             rtc_seconds() - misses->noted_at < FAILURE_HOLDS_SECONDS)
        rtc_set_error("%s", misses->reason);
    else
        return false;
    *status = misses->status;
    return true;
}

void rtc_misses_clear(struct rtc_miss **misses)
{
    for (struct rtc_miss *miss; (miss = *misses) != NULL; free(miss)) {
        *misses = miss->next;
        free(miss->reason);
    }
}
