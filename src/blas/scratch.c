#include "blas/scratch.h"

#include "blas/fill.h"

static size_t padded(size_t bytes)
{
    return (bytes + RTC_GRAPH_ALIGNMENT - 1) & ~(RTC_GRAPH_ALIGNMENT - 1);
}

size_t rtc_scratch_workspace_bytes(const struct rtc_scratch *scratch)
{
    const size_t bytes = padded(scratch->counter_bytes) + scratch->data_bytes;
    return bytes ? bytes + RTC_GRAPH_ALIGNMENT : 0;
}

/* Kernels leave their counters at zero, so only memory that may hold anything costs a launch. */
rtcblas_status rtc_scratch_take_for_graph(rtcblas_handle handle, rtcblas_kernel kernel,
                                          struct rtc_scratch *scratch)
{
    const size_t counter_bytes = padded(scratch->counter_bytes);
    char *memory = NULL;
    RTC_TRY(rtc_graph_scratch_take(&handle->graph_scratch, handle->stream.device,
                                   counter_bytes + scratch->data_bytes, &memory));
    scratch->counters = (uintptr_t)memory;
    scratch->data = scratch->counters + counter_bytes;
    if (!handle->graph_scratch.in_workspace || counter_bytes == 0)
        return rtcblas_status_success;
    return rtc_launch_fill(handle, kernel, memory, 0, counter_bytes);
}

rtcblas_status rtc_scratch_take(rtcblas_handle handle, rtcblas_kernel kernel,
                                struct rtc_scratch *scratch)
{
    const struct rtc_stream *stream = &handle->stream;
    bool capturing = false;
    if (scratch->counter_bytes == 0 && scratch->data_bytes == 0)
        return rtcblas_status_success;
    RTC_TRY(RTC_DEVICE(stream, is_capturing, stream->raw, &capturing));
    if (capturing)
        return rtc_scratch_take_for_graph(handle, kernel, scratch);
    RTC_TRY(rtc_areas_begin(&handle->areas, stream, scratch->counter_bytes, scratch->data_bytes));
    scratch->counters = (uintptr_t)handle->areas.current->counters.memory;
    scratch->data = (uintptr_t)handle->areas.current->data.memory;
    scratch->in_area = true;
    return rtcblas_status_success;
}
