/* The public dispatcher. */
#include "runners.h"

rtcblas_status rtcblas_kernel_list(size_t index, rtcblas_kernel_desc *desc)
{
    struct rtc_variant variant;
    RTC_REQUIRE(desc);
    if (!rtc_variant_at(index, &variant))
        return rtc_fail(rtcblas_status_invalid_value, "there is no kernel number %zu", index);
    const rtcblas_datatype *datatype = rtc_types[variant.type].datatype;
    *desc = (rtcblas_kernel_desc){variant.routine, datatype[RTC_ROLE_DATA],
                                  datatype[RTC_ROLE_SCALAR], variant.incx, variant.incy};
    return rtcblas_status_success;
}

rtcblas_status rtcblas_kernel_get(rtcblas_handle handle, const rtcblas_kernel_desc *desc,
                                  rtcblas_kernel *kernel)
{
    struct rtc_variant variant;
    RTC_REQUIRE_HANDLE(handle);
    RTC_REQUIRE(desc);
    RTC_TRY(rtc_variant_from_desc(desc, &variant));
    rtcblas_kernel found = NULL;
    RTC_TRY(rtc_kernel_get(&handle->dispatcher, &variant, &found));
    if (kernel)
        *kernel = found;
    return rtcblas_status_success;
}

const char *rtcblas_kernel_name(rtcblas_kernel kernel)
{
    return kernel ? kernel->name.text : "";
}

rtcblas_status rtcblas_kernel_launch(rtcblas_handle handle, rtcblas_kernel kernel,
                                     const rtcblas_arguments *arguments)
{
    RTC_REQUIRE_HANDLE(handle);
    RTC_REQUIRE(kernel);
    RTC_REQUIRE(arguments);
    RTC_TRY(rtc_dispatcher_attach(&handle->dispatcher));
    if (kernel->owner != handle->dispatcher.modules)
        return rtc_fail(rtcblas_status_invalid_value, "the kernel %s belongs to another device",
                        kernel->name.text);
    const struct rtc_variant variant = rtc_variant_of(&kernel->key);
    if (!rtc_runners[variant.routine])
        return rtc_fail(rtcblas_status_not_implemented, "only rtcblas_%s launches the kernel %s",
                        rtc_routines[variant.routine].name, kernel->name.text);
    struct rtc_call call = {.handle = handle,
                            .name = kernel->name.text,
                            .routine = variant.routine,
                            .type = variant.type,
                            .arguments = *arguments,
                            .kernel = kernel};
    return rtc_run(rtc_runners[variant.routine], &call);
}

rtcblas_status rtcblas_unload_kernels(rtcblas_handle handle)
{
    RTC_TRY(rtcblas_synchronize(handle));
    return rtc_dispatcher_unload_all(&handle->dispatcher);
}

rtcblas_status rtcblas_get_counters(rtcblas_handle handle, rtcblas_counters *counters)
{
    RTC_REQUIRE_HANDLE(handle);
    RTC_REQUIRE(counters);
    *counters = handle->dispatcher.counters;
    return rtcblas_status_success;
}
