/* Problems for lasr and lasr_sweeps, and the calls that solve them. */
#ifndef TESTS_ROTATIONS_PROBLEMS_H
#define TESTS_ROTATIONS_PROBLEMS_H

#include "support/array.h"

#define LEFT rtcblas_side_left
#define RIGHT rtcblas_side_right
#define VARIABLE rtcblas_pivot_variable
#define FORWARD rtcblas_forward_direction
#define BACKWARD rtcblas_backward_direction

extern const struct type *const all_types[4];

/* The arguments of one call. */
struct sweeps {
    struct layout layout;
    bool many; /* lasr_sweeps, not lasr */
    rtcblas_side side;
    rtcblas_pivot pivot;
    rtcblas_direct direct;
    int64_t m, n, k;
    struct {
        void *data;
        int64_t ld, stride;
    } c, s, a;
};

rtcblas_status call_sweeps(const struct sweeps *call);

/* A call with its data. */
struct problem {
    struct sweeps call;
    struct array c, s, a;
};

static inline int64_t rotations_of(const struct sweeps *call)
{
    return (call->side == LEFT ? call->m : call->n) - 1;
}

/* Random options, for a matrix with this many lines of this length. k = 0 asks for lasr. */
struct sweeps random_options(struct layout layout, int64_t lines, int64_t length, int64_t k);

/* Random data with random padding. Of the rotations, `identity_percent` are identities. */
struct problem problem_make(struct sweeps call, int identity_percent);
void problem_send(struct problem *problem);

/* Compares A with its host copy, which the test has changed to what it expects, and checks that
 * nothing else was written. With no tolerance even the signs of zeros must match. Frees the data.
 */
void problem_finish(struct problem *problem, long double tolerance);

/* The rows or columns of the t-th rotation that a sweep applies, and its place in c and s. */
struct pair {
    int64_t p, q, r;
};
struct pair pair_at(const struct sweeps *call, int64_t t);

#endif
