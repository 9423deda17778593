/* lasr, lasr_sweeps and larfg: their data and checks, and what a peer does in place of a sweep. */
#include "values.h"

#include <limits.h>

/* The operands come after side, direct, m, n and either pivot or k. */
enum {
    COSINES = 5,
    SINES,
    A
};

static double angle(int64_t at)
{
    return 6 * data_value(DOUBLE, COSINES, (uint64_t)at);
}

/* True rotations keep the data's size however often they are applied. */
rtcblas_status fill_angles(const struct problem *p, int which)
{
    const struct operand *operand = &p->operands[which];
    const size_t count = (size_t)(p->c.batch * operand->stride), bytes = bytes_of(operand->format);
    void *values = malloc(count * bytes);
    if (!values)
        return fail(memory_error, "out of host memory");
    for (size_t i = 0; i < count; i++)
        write_real(operand->format.real, values, i,
                   (which == COSINES ? cos : sin)(angle((int64_t)i)));
    rtcblas_status status = rtcblas_status_success;
    for (size_t copy = 0; copy < (size_t)p->copies && !status; copy++)
        status = rtcblas_upload(p->device->handle, operand->data + copy * operand->step, values,
                                count * bytes);
    free(values);
    return status;
}

/* The rows or columns of the t-th rotation that a sweep applies, and its place in c and s. */
struct pair {
    int64_t p, q, r;
};

static struct pair pair_at(const struct problem *p, int64_t t)
{
    const int64_t last = p->operands[COSINES].rows, r = p->c.backward ? last - 1 - t : t;
    return (struct pair){p->c.top ? 0 : r, p->c.bottom ? last : r + 1, r};
}

/* Takes the sample's whole row or column through the sweeps. */
rtcblas_status check_lasr(const struct problem *p, struct sample s)
{
    const int64_t rotations = p->operands[COSINES].rows, lda = p->operands[A].inc;
    const int64_t start = p->c.left ? s.j * lda : s.i, step = p->c.left ? 1 : lda;
    const int64_t place = p->c.left ? s.i : s.j;
    number *line = calloc((size_t)rotations + 1, sizeof *line);
    if (!line)
        return fail(memory_error, "out of host memory");
    for (int64_t i = 0; i <= rotations; i++)
        line[i] = before(p, offset(p, A, s.item, start + i * step));
    for (int64_t j = 0; j < p->c.k; j++)
        for (int64_t t = 0; t < rotations; t++) {
            const struct pair pair = pair_at(p, t);
            const double turn = angle(offset(p, COSINES, s.item, j * rotations + pair.r).at);
            const number x = line[pair.p], y = line[pair.q];
            line[pair.p] = cos(turn) * x + sin(turn) * y;
            line[pair.q] = cos(turn) * y - sin(turn) * x;
        }
    const number wanted = line[place];
    free(line);
    return compare(after(p, offset(p, A, s.item, start + place * step)), wanted,
                   32 * (double)p->c.k * ulp(p, A, 2));
}

/* The data is periodic, so one period and a remainder give the norm at any length. */
rtcblas_status check_larfg(const struct problem *p, struct sample s)
{
    const int alpha_at = 1, x = 2, tau = 3;
    const int64_t count = p->operands[x].rows, periods = count / DATA_PERIOD;
    const number alpha = before(p, offset(p, alpha_at, s.item, 0));
    long double squares = creal(alpha * conj(alpha));
    for (int64_t i = 0; i < count && i < DATA_PERIOD; i++) {
        const number value = before(p, element(p, x, s.item, i));
        squares += creal(value * conj(value)) * (long double)(periods + (i < count % DATA_PERIOD));
    }
    const double beta = -(double)sqrtl(squares);
    const double ulps = s.library->convention == NATIVE ? 8 : 16 + 4 * sqrt((double)count);
    const struct place place = element(p, x, s.item, s.i);
    TRY(compare(after(p, offset(p, alpha_at, s.item, 0)), beta, ulps * ulp(p, x, -beta)));
    TRY(compare(after(p, offset(p, tau, s.item, 0)), (beta - alpha) / beta, ulps * ulp(p, x, 2)));
    return compare(after(p, place), before(p, place) / (alpha - beta), ulps * ulp(p, x, -2 / beta));
}

/* LAPACK has lasr. The vendors' BLAS has only rot, whose loop is timed on the right side alone,
 * where its vectors are contiguous. */
static any_function find_substitute(const struct library *library, const struct bench_case *c)
{
    struct text name;
    if (c->form != PLAIN || c->graph)
        return NULL;
    if (library->convention == FORTRAN) {
        (void)snprintf(name.text, sizeof name.text, "%slasr_", types[c->type].prefix);
        return c->m < INT_MAX && c->n < INT_MAX ? find_function(library->symbols, name.text) : NULL;
    }
    static const struct routine real_rot = {
        "rot", {[F32] = "srot", [F64] = "drot", [C32] = "csrot", [C64] = "zdrot"}, .check = NULL};
    const struct bench_case rot = {&real_rot, c->type, .n = c->m};
    return c->left ? NULL : find_case(library, &rot);
}

static void *at(const struct problem *p, int operand, int copy, int64_t elements)
{
    return address(p, offset(p, operand, 0, elements)) + (size_t)copy * p->operands[operand].step;
}

static rtcblas_status sweep_with_rot(const struct call *call, int copy, int64_t first)
{
    typedef int rot(void *, int, void *, int, void *, int, void *, void *);
    const struct problem *p = call->problem;
    const int64_t lda = p->operands[A].inc;
    for (int64_t t = 0; t < p->operands[COSINES].rows; t++) {
        const struct pair pair = pair_at(p, t);
        TRY(library_status(call->library,
                           ((rot *)call->function)((void *)call->words[0], (int)p->c.m,
                                                   at(p, A, copy, pair.p * lda), 1,
                                                   at(p, A, copy, pair.q * lda), 1,
                                                   at(p, COSINES, copy, first + pair.r),
                                                   at(p, SINES, copy, first + pair.r))));
    }
    return rtcblas_status_success;
}

static void sweep_with_lasr(const struct call *call, int copy, int64_t first)
{
    typedef void lasr(const char *, const char *, const char *, const int *, const int *, void *,
                      void *, void *, const int *, size_t, size_t, size_t);
    const struct problem *p = call->problem;
    const int m = (int)p->c.m, n = (int)p->c.n, lda = (int)p->operands[A].inc;
    const char *pivot = p->c.top ? "T" : p->c.bottom ? "B" : "V";
    ((lasr *)call->function)(p->c.left ? "L" : "R", pivot, p->c.backward ? "B" : "F", &m, &n,
                             at(p, COSINES, copy, first), at(p, SINES, copy, first),
                             at(p, A, copy, 0), &lda, 1, 1, 1);
}

static rtcblas_status call_substitute(const struct call *call, int copy)
{
    const int64_t rotations = call->problem->operands[COSINES].rows;
    for (int64_t j = 0; j < call->problem->c.k; j++)
        if (call->library->convention == FORTRAN)
            sweep_with_lasr(call, copy, j * rotations);
        else
            TRY(sweep_with_rot(call, copy, j * rotations));
    return rtcblas_status_success;
}

const struct substitute sweep_by_sweep = {find_substitute, call_substitute};
