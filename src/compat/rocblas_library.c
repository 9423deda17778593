/* The rocBLAS-named calls about the library as a whole. */
#include "compat/spares.h"
#include "compat/status.h"

#include <rtcblas/handle.h>
#include <rtcblas/layering.h>

#include <string.h>

#define TEXT(number) #number
#define DOTTED(major, minor, patch) TEXT(major) "." TEXT(minor) "." TEXT(patch)

static const char version[] = DOTTED(ROCBLAS_VERSION_MAJOR, ROCBLAS_VERSION_MINOR,
                                     ROCBLAS_VERSION_PATCH) ".rtcblas-" RTC_VERSION;

rocblas_status rocblas_get_version_string(char *buf, size_t len)
{
    if (!buf)
        return rocblas_status_invalid_pointer;
    if (len < sizeof version)
        return rocblas_status_invalid_size;
    memcpy(buf, version, sizeof version);
    return rocblas_status_success;
}

rocblas_status rocblas_get_version_string_size(size_t *len)
{
    if (!len)
        return rocblas_status_invalid_pointer;
    *len = sizeof version;
    return rocblas_status_success;
}

/* A failure here comes back from the first rocblas_create_handle. */
void rocblas_initialize(void)
{
    rtcblas_handle native = NULL;
    if (rtcblas_create(&native) == rtcblas_status_success)
        (void)rtcblas_destroy(native);
}

rocblas_pointer_mode rocblas_pointer_to_mode(void *ptr)
{
    rtcblas_pointer_mode mode = rtcblas_pointer_mode_host;
    rtcblas_handle native = NULL;
    if (rtc_spare_take(&native) == rtcblas_status_success) {
        (void)rtcblas_pointer_to_mode(native, ptr, &mode);
        rtc_spare_give_back(native);
    }
    return (rocblas_pointer_mode)mode;
}

const char *rocblas_status_to_string(rocblas_status status)
{
    switch (status) {
        RTC_NAME_CASE(rocblas_status_success);
        RTC_NAME_CASE(rocblas_status_invalid_handle);
        RTC_NAME_CASE(rocblas_status_not_implemented);
        RTC_NAME_CASE(rocblas_status_invalid_pointer);
        RTC_NAME_CASE(rocblas_status_invalid_size);
        RTC_NAME_CASE(rocblas_status_memory_error);
        RTC_NAME_CASE(rocblas_status_internal_error);
        RTC_NAME_CASE(rocblas_status_perf_degraded);
        RTC_NAME_CASE(rocblas_status_size_query_mismatch);
        RTC_NAME_CASE(rocblas_status_size_increased);
        RTC_NAME_CASE(rocblas_status_size_unchanged);
        RTC_NAME_CASE(rocblas_status_invalid_value);
        RTC_NAME_CASE(rocblas_status_continue);
        RTC_NAME_CASE(rocblas_status_check_numerics_fail);
        RTC_NAME_CASE(rocblas_status_excluded_from_build);
        RTC_NAME_CASE(rocblas_status_arch_mismatch);
    }
    return "<undefined rocblas_status value>";
}
