#include "blas/prepare.h"

#include "blas/checks.h"
#include "blas/extents.h"
#include "blas/numerics.h"
#include "blas/overlap.h"

rtcblas_status rtc_pick_kernel(struct rtc_call *call)
{
    struct rtc_loader *loader = &call->handle->loader;
    const rtcblas_operand *x = &call->arguments.operands[rtc_routine_of(call)->first_vector];
    struct rtc_variant variant = rtc_variant_make(call->routine, call->type, x[0].inc, x[1].inc);
    if (call->kernel) {
        const struct rtc_variant given = rtc_variant_of(&call->kernel->key);
        if (given.incx == RTCBLAS_INC_ANY || rtc_variant_equal(&given, &variant))
            return rtcblas_status_success;
        return rtc_fail(rtcblas_status_invalid_value, "these increments need the kernel %s",
                        rtc_variant_name(&variant).text);
    }
    if (!rtc_variant_is_listed(&variant)) {
        call->kernel = rtc_loader_find(loader, rtc_key_of(&variant));
        if (call->kernel)
            return rtcblas_status_success;
        variant.incx = variant.incy = RTCBLAS_INC_ANY;
    }
    return rtc_kernel_get(loader, &variant, &call->kernel);
}

rtcblas_status rtc_prepare(struct rtc_call *call)
{
    RTC_TRY(rtc_resolve_type(call));
    if (!call->is_plain) {
        RTC_TRY(rtc_check_extents(call));
        RTC_TRY(rtc_check_overlap(call));
    }
    RTC_TRY(rtc_pick_kernel(call));
    return rtc_check_numerics(call, RTC_INPUTS);
}
