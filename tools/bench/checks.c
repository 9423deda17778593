/* Checks a call's results at both ends and at places spread between, against the definitions.
 * Operands are named by their positions in the routine's row. */
#include "values.h"

#include <inttypes.h>

#define GOLDEN_RATIO 0.6180339887498949

/* 0, count - 1, and then points that fill the range evenly. */
static int64_t pick(int sample, int64_t count)
{
    return sample == 1 ? count - 1 : (int64_t)(fmod(sample * GOLDEN_RATIO, 1) * (double)count);
}

static int count_samples(const struct problem *p)
{
    if (has_matrix(p->c.routine) && p->c.m + p->c.n > 1 << 16) /* each may sum a long row */
        return 5;
    return !only_reads(p->c.routine) ? 24 : p->c.batch > 1 ? 4 : 1;
}

rtcblas_status check_all(const struct problem *p, const struct library *library)
{
    int64_t rows = 1; /* of the output, which is the last vector or matrix */
    for (int i = 0; i < MOST_ARGUMENTS; i++)
        if (p->c.routine->arguments[i].kind >= VECTOR && p->c.routine->arguments[i].kind <= MATRIX)
            rows = p->operands[i].rows;
    for (int sample = 0; sample < count_samples(p); sample++)
        TRY(p->c.routine->check(p, (struct sample){library, pick(sample, p->c.batch),
                                                   pick(sample, rows),
                                                   pick(sample * sample, p->c.n)}));
    return rtcblas_status_success;
}

rtcblas_status plant_all(const struct problem *p)
{
    for (int sample = 0; p->c.routine->plant && sample < count_samples(p); sample++)
        TRY(p->c.routine->plant(p, pick(sample, p->c.batch)));
    return rtcblas_status_success;
}

/* That the place holds a * x + b * y. */
static rtcblas_status expect_sum(const struct problem *p, struct place place, number a, number x,
                                 number b, number y)
{
    return compare(after(p, place), a * x + b * y,
                   4 * ulp(p, place.operand, cabs(a * x) + cabs(b * y)));
}

rtcblas_status check_axpy(const struct problem *p, struct sample s)
{
    const struct place x = element(p, 2, s.item, s.i);
    const struct place y = element(p, 3, s.item, s.i);
    return expect_sum(p, y, scalar(p, 1), before(p, x), 1, before(p, y));
}

rtcblas_status check_scal(const struct problem *p, struct sample s)
{
    const struct place x = element(p, 2, s.item, s.i);
    return expect_sum(p, x, scalar(p, 1), before(p, x), 0, 0);
}

static rtcblas_status expect_moved(const struct problem *p, struct sample s, int to, int from)
{
    return compare(after(p, element(p, to, s.item, s.i)), before(p, element(p, from, s.item, s.i)),
                   0);
}

rtcblas_status check_copy(const struct problem *p, struct sample s)
{
    return expect_moved(p, s, 2, 1);
}

rtcblas_status check_swap(const struct problem *p, struct sample s)
{
    TRY(expect_moved(p, s, 2, 1));
    return expect_moved(p, s, 1, 2);
}

static rtcblas_status expect_rotated(const struct problem *p, struct sample s, number cosine,
                                     number sine)
{
    const struct place x = element(p, 1, s.item, s.i);
    const struct place y = element(p, 2, s.item, s.i);
    TRY(expect_sum(p, x, cosine, before(p, x), sine, before(p, y)));
    return expect_sum(p, y, cosine, before(p, y), -conj(sine), before(p, x));
}

rtcblas_status check_rot(const struct problem *p, struct sample s)
{
    return expect_rotated(p, s, scalar(p, 3), scalar(p, 4));
}

/* Its H is a rotation here too. */
rtcblas_status check_rotm(const struct problem *p, struct sample s)
{
    const struct operand *param = &p->operands[3];
    return expect_rotated(p, s, read_real(param->format.real, param->host, 1),
                          read_real(param->format.real, param->host, 3));
}

rtcblas_status check_rotg(const struct problem *p, struct sample s)
{
    const number a = before(p, offset(p, 0, s.item, 0)), b = before(p, offset(p, 1, s.item, 0));
    const number c = after(p, offset(p, 2, s.item, 0)), sine = after(p, offset(p, 3, s.item, 0));
    const double tolerance = 16 * ulp(p, 0, cabs(a) + cabs(b));
    TRY(compare(after(p, offset(p, 0, s.item, 0)), c * a + sine * b, tolerance));
    TRY(compare(c * c + sine * conj(sine), 1, 16 * ulp(p, 0, 1)));
    return compare(c * b - conj(sine) * a, 0, tolerance);
}

