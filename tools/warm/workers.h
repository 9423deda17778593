/* Runs jobs in processes, since hipRTC compiles one program at a time in each. */
#ifndef RTC_WARM_WORKERS_H
#define RTC_WARM_WORKERS_H

#include "warm.h"

enum outcome {
    NOT_RUN,
    COMPILED,
    CACHED,
    FAILED
};

struct result {
    _Atomic enum outcome outcome;
    _Atomic int worker; /* the process that took the job */
    char error[2048];
};

struct batch {
    const struct command *command;
    const struct job *jobs;
    size_t count;
    /* Called in a worker. FAILED leaves its reason as the last error. */
    enum outcome (*run)(const struct batch *batch, const struct job *job);
    /* Called in the parent every so often. */
    void (*show)(const struct batch *batch);
    struct result *results; /* one per job, set by run_batch */
};

/* Returns the signal that interrupted it, or 0; -1 if no process could be started. */
int run_batch(struct batch *batch, unsigned workers);

size_t count_outcome(const struct batch *batch, enum outcome outcome);

#endif
