/* Running a back end's compiler inside somebody else's program. */
#ifndef RTC_BACKEND_COMPILE_H
#define RTC_BACKEND_COMPILE_H

#include "backend/backend.h"

/* Appends the job's code. `id` stands for everything that decides the outcome: the text, options,
 * target and compiler. Once the compiler has rejected an id, the process repeats that failure
 * without running it again. A failure that the next attempt may not meet, such as a full disk or a
 * signal, is not remembered, and sets *hindered if that is not null. */
rtcblas_status rtc_compile(const struct rtc_compile_job *job, struct rtc_name id,
                           struct rtc_buffer *code, bool *hindered);

#endif