rtcblas_status check_rotmg(const struct problem *p, struct sample s)
{
    const number d1 = before(p, offset(p, 0, s.item, 0)), d2 = before(p, offset(p, 1, s.item, 0));
    const number x1 = before(p, offset(p, 2, s.item, 0)), y1 = before(p, offset(p, 3, s.item, 0));
    const number new_x1 = after(p, offset(p, 2, s.item, 0)), norm = d1 * x1 * x1 + d2 * y1 * y1;
    const double flag = creal(after(p, offset(p, 4, s.item, 0)));
    const number h11 = flag == 0 ? 1 : after(p, offset(p, 4, s.item, 1));
    const number h12 = flag == 1 ? 1 : after(p, offset(p, 4, s.item, 3));
    TRY(compare(new_x1, h11 * x1 + h12 * y1, 16 * ulp(p, 0, cabs(new_x1))));
    return compare(after(p, offset(p, 0, s.item, 0)) * new_x1 * new_x1, norm,
                   16 * ulp(p, 0, cabs(norm)));
}

enum term {
    SQUARES,
    SIZES,
    PRODUCTS,
    CONJUGATE_PRODUCTS
};

/* The data is periodic, so one period and a remainder give the sum at any length. */
static rtcblas_status expect_total(const struct problem *p, struct sample s, enum term term)
{
    const int64_t periods = p->c.n / DATA_PERIOD, remainder = p->c.n % DATA_PERIOD;
    const int result = term >= PRODUCTS ? 3 : 2;
    long double complex sum = 0;
    for (int64_t i = 0; i < p->c.n && i < DATA_PERIOD; i++) {
        const number x = before(p, element(p, 1, s.item, i));
        const number y = term >= PRODUCTS ? before(p, element(p, 2, s.item, i)) : x;
        sum += (term == SIZES ? fabs(creal(x)) + (long double)fabs(cimag(x))
                              : (long double complex)(term == PRODUCTS ? x : conj(x)) * y) *
               (long double)(periods + (i < remainder));
    }
    const number wanted =
        (number)(term == SQUARES && !s.library->gives_squares ? csqrtl(sum) : sum);
    /* The peers sum in the working precision, and their error grows with n. */
    const bool is_exact =
        s.library->convention == NATIVE || p->operands[result].format.real < SINGLE;
    return compare(after(p, offset(p, result, s.item, 0)), wanted,
                   (is_exact ? 2 : 16 + 4 * sqrt((double)p->c.n)) * ulp(p, result, cabs(wanted)));
}

rtcblas_status check_nrm2(const struct problem *p, struct sample s)
{
    return expect_total(p, s, SQUARES);
}

rtcblas_status check_asum(const struct problem *p, struct sample s)
{
    return expect_total(p, s, SIZES);
}

rtcblas_status check_dot(const struct problem *p, struct sample s)
{
    return expect_total(p, s, PRODUCTS);
}

rtcblas_status check_dotc(const struct problem *p, struct sample s)
{
    return expect_total(p, s, CONJUGATE_PRODUCTS);
}

/* Periodic data has its first extreme in the first period, so one is put in the last quarter. */
static int64_t planted_at(const struct problem *p, int64_t item)
{
    return p->c.n - 1 - pick(2 + (int)(item % 7), p->c.n) / 4;
}

static rtcblas_status plant(const struct problem *p, int64_t item, double part)
{
    const struct format format = p->operands[1].format;
    double bytes[2];
    write_real(format.real, bytes, 0, part);
    write_real(format.real, bytes, 1, part);
    return rtcblas_upload(p->device->handle, address(p, element(p, 1, item, planted_at(p, item))),
                          bytes, bytes_of(format));
}

rtcblas_status plant_largest(const struct problem *p, int64_t item)
{
    return plant(p, item, -2);
}

rtcblas_status plant_smallest(const struct problem *p, int64_t item)
{
    return plant(p, item, 0.001);
}

rtcblas_status check_extreme(const struct problem *p, struct sample s)
{
    union {
        int64_t ours;
        int theirs;
    } index;
    TRY(fetch(p, offset(p, 2, s.item, 0), &index));
    const int64_t got = s.library->convention == NATIVE ? index.ours : index.theirs;
    if (got == planted_at(p, s.item) + 1)
        return rtcblas_status_success;
    return fail(internal_error, "wrong result: index %" PRId64 ", not %" PRId64, got,
                planted_at(p, s.item) + 1);
}
