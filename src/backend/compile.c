#include "backend/compile.h"

#include "base/lock.h"
#include "base/thread.h"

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

struct order {
    const struct rtc_compile_job *job;
    struct rtc_buffer *code;
};

static rtcblas_status carry_out(void *data)
{
    const struct order *order = data;
    return order->job->target->backend->compiler->compile(order->job, order->code);
}

/* The caller's stack may be a small thread's, or a coroutine's. */
static rtcblas_status run_compiler(const struct rtc_compile_job *job, struct rtc_buffer *code)
{
    struct order order = {job, code};
    if (!job->target->backend->compiler->in_process)
        return carry_out(&order);
    rtcblas_status status = rtcblas_status_success;
    const int error = rtc_call_on_deep_stack(carry_out, &order, &status);
    if (error)
        return rtc_fail(RTC_COMPILE_HINDERED, "cannot start a thread to compile %s: %s", job->name,
                        strerror(error));
    return status;
}

rtcblas_status rtc_compile(const struct rtc_compile_job *job, struct rtc_name id,
                           struct rtc_buffer *code, bool *hindered)
{
    const struct rejection *earlier = find_rejection(&id);
    if (earlier)
        return rtc_fail(rtcblas_status_compile_failed, "%s", earlier->reason);
    const rtcblas_status status = run_compiler(job, code);
    if (status == rtcblas_status_compile_failed)
        remember_rejection(&id);
    if (hindered)
        *hindered = status == RTC_COMPILE_HINDERED;
    return status == RTC_COMPILE_HINDERED ? rtcblas_status_compile_failed : status;
}
