#include "compat/routine.h"

#include "compat/handle.h"

rocblas_status rtc_rocblas_run(rocblas_handle handle, rtc_function routine, const char *name,
                               const struct rtc_words *words)
{
    if (!handle)
        return rocblas_status_invalid_handle;
    if (handle->in_size_query)
        return rocblas_status_size_unchanged;
    if (handle->trace)
        rtc_trace_words(handle->trace, name, words);
    return rtc_finish(handle,
                      rtc_call_native(routine, handle->native, RTC_ROCBLAS_CONVENTIONS, words));
}

rocblas_status rtc_rocblas_routine(rocblas_handle handle, rtc_function routine, const char *name,
                                   const char *letters, ...)
{
    struct rtc_words words;
    RTC_READ_WORDS(&words);
    return rtc_rocblas_run(handle, routine, name, &words);
}
