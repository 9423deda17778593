/* Calls of larfg in any type and form. */
#ifndef TESTS_ROTATIONS_REFLECTORS_H
#define TESTS_ROTATIONS_REFLECTORS_H

#include "support/array.h"

/* The arguments of one call. */
struct reflection {
    struct layout layout;
    int64_t n, incx;
    struct {
        void *data;
        int64_t stride;
    } alpha, x, tau;
};

rtcblas_status call_larfg(const struct reflection *call);

/* A call with its data. */
struct reflectors {
    struct reflection call;
    struct array alpha, x, tau;
};

/* alpha and x are random numbers below 2 to the power of their exponents. */
struct reflectors reflectors_make(struct layout layout, int64_t n, int64_t incx, int alpha_exponent,
                                  int x_exponent);
void reflectors_send(struct reflectors *problem);

/* Compares the results with the formulas in long double, whose range no square leaves, to within
 * the documented bounds. Checks that nothing else was written, and frees the data. */
void reflectors_finish(struct reflectors *problem);

#endif
