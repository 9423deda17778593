/* The public dispatcher. */
#include "blas/call.h"

rtcblas_status rtcblas_kernel_get(rtcblas_handle handle, const rtcblas_kernel_desc *desc,
                                  rtcblas_kernel *kernel)
{
    struct rtc_variant variant;
    RTC_REQUIRE_HANDLE(handle);
    RTC_REQUIRE(desc);
    RTC_TRY(rtc_variant_from_desc(desc, &variant));
    rtcblas_kernel found = rtc_dispatcher_find(&handle->dispatcher, &variant);
    if (!found)
        RTC_TRY(rtc_dispatcher_load(&handle->dispatcher, &variant, &found));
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
    if (kernel->owner != handle->dispatcher.modules)
        return rtc_fail(rtcblas_status_invalid_value, "the kernel %s belongs to another device",
                        kernel->name.text);
    const struct rtc_type_info *type = &rtc_types[kernel->variant.type];
    const bool gives_real = kernel->variant.routine == rtcblas_routine_nrm2;
    const rtcblas_datatype result_type = gives_real ? type->real : type->data;
    struct rtc_call call = {
        .handle = handle,
        .name = kernel->name.text,
        .routine = kernel->variant.routine,
        .x_type = type->data,
        .y_type = type->data,
        .scalar_type = gives_real ? type->real : type->scalar,
        .execution_type = rtc_execution_type(kernel->variant.type, result_type),
        .arguments = *arguments,
        .kernel = kernel,
    };
    return rtc_run(&call);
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
