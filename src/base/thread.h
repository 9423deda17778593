/* The library's own threads. None outlives the call that starts it. */
#ifndef RTC_BASE_THREAD_H
#define RTC_BASE_THREAD_H

#include "base/error.h"

#include <pthread.h>

/* Like pthread_create, but the application's signals are not for the thread. */
int rtc_thread_start(pthread_t *thread, const pthread_attr_t *attributes, void *(*work)(void *),
                     void *data);

/* Calls `work` on a thread with a stack that is deep enough for a compiler, and waits. *status and
 * a failure's reason come back. Returns 0, or an errno value if there can be no such thread. */
int rtc_call_on_deep_stack(rtcblas_status (*work)(void *), void *data, rtcblas_status *status);

#endif
