#include "problems.h"

#include <math.h>

const struct type *const all_types[4] = {&F32, &F64, &C32, &C64};

#define ONE_SWEEP handle, t->side, t->pivot, t->direct, t->m, t->n
#define MANY_SWEEPS handle, t->side, t->direct, t->m, t->n, t->k
#define MATRIX(x) t->x.data, t->x.ld

#define DEFINE_CALL(p)                                                                             \
    static rtcblas_status call_##p(const struct sweeps *t)                                         \
    {                                                                                              \
        const int64_t batch = t->layout.batch;                                                     \
        if (t->layout.form == PLAIN)                                                               \
            return t->many                                                                         \
                       ? rtcblas_##p##lasr_sweeps(MANY_SWEEPS, MATRIX(c), MATRIX(s), MATRIX(a))    \
                       : rtcblas_##p##lasr(ONE_SWEEP, t->c.data, t->s.data, MATRIX(a));            \
        if (t->layout.form == BATCHED)                                                             \
            return t->many ? rtcblas_##p##lasr_sweeps_batched(MANY_SWEEPS, MATRIX(c), MATRIX(s),   \
                                                              MATRIX(a), batch)                    \
                           : rtcblas_##p##lasr_batched(ONE_SWEEP, t->c.data, t->s.data, MATRIX(a), \
                                                       batch);                                     \
        if (t->many)                                                                               \
            return rtcblas_##p##lasr_sweeps_strided_batched(MANY_SWEEPS, MATRIX(c), t->c.stride,   \
                                                            MATRIX(s), t->s.stride, MATRIX(a),     \
                                                            t->a.stride, batch);                   \
        return rtcblas_##p##lasr_strided_batched(ONE_SWEEP, t->c.data, t->c.stride, t->s.data,     \
                                                 t->s.stride, MATRIX(a), t->a.stride, batch);      \
    }

DEFINE_CALL(s)
DEFINE_CALL(d)
DEFINE_CALL(c)
DEFINE_CALL(z)

rtcblas_status call_sweeps(const struct sweeps *call)
{
    const struct type *type = call->layout.type;
    return (type == &F32 ? call_s : type == &F64 ? call_d : type == &C32 ? call_c : call_z)(call);
}

struct sweeps random_options(struct layout layout, int64_t lines, int64_t length, int64_t k)
{
    const bool left = random_integer(0, 1);
    return (struct sweeps){
        .layout = layout,
        .many = k > 0,
        .side = left ? LEFT : RIGHT,
        .pivot = k > 0 ? VARIABLE : (rtcblas_pivot)random_integer(VARIABLE, rtcblas_pivot_bottom),
        .direct = random_integer(0, 1) ? FORWARD : BACKWARD,
        .m = left ? length : lines,
        .n = left ? lines : length,
        .k = k > 0 ? k : 1,
    };
}

static int64_t padded(const struct sweeps *call, int64_t rows)
{
    return rows + (call->layout.ragged ? random_integer(0, 3) : 0);
}

struct problem problem_make(struct sweeps call, int identity_percent)
{
    const int64_t rotations = rotations_of(&call);
    const int width = call.layout.type->width;
    call.c.ld = padded(&call, rotations);
    call.s.ld = padded(&call, rotations);
    call.a.ld = padded(&call, call.m);
    describe_case("%slasr%s form=%d batch=%td side=%d pivot=%d direct=%d m=%td n=%td k=%td lda=%td",
                  call.layout.type->name, call.many ? "_sweeps" : "", call.layout.form,
                  call.layout.batch, call.side, call.pivot, call.direct, call.m, call.n, call.k,
                  call.a.ld);
    struct problem problem = {
        call,
        array_make(call.layout, 1, (call.k - 1) * call.c.ld + rotations, false),
        array_make(call.layout, 1, (call.k - 1) * call.s.ld + rotations, false),
        array_make(call.layout, width, (call.n - 1) * call.a.ld + call.m, false),
    };
    for (int64_t item = 0; item < call.layout.batch; item++) {
        for (int64_t j = 0; j < call.k; j++)
            for (int64_t r = 0; r < rotations; r++) {
                const double angle =
                    random_integer(1, 100) > identity_percent ? 4 * random_unit() : 0;
                array_set(&problem.c, item, j * call.c.ld + r, cos(angle));
                array_set(&problem.s, item, j * call.s.ld + r, sin(angle));
            }
        for (int64_t j = 0; j < call.n; j++)
            for (int64_t i = 0; i < call.m * width; i++)
                array_set(&problem.a, item, j * call.a.ld * width + i, random_unit());
    }
    return problem;
}

void problem_send(struct problem *problem)
{
    problem->call.c.data = array_send(&problem->c);
    problem->call.s.data = array_send(&problem->s);
    problem->call.a.data = array_send(&problem->a);
    problem->call.c.stride = problem->c.stride;
    problem->call.s.stride = problem->s.stride;
    problem->call.a.stride = problem->a.stride;
}

void problem_finish(struct problem *problem, long double tolerance)
{
    const struct sweeps *call = &problem->call;
    const int width = call->layout.type->width;
    array_fetch(&problem->a);
    for (int64_t item = 0; item < call->layout.batch; item++)
        for (int64_t j = 0; j < call->n; j++)
            for (int64_t i = 0; i < call->m * width; i++) {
                const int64_t real = j * call->a.ld * width + i;
                const long double wanted = array_before(&problem->a, item, real);
                const long double got = array_take(&problem->a, item, real);
                const bool same = got == wanted && !signbit(got) == !signbit(wanted);
                if (!same && !(isnan(got) && isnan(wanted)) && !(fabsl(got - wanted) < tolerance))
                    FAIL("item %td has %La at (%td, %td), not %La", item, got, i / width, j,
                         wanted);
            }
    array_finish(&problem->a);
    array_expect_unchanged(&problem->c);
    array_expect_unchanged(&problem->s);
}

struct pair pair_at(const struct sweeps *call, int64_t t)
{
    const int64_t last = rotations_of(call), r = call->direct == FORWARD ? t : last - 1 - t;
    return (struct pair){call->pivot == rtcblas_pivot_top ? 0 : r,
                         call->pivot == rtcblas_pivot_bottom ? last : r + 1, r};
}
