/* Launching with scratch of any size, in a graph or out of one. */
#ifndef RTC_BLAS_SCRATCH_H
#define RTC_BLAS_SCRATCH_H

#include "blas/grid.h"
#include "catalog/routine.h"
#include "handle/handle.h"

struct rtc_scratch_size {
    size_t counter_bytes, data_bytes;
};

struct rtc_scratch {
    uint64_t counters; /* zero beforehand; the launches must leave them so */
    uint64_t data;     /* may hold anything */
    uint64_t vectors;  /* likewise */
};

/* A call's first launch, and what is needed to make any others. */
struct rtc_job {
    rtcblas_handle handle;
    rtcblas_kernel kernel; /* which has the fill entry point */
    size_t entry;
    struct rtc_grid grid;
    void *args;
    size_t args_bytes;
    const void *call;
};

static inline rtcblas_status rtc_job_launch(const struct rtc_job *job)
{
    return rtc_launch(&job->handle->stream, job->kernel->entries[job->entry], job->grid, job->args,
                      job->args_bytes);
}

/* The counters, or 0 if the job's blocks are to take no tickets and a second launch merges. */
static inline uint64_t rtc_tickets(const struct rtc_job *job, struct rtc_scratch scratch)
{
    const uint64_t blocks = job->grid.columns * job->grid.rows;
    return rtc_merges_apart(job->handle->stream.device, blocks) ? 0 : scratch.counters;
}

/* That second launch, where each row of the grid is an item. */
static inline struct rtc_job rtc_merging_job(const struct rtc_job *job)
{
    struct rtc_job merge = *job;
    merge.entry = RTC_ENTRY_MERGE;
    merge.grid = (struct rtc_grid){1, job->grid.rows, 0};
    return merge;
}

/* Puts the scratch in the job's arguments, and makes all the launches that use it. */
typedef rtcblas_status rtc_launcher(struct rtc_job *job, struct rtc_scratch scratch);

/* Also takes room for whole vectors, which never comes from a workspace. With sizes of 0, the
 * addresses are null and nothing is asked of the device. */
rtcblas_status rtc_with_vectors(struct rtc_job *job, struct rtc_scratch_size size,
                                size_t vector_bytes, rtc_launcher *launch);

/* The same with no vectors. */
static inline rtcblas_status rtc_with_scratch(struct rtc_job *job, struct rtc_scratch_size size,
                                              rtc_launcher *launch)
{
    return size.counter_bytes || size.data_bytes ? rtc_with_vectors(job, size, 0, launch)
                                                 : launch(job, (struct rtc_scratch){0});
}

/* What rtc_with_scratch uses up of a workspace, at most. */
size_t rtc_workspace_bytes(struct rtc_scratch_size size);

#endif
