#include "reflectors.h"

#include <complex.h>
#include <math.h>

#define DEFINE_CALL(p)                                                                          \
    static rtcblas_status call_##p(const struct reflection *t)                                  \
    {                                                                                           \
        if (t->layout.form == PLAIN)                                                            \
            return rtcblas_##p##larfg(handle, t->n, t->alpha.data, t->x.data, t->incx,          \
                                      t->tau.data);                                             \
        if (t->layout.form == BATCHED)                                                          \
            return rtcblas_##p##larfg_batched(handle, t->n, t->alpha.data, t->x.data, t->incx,  \
                                              t->tau.data, t->layout.batch);                    \
        return rtcblas_##p##larfg_strided_batched(handle, t->n, t->alpha.data, t->alpha.stride, \
                                                  t->x.data, t->incx, t->x.stride, t->tau.data, \
                                                  t->tau.stride, t->layout.batch);              \
    }

DEFINE_CALL(s)
DEFINE_CALL(d)
DEFINE_CALL(c)
DEFINE_CALL(z)

rtcblas_status call_larfg(const struct reflection *call)
{
    const struct type *type = call->layout.type;
    return (type == &F32 ? call_s : type == &F64 ? call_d : type == &C32 ? call_c : call_z)(call);
}

struct reflectors reflectors_make(struct layout layout, int64_t n, int64_t incx, int alpha_exponent,
                                  int x_exponent)
{
    describe_case("%slarfg form=%d batch=%td n=%td incx=%td exponents %d and %d", layout.type->name,
                  layout.form, layout.batch, n, incx, alpha_exponent, x_exponent);
    struct reflectors problem = {.call = {.layout = layout, .n = n, .incx = incx}};
    problem.alpha = array_random_vector(layout, 1, 1, alpha_exponent);
    problem.x = array_random_vector(layout, n - 1, incx, x_exponent);
    problem.tau = array_make(layout, layout.type->width, 1, false);
    return problem;
}

void reflectors_send(struct reflectors *problem)
{
    problem->call.alpha.data = array_send(&problem->alpha);
    problem->call.x.data = array_send(&problem->x);
    problem->call.tau.data = array_send(&problem->tau);
    problem->call.alpha.stride = problem->alpha.stride;
    problem->call.x.stride = problem->x.stride;
    problem->call.tau.stride = problem->tau.stride;
}

static long double complex given(const struct array *array, int64_t item, int64_t index)
{
    const int64_t real = index * array->width;
    return __builtin_complex(array_before(array, item, real),
                             array->width == 2 ? array_before(array, item, real + 1) : 0);
}

static long double square(long double complex z)
{
    return creall(z) * creall(z) + cimagl(z) * cimagl(z);
}

/* Within so many roundings of `size`, or of the least normal number. */
static void expect_part(struct array *array, int64_t item, int64_t real, long double exact,
                        long double size, double roundings)
{
    const struct type *type = array->layout.type;
    EXPECT_NEAR(array_take(array, item, real),
                isinf(round_to(type, exact)) ? round_to(type, exact) : exact,
                roundings * ldexpl(fmaxl(size, ldexpl(1, type->min_exponent)), -type->digits));
}

static void expect_number(struct array *array, int64_t item, int64_t index,
                          long double complex exact, double roundings)
{
    for (int part = 0; part < array->width; part++)
        expect_part(array, item, index * array->width + part, part ? cimagl(exact) : creall(exact),
                    sqrtl(square(exact)), roundings);
}

static void check_item(struct reflectors *problem, int64_t item)
{
    const int64_t n = problem->call.n, incx = problem->call.incx;
    const bool is_complex = problem->x.width == 2;
    const long double complex alpha = given(&problem->alpha, item, 0);
    long double squares = 0, lost = 0;
    for (int64_t i = 0; i < n - 1; i++) {
        const long double term = square(given(&problem->x, item, i * incx)) - lost;
        const long double sum = squares + term;
        lost = (sum - squares) - term;
        squares = sum;
    }
    if (squares == 0 && cimagl(alpha) == 0) {
        expect_number(&problem->tau, item, 0, 0, 0);
        return;
    }
    const long double beta = sqrtl(square(alpha) + squares) * (creall(alpha) < 0 ? 1 : -1);
    const long double complex reciprocal = conjl(alpha - beta) / square(alpha - beta);
    expect_number(&problem->tau, item, 0, (beta - alpha) / beta, 3);
    for (int64_t i = 0; i < n - 1; i++)
        expect_number(&problem->x, item, i * incx, given(&problem->x, item, i * incx) * reciprocal,
                      is_complex ? 8 : 5);
    expect_part(&problem->alpha, item, 0, beta, fabsl(beta), 2);
    if (is_complex)
        EXPECT_EXACTLY(array_take(&problem->alpha, item, 1), 0);
}

void reflectors_finish(struct reflectors *problem)
{
    struct array *const arrays[] = {&problem->alpha, &problem->x, &problem->tau};
    for (size_t i = 0; i < COUNT(arrays); i++)
        array_fetch(arrays[i]);
    for (int64_t item = 0; item < problem->call.layout.batch; item++)
        check_item(problem, item);
    for (size_t i = 0; i < COUNT(arrays); i++)
        array_finish(arrays[i]);
}
