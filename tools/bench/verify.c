/* Checks a call's results at both ends and at places spread between, against the definitions. */
#include "bench.h"

#include <complex.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#define SAMPLES 24
#define GOLDEN_RATIO 0.6180339887498949

/* 0, count - 1, and then points that fill the range evenly. */
static int64_t sample(int which, int64_t count)
{
    return which == 1 ? count - 1 : (int64_t)(fmod(which * GOLDEN_RATIO, 1) * (double)count);
}

static int64_t position(const struct problem *p, size_t buffer, int64_t item, int64_t inc,
                        int64_t i)
{
    return item * p->buffers[buffer].stride + (inc < 0 ? p->c.n - 1 - i : i) * llabs(inc);
}

static double complex before(const struct problem *p, size_t buffer, int64_t at)
{
    if (rtc_types[p->c.type].width == 1)
        return initial_value(p, buffer, (uint64_t)at);
    return initial_value(p, buffer, 2 * (uint64_t)at) +
           initial_value(p, buffer, 2 * (uint64_t)at + 1) * I;
}

static double complex number_at(enum rtc_type type, const void *reals, bool is_complex)
{
    return read_real(type, reals, 0) + (is_complex ? read_real(type, reals, 1) * I : 0);
}

/* A failed download gives a NaN, which fails its comparison. */
static double complex after(const struct problem *p, size_t buffer, int64_t at)
{
    double bytes[2];
    if (rtcblas_download(p->handle, bytes, p->buffers[buffer].data + (size_t)at * p->element_bytes,
                         p->element_bytes) != 0)
        return NAN;
    return number_at(p->c.type, bytes, rtc_types[p->c.type].width == 2);
}

static rtcblas_status compare(const struct problem *p, double complex got, double complex wanted,
                              double ulps)
{
    static const double epsilons[] = {[RTC_TYPE_F16] = 0x1p-10, [RTC_TYPE_BF16] = 0x1p-7};
    const int real_bytes = rtc_types[p->c.type].real_bytes;
    const double epsilon = real_bytes == 8   ? 0x1p-52
                           : real_bytes == 4 ? 0x1p-23
                                             : epsilons[p->c.type];
    if (cabs(got - wanted) <= ulps * epsilon * fmax(cabs(wanted), 1))
        return rtcblas_status_success;
    return rtc_fail(rtcblas_status_internal_error, "wrong result: %.17g%+.17gi, not %.17g%+.17gi",
                    creal(got), cimag(got), creal(wanted), cimag(wanted));
}

/* The data is periodic, so one period and a remainder give the sum at any length. */
static rtcblas_status verify_nrm2(const struct problem *p, int64_t item, bool strict)
{
    const int64_t periods = p->c.n / DATA_PERIOD, remainder = p->c.n % DATA_PERIOD;
    const size_t real_bytes = rtc_types[p->c.type].real_bytes;
    long double sum = 0;
    for (int64_t i = 0; i < p->c.n && i < DATA_PERIOD; i++) {
        const double complex x = before(p, 0, position(p, 0, item, llabs(p->c.incx), i));
        sum += ((long double)creal(x) * creal(x) + (long double)cimag(x) * cimag(x)) *
               (long double)(periods + (i < remainder));
    }
    double result = p->host_result;
    if (!p->c.host_result)
        RTC_TRY(rtcblas_download(p->handle, &result, (char *)p->result + (size_t)item * real_bytes,
                                 real_bytes));
    /* The peers sum in the working precision, and their error grows with n. */
    return compare(p, read_real(p->c.type, &result, 0), (double)sqrtl(sum),
                   strict || real_bytes == 2 ? 2 : 16 + sqrt((double)p->c.n));
}

static rtcblas_status verify_rot(const struct problem *p, int64_t item, int64_t i)
{
    const int64_t at_x = position(p, 0, item, p->c.incx, i),
                  at_y = position(p, 1, item, p->c.incy, i);
    const double complex x = before(p, 0, at_x), y = before(p, 1, at_y);
    const bool is_rotm = p->c.routine == rtcblas_routine_rotm; /* its H is a rotation here too */
    const double c = read_real(p->c.type, p->scalars, is_rotm ? 1 : 0);
    const double complex s =
        is_rotm ? read_real(p->c.type, p->scalars, 3)
                : number_at(p->c.type, p->s, rtc_types[p->c.type].scalar_width == 2);
    RTC_TRY(compare(p, after(p, 0, at_x), c * x + s * y, 4));
    return compare(p, after(p, 1, at_y), c * y - conj(s) * x, 4);
}

static rtcblas_status verify_rotmg(const struct problem *p, int64_t item)
{
    const double complex d1 = before(p, 0, item), d2 = before(p, 1, item);
    const double complex x1 = before(p, 2, item), y1 = before(p, 3, item),
                         new_x1 = after(p, 2, item);
    const double flag = creal(after(p, 4, 5 * item));
    const double complex h11 = flag == 0 ? 1 : after(p, 4, 5 * item + 1);
    const double complex h12 = flag == 1 ? 1 : after(p, 4, 5 * item + 3);
    RTC_TRY(compare(p, new_x1, h11 * x1 + h12 * y1, 16));
    return compare(p, after(p, 0, item) * new_x1 * new_x1, d1 * x1 * x1 + d2 * y1 * y1, 16);
}

static rtcblas_status verify_rank2(const struct problem *p, int64_t item, int64_t i, int64_t j)
{
    const int64_t at = item * p->buffers[2].stride + i + j * p->lda;
    const double complex alpha = number_at(p->c.type, p->scalars, rtc_types[p->c.type].width == 2);
    const double complex x_i = before(p, 0, position(p, 0, item, p->c.incx, i));
    const double complex x_j = before(p, 0, position(p, 0, item, p->c.incx, j));
    const double complex y_i = before(p, 1, position(p, 1, item, p->c.incy, i));
    const double complex y_j = before(p, 1, position(p, 1, item, p->c.incy, j));
    const bool hermitian = p->c.routine == rtcblas_routine_her2;
    double complex wanted = before(p, 2, at);
    if (p->c.lower ? i >= j : i <= j)
        wanted += hermitian ? alpha * x_i * conj(y_j) + conj(alpha) * y_i * conj(x_j)
                            : alpha * (x_i * y_j + y_i * x_j);
    return compare(p, after(p, 2, at), hermitian && i == j ? creal(wanted) : wanted, 8);
}

rtcblas_status verify(const struct problem *p, bool strict)
{
    const bool is_nrm2 = p->c.routine == rtcblas_routine_nrm2;
    for (int k = 0; k < (!is_nrm2 ? SAMPLES : p->c.batch > 1 ? 4 : 1); k++) {
        const int64_t item = sample(k, p->c.batch), i = sample(k, p->c.n);
        if (is_nrm2)
            RTC_TRY(verify_nrm2(p, item, strict));
        else if (p->c.routine == rtcblas_routine_rotmg)
            RTC_TRY(verify_rotmg(p, item));
        else if (rtc_routines[p->c.routine].increments == RTC_PAIRED)
            RTC_TRY(verify_rot(p, item, i));
        else
            RTC_TRY(verify_rank2(p, item, i, sample(k * k, p->c.n)));
    }
    return rtcblas_status_success;
}
