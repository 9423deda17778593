/* Generated linear systems, and the check of what a solve says against a residual in long double.
 */
#ifndef TESTS_SOLVE_SYSTEMS_H
#define TESTS_SOLVE_SYSTEMS_H

#include "sparse/problems.h"

#include <stdlib.h>

#define CG rtcblas_method_cg
#define MINRES rtcblas_method_minres
#define BICGSTAB rtcblas_method_bicgstab
#define GMRES rtcblas_method_gmres
#define JACOBI rtcblas_preconditioner_jacobi
#define MOST_ITEMS 16

/* NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator */
#define EACH_METHOD(method) for (rtcblas_method method = CG; method <= GMRES; method++)
#define OPTIONS(...) ((rtcblas_solve_options){.size = sizeof(rtcblas_solve_options), __VA_ARGS__})

int test_examples(void);
int test_methods(void);
int test_launches(void);
int test_arguments(void);

static inline bool is_imitated(void)
{
    return !on_gpu() && device.wave_size > 1;
}

struct system {
    struct matrix a;
    struct array b, x, device_reports;
    int64_t n, batch;
    rtcblas_solve_report reports[MOST_ITEMS];
};

/* Row i has random entries in columns i +- 1 and i +- 7, and then a diagonal that outweighs them,
 * given in two parts. With `has_arrow`, row and column 0 are full. It suits the method, and for
 * MINRES is indefinite. Either each item has its own values, or they share one set. */
struct matrix random_matrix(const struct type *type, rtcblas_method method, int64_t n,
                            int64_t items, bool has_arrow);
/* From its rows, with the zeros left out. */
struct matrix listed_matrix(const struct type *type, int64_t n, const double *reals);

/* It takes over the matrix. b is random, or else has these reals. x starts as NaNs. */
struct system system_make(struct matrix a, int64_t batch, const double *b);
void system_free(struct system *system);

/* The first only makes the call, and the second waits for x and the reports. */
rtcblas_status system_start(struct system *system, rtcblas_solve_options options);
void system_fetch(struct system *system);
/* Both, and then checks that the status and every report tell the truth. */
void system_solve(struct system *system, rtcblas_solve_options options);
long double solution(const struct system *system, int64_t item, int64_t real);

/* A copy of the bytes of x and the reports, which the caller frees. */
char *bits_of(const struct system *system);
void expect_bits(const struct system *system, const char *bits);

/* Replaces the handle with one that has these traits too; null goes back to the first. */
void use_traits(const char *more);

#endif
