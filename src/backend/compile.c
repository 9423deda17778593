#include "backend/compile.h"

#include "base/lock.h"

#include <stdlib.h>
#include <string.h>

/* Constant once it is listed, and never freed. */
struct rejection {
    const struct rejection *next;
    struct rtc_name id;
    char reason[];
};

static const struct rejection *rejections;

static const struct rejection *find_rejection(const struct rtc_name *id)
{
    rtc_lock();
    const struct rejection *found = rejections;
    rtc_unlock();
    while (found && strcmp(found->id.text, id->text) != 0)
        found = found->next;
    return found;
}

static void remember_rejection(const struct rtc_name *id)
{
    const size_t bytes = strlen(rtcblas_last_error()) + 1;
    struct rejection *fresh = malloc(sizeof *fresh + bytes);
    if (!fresh)
        return;
    fresh->id = *id;
    memcpy(fresh->reason, rtcblas_last_error(), bytes);
    rtc_lock();
    fresh->next = rejections;
    rejections = fresh;
    rtc_unlock();
}

rtcblas_status rtc_compile(const struct rtc_compile_job *job, struct rtc_name id,
                           struct rtc_buffer *code, bool *hindered)
{
    const struct rejection *earlier = find_rejection(&id);
    if (earlier)
        return rtc_fail(rtcblas_status_compile_failed, "%s", earlier->reason);
    const rtcblas_status status = job->target->backend->compiler->compile(job, code);
    if (status == rtcblas_status_compile_failed)
        remember_rejection(&id);
    if (hindered)
        *hindered = status == RTC_COMPILE_HINDERED;
    return status == RTC_COMPILE_HINDERED ? rtcblas_status_compile_failed : status;
}
