#include "blas/map.h"
#include "blas/operands.h"
#include "blas/prepare.h"
#include "runners.h"

#include <stdlib.h>

enum {
    X,
    Y,
    PARAM
};

#define IDENTITY_FLAG (-2)

/* Several params in host memory go to the device together, and the call waits until they are used.
 */
static rtcblas_status launch_with_staged_params(const struct rtc_call *call, size_t each)
{
    const struct rtc_stream *stream = &call->handle->stream;
    const size_t batch = (size_t)call->arguments.batch_count;
    RTC_TRY(rtc_require_uncaptured(stream, "a batch of params in host pointer mode"));
    char *packed = calloc(batch, each);
    if (!packed)
        return rtc_out_of_memory();
    for (size_t item = 0; item < batch; item++)
        memcpy(packed + item * each, rtc_host_item(call, PARAM, (int64_t)item), each);

    void *staged = NULL;
    rtcblas_status status =
        rtc_staging_take(&call->handle->staging, stream->device, batch * each, &staged);
    if (status == rtcblas_status_success) {
        struct rtc_walk_args args = {.scalars[0].at = {(uintptr_t)staged, (rtc_i64)each}};
        status = RTC_DEVICE(stream, copy, staged, packed, batch * each, RTC_TO_DEVICE, stream->raw);
        if (status == rtcblas_status_success)
            status = rtc_map_launch(call, &args);
        const rtcblas_status waited = RTC_DEVICE(stream, synchronize, stream->raw);
        status = status ? status : waited;
        rtc_staging_give_back(&call->handle->staging, stream->device, staged);
    }
    free(packed);
    return status;
}

rtcblas_status rtc_rotm(struct rtc_call *call)
{
    const rtcblas_problem *arguments = &call->arguments;
    if (rtc_is_empty(call))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, PARAM, PARAM));
    const bool one_param = !arguments->pointer_arrays && arguments->operands[PARAM].stride == 0;
    if (one_param && rtc_host_scalar_is(call, PARAM, IDENTITY_FLAG))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, X, Y));
    RTC_TRY(rtc_prepare(call));

    const size_t param_bytes = RTC_PARAM_LENGTH * rtc_element_bytes(call, PARAM);
    struct rtc_walk_args args = {.by_value = rtc_host_mode(call),
                                 .indirect_scalars = arguments->pointer_arrays != 0};
    if (!args.by_value)
        args.scalars[0].at = rtc_pass_operand(call, PARAM, 1);
    else if (one_param || arguments->batch_count == 1)
        memcpy(&args.scalars[0], rtc_host_item(call, PARAM, 0), param_bytes);
    else
        return launch_with_staged_params(call, param_bytes);
    return rtc_map_launch(call, &args);
}
