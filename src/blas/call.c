/* What all routines share: the trace, the choice of kernel and the wording of errors. */
#include "blas/call.h"

#include "base/fp_state.h"

#include <inttypes.h>

static const struct routine {
    rtcblas_status (*run)(struct rtc_call *call);
    const char *operands[5];
    const char *increments[5]; /* the name of each operand's `inc`, if it has one */
} routines[RTC_ROUTINE_COUNT] = {
    [rtcblas_routine_nrm2] = {rtc_nrm2, {"x", "result"}, {"incx"}},
    [rtcblas_routine_rot] = {rtc_rot, {"x", "y", "c", "s"}, {"incx", "incy"}},
    [rtcblas_routine_rotg] = {rtc_givens, {"a", "b", "c", "s"}, {NULL}},
    [rtcblas_routine_rotm] = {rtc_rotm, {"x", "y", "param"}, {"incx", "incy"}},
    [rtcblas_routine_rotmg] = {rtc_givens, {"d1", "d2", "x1", "y1", "param"}, {NULL}},
    [rtcblas_routine_her2] = {rtc_rank2, {"alpha", "x", "y", "A"}, {NULL, "incx", "incy", "lda"}},
    [rtcblas_routine_syr2] = {rtc_rank2, {"alpha", "x", "y", "A"}, {NULL, "incx", "incy", "lda"}},
};

const char *rtc_operand_name(rtcblas_routine routine, size_t operand)
{
    return routines[routine].operands[operand];
}

rtcblas_status rtc_fail_null(const struct rtc_call *call, size_t operand)
{
    return rtc_fail(rtcblas_status_invalid_pointer, "%s is null",
                    rtc_operand_name(call->routine, operand));
}

rtcblas_status rtc_fail_types(const struct rtc_call *call)
{
    return rtc_fail(rtcblas_status_not_implemented,
                    "this combination of datatypes is not supported: data %d and %d, scalars or "
                    "result %d, execution %d",
                    (int)call->x_type, (int)call->y_type, (int)call->scalar_type,
                    (int)call->execution_type);
}

__attribute__((cold)) static void trace(const struct rtc_call *call)
{
    const struct routine *routine = &routines[call->routine];
    const rtcblas_arguments *arguments = &call->arguments;
    const enum rtc_increments kind = rtc_routines[call->routine].increments;
    struct rtc_buffer line = {0};
    rtc_buffer_printf(&line, "%s", call->name);
    if (kind == RTC_BESIDE_MATRIX)
        rtc_buffer_printf(&line, " uplo=%d", (int)arguments->uplo);
    if (kind != RTC_NO_VECTORS)
        rtc_buffer_printf(&line, " n=%" PRId64, arguments->n);
    for (size_t i = 0; i < RTC_COUNT(routine->operands) && routine->operands[i]; i++) {
        const rtcblas_operand *operand = &arguments->operands[i];
        rtc_buffer_printf(&line, " %s=%p", routine->operands[i], operand->data);
        if (routine->increments[i])
            rtc_buffer_printf(&line, " %s=%" PRId64, routine->increments[i], operand->inc);
        if (operand->stride)
            rtc_buffer_printf(&line, " stride_%s=%" PRId64, routine->operands[i], operand->stride);
    }
    rtc_log(&call->handle->dispatcher.settings.log, rtcblas_log_calls,
            "%s batch_count=%" PRId64 " datatype=%d pointer_mode=%s stream=%p",
            rtc_buffer_text(&line), arguments->batch_count, (int)call->x_type,
            rtc_host_mode(call) ? "host" : "device", call->handle->stream);
    rtc_buffer_free(&line);
}

rtcblas_status rtc_run(struct rtc_call *call)
{
    if (!call->handle)
        return rtc_fail(rtcblas_status_invalid_handle, "%s: the handle is null", call->name);
    const rtc_fp_state callers = rtc_fp_enter();
    if (call->handle->dispatcher.settings.log.topics & rtcblas_log_calls)
        trace(call);
    const rtcblas_status status = routines[call->routine].run(call);
    if (status != rtcblas_status_success)
        rtc_set_error("%s: %s", call->name, rtcblas_last_error());
    rtc_fp_leave(callers);
    return status;
}

rtcblas_status rtc_pick_kernel(struct rtc_call *call, enum rtc_type type, int64_t incx,
                               int64_t incy)
{
    struct rtc_dispatcher *dispatcher = &call->handle->dispatcher;
    struct rtc_variant variant = rtc_variant_make(call->routine, type, incx, incy);
    if (call->kernel) {
        if (call->kernel->variant.incx == RTCBLAS_INC_ANY ||
            rtc_variant_equal(&call->kernel->variant, &variant))
            return rtcblas_status_success;
        return rtc_fail(rtcblas_status_invalid_value, "these increments need the kernel %s",
                        rtc_variant_name(&variant).text);
    }
    call->kernel = rtc_dispatcher_find(dispatcher, &variant);
    if (!call->kernel && !rtc_variant_is_listed(&variant)) {
        variant.incx = variant.incy = RTCBLAS_INC_ANY;
        call->kernel = rtc_dispatcher_find(dispatcher, &variant);
    }
    return call->kernel ? rtcblas_status_success
                        : rtc_dispatcher_load(dispatcher, &variant, &call->kernel);
}
