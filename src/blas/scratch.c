#include "blas/scratch.h"

#include "blas/fill.h"

size_t rtc_workspace_bytes(struct rtc_scratch_size size)
{
    const size_t bytes = rtc_graph_padded(size.counter_bytes) + size.data_bytes;
    return bytes ? bytes + RTC_GRAPH_ALIGNMENT : 0;
}

/* The vectors follow the data, unless that is in a workspace. */
static struct rtc_scratch scratch_at(char *const memory[RTC_SCRATCH_KINDS], size_t data_bytes)
{
    const uint64_t data = (uintptr_t)memory[RTC_DATA];
    return (struct rtc_scratch){(uintptr_t)memory[RTC_COUNTERS], data,
                                data + rtc_graph_padded(data_bytes)};
}

/* Kernels leave their counters at zero, so only a caller's workspace costs a launch. */
static rtcblas_status in_workspace(struct rtc_job *job, struct rtc_scratch_size size,
                                   size_t vector_bytes, rtc_launcher *launch)
{
    rtcblas_handle handle = job->handle;
    char *memory[RTC_SCRATCH_KINDS] = {0}, *vectors[RTC_SCRATCH_KINDS] = {0};
    if (vector_bytes)
        RTC_TRY(rtc_graph_scratch_take(&handle->graph_scratch, &handle->stream,
                                       (size_t[]){0, vector_bytes}, vectors));
    if (size.counter_bytes || size.data_bytes)
        RTC_TRY(rtc_workspace_take(&handle->graph_scratch.workspace,
                                   (size_t[]){size.counter_bytes, size.data_bytes}, memory));
    if (size.counter_bytes)
        RTC_TRY(rtc_launch_fill(handle, job->kernel, memory[RTC_COUNTERS], 0,
                                rtc_graph_padded(size.counter_bytes)));
    struct rtc_scratch scratch = scratch_at(memory, 0);
    scratch.vectors = (uintptr_t)vectors[RTC_DATA];
    return launch(job, scratch);
}

/* The turn ends even after a failure, since an earlier launch may be in flight. */
static rtcblas_status in_area(struct rtc_job *job, const size_t bytes[RTC_SCRATCH_KINDS],
                              size_t data_bytes, rtc_launcher *launch)
{
    rtcblas_handle handle = job->handle;
    struct rtc_area *area = NULL;
    rtc_graph_scratch_trim(&handle->graph_scratch, &handle->discards, &handle->stream);
    RTC_TRY(rtc_areas_begin(&handle->areas, &handle->discards, &handle->stream, bytes, &area));
    char *const memory[] = {area->pieces[RTC_COUNTERS].memory, area->pieces[RTC_DATA].memory};
    const rtcblas_status status = launch(job, scratch_at(memory, data_bytes));
    const rtcblas_status ended = rtc_areas_end(&handle->areas, &handle->stream, area);
    return status ? status : ended;
}

rtcblas_status rtc_with_vectors(struct rtc_job *job, struct rtc_scratch_size size,
                                size_t vector_bytes, rtc_launcher *launch)
{
    rtcblas_handle handle = job->handle;
    const size_t bytes[RTC_SCRATCH_KINDS] = {
        size.counter_bytes,
        vector_bytes ? rtc_graph_padded(size.data_bytes) + vector_bytes : size.data_bytes};
    bool capturing = false;
    if (bytes[RTC_COUNTERS] == 0 && bytes[RTC_DATA] == 0)
        return launch(job, (struct rtc_scratch){0});
    RTC_TRY(RTC_DEVICE(&handle->stream, is_capturing, handle->stream.raw, &capturing));
    if (!capturing)
        return in_area(job, bytes, size.data_bytes, launch);

    char *memory[RTC_SCRATCH_KINDS];
    handle->graph_scratch.outlives_handle = handle->conventions & rtcblas_convention_lasting_graphs;
    if (handle->graph_scratch.workspace.memory)
        return in_workspace(job, size, vector_bytes, launch);
    RTC_TRY(rtc_graph_scratch_take(&handle->graph_scratch, &handle->stream, bytes, memory));
    return launch(job, scratch_at(memory, size.data_bytes));
}
