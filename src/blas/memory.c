/* The memory helpers, and waiting. */
#include "blas/handle.h"

rtcblas_status rtc_require_uncaptured(rtcblas_handle handle, const char *what)
{
    bool capturing = false;
    RTC_TRY(RTC_DEVICE(handle, is_capturing, handle->stream, &capturing));
    if (capturing)
        return rtc_fail(rtcblas_status_not_capturable,
                        "%s has to wait for the stream, which is being captured", what);
    return rtcblas_status_success;
}

rtcblas_status rtcblas_synchronize(rtcblas_handle handle)
{
    RTC_REQUIRE_HANDLE(handle);
    RTC_TRY(rtc_require_uncaptured(handle, __func__));
    return RTC_DEVICE(handle, synchronize, handle->stream);
}

rtcblas_status rtcblas_malloc(rtcblas_handle handle, void **device, size_t bytes)
{
    void *memory = NULL;
    RTC_REQUIRE_HANDLE(handle);
    RTC_REQUIRE(device);
    if (bytes > 0)
        RTC_TRY(RTC_DEVICE(handle, allocate, bytes, &memory));
    *device = memory;
    return rtcblas_status_success;
}

rtcblas_status rtcblas_free(rtcblas_handle handle, void *device)
{
    RTC_REQUIRE_HANDLE(handle);
    return device ? RTC_DEVICE(handle, release, device) : rtcblas_status_success;
}

static rtcblas_status transfer(rtcblas_handle handle, void *to, const void *from, size_t bytes,
                               enum rtc_direction direction, const char *name)
{
    if (!handle)
        return rtc_fail(rtcblas_status_invalid_handle, "%s: the handle is null", name);
    if (bytes == 0)
        return rtcblas_status_success;
    if (!to || !from)
        return rtc_fail(rtcblas_status_invalid_pointer, "%s: the %s is null", name,
                        to ? "source" : "destination");
    RTC_TRY(rtc_require_uncaptured(handle, name));
    RTC_TRY(RTC_DEVICE(handle, copy, to, from, bytes, direction, handle->stream));
    return RTC_DEVICE(handle, synchronize, handle->stream);
}

rtcblas_status rtcblas_upload(rtcblas_handle handle, void *device, const void *host, size_t bytes)
{
    return transfer(handle, device, host, bytes, RTC_TO_DEVICE, __func__);
}

rtcblas_status rtcblas_download(rtcblas_handle handle, void *host, const void *device, size_t bytes)
{
    return transfer(handle, host, device, bytes, RTC_TO_HOST, __func__);
}
