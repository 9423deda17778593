/* The one definition of rotmg's arithmetic: the kernel and the host both compile this text.
 *
 * Both precisions work in doubles, with a separate exponent where a product could leave their
 * range. The includer provides RTC_FN, fabs, frexp and ldexp. */

typedef struct {
    double m;
    int e;
} ranged_t; /* m * 2^e */

RTC_FN int is_finite_nonzero(double value)
{
    return value != 0 && value - value == 0;
}

/* Any four numbers within 2^+-200 can be multiplied and divided as they are. Floats always can. */
RTC_FN ranged_t ranged(double value, int was_float)
{
    const double limit = 1.6e60;
    ranged_t r = {value, 0};
    if (!was_float && (fabs(value) > limit || fabs(value) < 1 / limit) && is_finite_nonzero(value))
        r.m = frexp(value, &r.e);
    return r;
}

RTC_FN double ranged_value(ranged_t r)
{
    return r.e == 0 ? r.m : ldexp(r.m, r.e);
}

RTC_FN ranged_t ranged_times(ranged_t a, ranged_t b)
{
    const ranged_t r = {a.m * b.m, a.e + b.e};
    return r;
}

RTC_FN ranged_t ranged_over(ranged_t a, ranged_t b)
{
    const ranged_t r = {a.m / b.m, a.e - b.e};
    return r;
}

RTC_FN int weight_is_in_range(double weight)
{
    const double limit = 16777216.0;
    return fabs(weight) > 1 / limit && fabs(weight) < limit;
}

/* Moves a weight into (2^-24, 2^24) in steps of 2^24. Returns the exponent that its row of H gains
 * in exchange. Zero, Inf and NaN stay as they are, so the loop always ends. */
RTC_FN int rescale_weight(ranged_t *d)
{
    int gained = 0;
    while (is_finite_nonzero(d->m) && !weight_is_in_range(ranged_value(*d))) {
        const int step = fabs(ranged_value(*d)) < 1 ? -12 : 12;
        gained += step;
        d->e -= 2 * step;
    }
    return gained;
}

typedef struct {
    double d1, d2, x1;
    double h11, h21, h12, h22;
    int flag;
} rotmg_t;

RTC_FN rotmg_t rotmg_solve(double d1_in, double d2_in, double x1_in, double y1_in, int was_float)
{
    rotmg_t out = {0, 0, 0, 0, 0, 0, 0, -1};
    if (d1_in < 0)
        return out;

    ranged_t d1 = ranged(d1_in, was_float), d2 = ranged(d2_in, was_float);
    ranged_t x1 = ranged(x1_in, was_float);
    const ranged_t y1 = ranged(y1_in, was_float);
    const ranged_t p1 = ranged_times(d1, x1), p2 = ranged_times(d2, y1);
    if (p2.m == 0) {
        out.flag = -2;
        return out;
    }
    const ranged_t q1 = ranged_times(p1, x1), q2 = ranged_times(p2, y1);
    const ranged_t q1_on_q2_scale = {fabs(q1.m), q1.e - q2.e};
    const int keep_order = ranged_value(q1_on_q2_scale) > fabs(q2.m);
    if (!keep_order && q2.m < 0)
        return out;

    /* The two forms of H are one computation with the roles of the rows exchanged. */
    const ranged_t plain = ranged_over(keep_order ? y1 : x1, keep_order ? x1 : y1);
    const ranged_t weighted = ranged_over(keep_order ? p2 : p1, keep_order ? p1 : p2);
    const ranged_t u = {1 + ranged_value(ranged_times(plain, weighted)), 0};
    if (u.m <= 0)
        return out;
    const ranged_t one = {1, 0}, minus_one = {-1, 0}, minus_plain = {-plain.m, plain.e};
    ranged_t h11 = keep_order ? one : weighted, h12 = keep_order ? weighted : one;
    ranged_t h21 = keep_order ? minus_plain : minus_one, h22 = keep_order ? one : plain;
    const ranged_t first = keep_order ? d1 : d2, second = keep_order ? d2 : d1;
    d1 = ranged_over(first, u);
    d2 = ranged_over(second, u);
    x1 = ranged_times(keep_order ? x1 : y1, u);

    out.flag = !keep_order;
    if ((d1.e | d2.e | x1.e | plain.e | weighted.e) != 0 || !weight_is_in_range(d1.m) ||
        !weight_is_in_range(d2.m)) {
        const int row1 = rescale_weight(&d1), row2 = rescale_weight(&d2);
        out.flag = row1 != 0 || row2 != 0 ? -1 : out.flag;
        d1.m = ranged_value(d1);
        d2.m = ranged_value(d2);
        x1.m = ldexp(x1.m, x1.e + row1);
        h11.m = ldexp(h11.m, h11.e + row1);
        h12.m = ldexp(h12.m, h12.e + row1);
        h21.m = ldexp(h21.m, h21.e + row2);
        h22.m = ldexp(h22.m, h22.e + row2);
    }
    out.d1 = d1.m;
    out.d2 = d2.m;
    out.x1 = x1.m;
    out.h11 = h11.m;
    out.h21 = h21.m;
    out.h12 = h12.m;
    out.h22 = h22.m;
    return out;
}

/* Defines the routine on numbers of one type. It stores only what the flag does not imply. */
#define RTC_DEFINE_ROTMG(name, real)                                                        \
    RTC_FN void name(real d1[], real d2[], real x1[], const real y1[], real param[])        \
    {                                                                                       \
        const rotmg_t out = rotmg_solve(*d1, *d2, *x1, *y1, sizeof(real) < sizeof(double)); \
        param[0] = (real)out.flag;                                                          \
        if (out.flag == -2)                                                                 \
            return;                                                                         \
        *d1 = (real)out.d1;                                                                 \
        *d2 = (real)out.d2;                                                                 \
        *x1 = (real)out.x1;                                                                 \
        if (out.flag != 0) {                                                                \
            param[1] = (real)out.h11;                                                       \
            param[4] = (real)out.h22;                                                       \
        }                                                                                   \
        if (out.flag != 1) {                                                                \
            param[2] = (real)out.h21;                                                       \
            param[3] = (real)out.h12;                                                       \
        }                                                                                   \
    }
