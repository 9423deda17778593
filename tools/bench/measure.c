/* Times runs of back-to-back calls on one stream, taking turns with the peer. */
#include "bench.h"

#include <stdlib.h>
#include <time.h>

#define ROUNDS 11
#define SECONDS_PER_RUN 3e-3
#define MOST_CALLS_PER_RUN 20000

typedef rtcblas_status (*caller)(const struct problem *problem);

static int compare_doubles(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

struct timing summarise(double *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, compare_doubles);
    const double median = samples[count / 2];
    return (struct timing){median, (samples[count - 1 - count / 4] - samples[count / 4]) / median};
}

/* Repeating rotmg on its own outputs would send every item down the same branch. */
static bool needs_fresh_data(const struct problem *problem)
{
    return problem->c.routine == rtcblas_routine_rotmg && problem->c.batch > 1;
}

static rtcblas_status time_run(const struct problem *problem, caller call, int calls, double *each)
{
    if (needs_fresh_data(problem))
        RTC_TRY(problem_reset(problem));
    const double start = rtc_seconds();
    for (int i = 0; i < calls; i++)
        RTC_TRY(call(problem));
    RTC_TRY(rtcblas_synchronize(problem->handle));
    *each = (rtc_seconds() - start) / calls;
    return rtcblas_status_success;
}

/* Checks the result, warms up, and finds how many calls fill a run. */
static rtcblas_status prepare(const struct problem *problem, caller call, int *calls)
{
    RTC_TRY(problem_reset(problem));
    RTC_TRY(call(problem));
    RTC_TRY(verify(problem, call == call_ours));
    *calls = 1;
    for (int pass = 0; pass < 2 && !needs_fresh_data(problem); pass++) {
        double each = 0;
        RTC_TRY(time_run(problem, call, *calls, &each));
        *calls = each * MOST_CALLS_PER_RUN < SECONDS_PER_RUN ? MOST_CALLS_PER_RUN
                                                             : (int)(SECONDS_PER_RUN / each) + 1;
    }
    return rtcblas_status_success;
}

rtcblas_status measure(const struct problem *problem, bool has_peer, struct measurement *result)
{
    double ours[ROUNDS], theirs[ROUNDS];
    int our_calls = 0, their_calls = 0;
    RTC_TRY(prepare(problem, call_ours, &our_calls));
    has_peer = has_peer && peer_prepare(problem);
    if (has_peer && prepare(problem, call_peer, &their_calls) != rtcblas_status_success) {
        fprintf(stderr, "rtc-bench: leaving the peer out of %s: %s\n", blas_name(&problem->c).text,
                rtcblas_last_error());
        has_peer = false;
        RTC_TRY(problem_reset(problem));
    }
    for (int round = 0; round < ROUNDS; round++) {
        RTC_TRY(time_run(problem, call_ours, our_calls, &ours[round]));
        if (has_peer)
            RTC_TRY(time_run(problem, call_peer, their_calls, &theirs[round]));
    }
    result->ours = summarise(ours, ROUNDS);
    result->peer = has_peer ? summarise(theirs, ROUNDS) : (struct timing){0};
    return rtcblas_status_success;
}

static rtcblas_status copy_x_to_y(const struct problem *problem)
{
    return RTC_DEVICE(problem->handle, copy, problem->buffers[1].data, problem->buffers[0].data,
                      problem->buffers[0].bytes, RTC_WITHIN_DEVICE, NULL);
}

rtcblas_status measure_copy(rtcblas_handle handle, size_t bytes, double *rate)
{
    const struct bench_case pair = {rtcblas_routine_rot, RTC_TYPE_F32,
                                    .n = (int64_t)(bytes / sizeof(float))};
    struct problem problem;
    double samples[ROUNDS];
    rtcblas_status status = problem_create(handle, pair, &problem);
    if (!status)
        status = problem_reset(&problem);
    for (int round = 0; round < ROUNDS && !status; round++)
        status = time_run(&problem, copy_x_to_y, 4, &samples[round]);
    if (!status)
        *rate = 2 * (double)bytes / summarise(samples, ROUNDS).seconds;
    problem_destroy(&problem);
    return status;
}
