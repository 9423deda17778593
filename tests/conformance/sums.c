/* dot, dotc and asum against sums that are exact to about 220 bits. */
#include "shapes.h"

/* "As if summed in twice the working precision": besides its one rounding, a result may be off by
 * this many times u^2 times the sum of its terms' sizes. In f64, which has no wider type with bits
 * to spare, the factor also grows with n, as it does in any plain sum. */
#define SLACK 32

struct total {
    quad high, low;
    long double sizes;
    double plain; /* has the Inf or NaN of a plain sum */
};

/* A product of two doubles is exact in a quad. */
static void add_product(struct total *total, double a, double b)
{
    const quad term = (quad)a * b, sum = total->high + term, part = sum - total->high;
    total->low += (total->high - (sum - part)) + (term - part);
    total->high = sum;
    total->sizes += fabsl((long double)a * b);
    total->plain += a * b;
}

static void add_terms(struct shape s, const struct array *v, int64_t item, struct total totals[2])
{
    const double sign = s.routine == &DOTC ? -1 : 1;
    for (int64_t i = 0; i < s.n; i++) {
        double x[2] = {0}, y[2] = {0};
        for (int part = 0; part < v[0].width; part++) {
            x[part] = (double)array_before(&v[0], item, shape_real(s, 0, i) + part);
            y[part] = s.routine == &ASUM
                          ? copysign(1, x[part])
                          : (double)array_before(&v[1], item, shape_real(s, 1, i) + part);
        }
        add_product(&totals[0], x[0], y[0]);
        if (v[0].width == 2)
            add_product(&totals[0], s.routine == &ASUM ? x[1] : -sign * x[1], y[1]);
        if (v[0].width == 2 && s.routine != &ASUM) {
            add_product(&totals[1], x[0], y[1]);
            add_product(&totals[1], sign * x[1], y[0]);
        }
    }
}

static void expect_total(const struct type *type, int64_t n, long double got, struct total total)
{
    const struct type *result = scalar_type(type);
    const long double near =
        isfinite(total.plain) ? (long double)(total.high + total.low) : total.plain;
    if (!isfinite(round_to(result, near))) {
        EXPECT_EXACTLY(got, round_to(result, near));
        return;
    }
    /* 16-bit numbers are summed in f32 at least. */
    const long double factor = type->digits > 24 ? fmaxl(SLACK, n / 4.0L) : SLACK;
    const long double slack =
        factor * ldexpl(total.sizes, -(type->digits < 12 ? 24 : 2 * type->digits));
    const long double error = fabsl((long double)(total.high - got + total.low));
    if (!(error <= ulp(result, fabsl(near) + slack) / 2 + slack))
        FAIL("got %.21Lg, not %.21Lg: off by %Lg ulp, with a slack of %Lg ulp", got, near,
             error / ulp(result, near), slack / ulp(result, near));
}

/* Sends x and y, checks every result, and frees them. */
static void check_totals(struct shape s, struct array v[2])
{
    const struct type *type = s.layout.type;
    const bool is_asum = s.routine == &ASUM;
    struct array result =
        array_of_scalars(scalar_type(type), is_asum ? 1 : type->width, s.layout.batch);
    struct operand o[3];
    for (int i = 0; i < 2; i++) {
        array_send(&v[i]);
        o[i] = operand(&v[i], s.inc[i]);
    }
    o[is_asum ? 1 : 2].data = array_send(&result);
    OK(s.routine->call(s.layout, s.n, o));
    array_fetch(&result);
    for (int64_t item = 0; item < s.layout.batch; item++) {
        struct total totals[2] = {0};
        add_terms(s, v, item, totals);
        for (int part = 0; part < result.width; part++)
            expect_total(type, s.n, array_take(&result, 0, item * result.width + part),
                         totals[part]);
    }
    array_finish(&result);
    array_expect_unchanged(&v[0]);
    array_expect_unchanged(&v[1]);
}

enum pattern {
    LEVEL,
    SCATTERED,
    CONSTANT, /* the rounding errors add up instead of cancelling */
    CANCELLING
};

/* Each product stays far enough inside the range for its rounding error to be a normal number. */
static void fill(struct shape s, struct array v[2], enum pattern pattern)
{
    const struct type *type = s.layout.type;
    const int spread = pattern % 2 ? (type->real_bytes == 2 ? 6 : type->digits / 2) : 0;
    const int reach = type->max_exponent == 15 ? 0 : type->max_exponent / 8;
    for (int which = 0; which < 2; which++) {
        const int top = (int)random_integer(-reach, reach);
        const double constant = random_unit();
        v[which] = shape_vector(s, which);
        for (int64_t item = 0; item < s.layout.batch; item++)
            for (int64_t i = 0; i < s.n; i++)
                for (int part = 0; part < type->width; part++)
                    array_set(&v[which], item, shape_real(s, which, i) + part,
                              ldexp(pattern == CONSTANT ? constant : random_unit(),
                                    top - (int)random_integer(0, spread)));
    }
}

/* Two terms in three come in pairs (x, y) and (-3x, y / 3), which leave only y / 3's rounding
 * error, and the third is that small too. The condition number is then near 1 / u. */
static void make_ill_conditioned(struct shape s, struct array v[2])
{
    const struct type *type = s.layout.type;
    const int64_t third = s.n / 3, turn = random_integer(0, s.n);
    for (int64_t item = 0; item < s.layout.batch; item++)
        for (int64_t i = third; i < s.n; i++)
            for (int part = 0; part < type->width; part++) {
                const int64_t x = shape_real(s, 0, i) + part, y = shape_real(s, 1, i) + part;
                if (i < s.n - third) {
                    array_set(&v[0], item, x, ldexpl(array_before(&v[0], item, x), -type->digits));
                    continue;
                }
                const int64_t twin = (i + turn) % third;
                array_set(&v[0], item, x,
                          -3 * array_before(&v[0], item, shape_real(s, 0, twin) + part));
                array_set(&v[1], item, y,
                          array_before(&v[1], item, shape_real(s, 1, twin) + part) / 3);
            }
}

static void check_finite(struct shape s)
{
    const enum pattern pattern = (enum pattern)random_integer(LEVEL, CANCELLING);
    struct array v[2];
    fill(s, v, pattern);
    if (pattern == CANCELLING && s.inc[0] && s.inc[1])
        make_ill_conditioned(s, v);
    check_totals(s, v);
}

static void check_ill_conditioned(struct shape s)
{
    struct array v[2];
    fill(s, v, (enum pattern)random_integer(LEVEL, SCATTERED));
    if (s.inc[0] && s.inc[1])
        make_ill_conditioned(s, v);
    check_totals(s, v);
}

static void check_special(struct shape s)
{
    static const double specials[] = {INFINITY, INFINITY, -INFINITY, NAN, 0};
    struct array v[2];
    fill(s, v, LEVEL);
    for (int64_t item = 0; item < s.layout.batch; item++)
        for (int64_t count = random_integer(0, 3); count > 0; count--) {
            const int which = s.routine != &ASUM && random_integer(0, 1);
            array_set(&v[which], item,
                      shape_real(s, which, random_size(s.n) - 1) +
                          random_integer(0, v[0].width - 1),
                      RANDOM_ITEM(specials));
        }
    check_totals(s, v);
}

static void dot_on_all_shapes(void **state)
{
    check_on_all_shapes(&DOT, check_finite);
}

static void dotc_on_all_shapes(void **state)
{
    check_on_all_shapes(&DOTC, check_finite);
}

static void asum_on_all_shapes(void **state)
{
    check_on_all_shapes(&ASUM, check_finite);
}

static void ill_conditioned_dot_products(void **state)
{
    check_on_random_shapes(&DOT, 80, check_ill_conditioned);
    check_on_random_shapes(&DOTC, 30, check_ill_conditioned);
}

static void infinities_and_nans_are_those_of_a_plain_sum(void **state)
{
    check_on_random_shapes(&DOT, 60, check_special);
    check_on_random_shapes(&DOTC, 30, check_special);
    check_on_random_shapes(&ASUM, 30, check_special);
}

static void expect_dot(struct array x, struct array y, double wanted)
{
    struct array result = SCALARS(scalar_type(x.layout.type), -1);
    describe_case("%s, expecting %g", x.layout.type->name, wanted);
    OK(call_dot(x.layout, x.stride, operand(&x, 1), operand(&y, 1), array_argument(&result)));
    EXPECT_ARRAY(&result, 0, wanted);
    array_expect_unchanged(&x);
    array_expect_unchanged(&y);
}

static void expect_asum(struct array x, double wanted)
{
    struct array result = SCALARS(x.layout.type, -1);
    describe_case("%s, expecting %g", x.layout.type->name, wanted);
    OK(call_asum(x.layout, x.stride, operand(&x, 1), array_argument(&result)));
    EXPECT_ARRAY(&result, 0, wanted);
    array_expect_unchanged(&x);
}

static void sums_at_the_ends_of_the_range(void **state)
{
    for (const struct type *t = &F32; t; t = t == &F32 ? &F64 : NULL) {
        const double most = t == &F32 ? FLT_MAX : DBL_MAX, tiny = (double)ulp(t, 0);
        const double u = ldexp(1, -t->digits);
        expect_dot(VECTOR(t, 1, u, -1), VECTOR(t, 1, 1, 1), u);
        expect_dot(VECTOR(t, 1 + 2 * u, -1), VECTOR(t, 1 - 2 * u, 1), -4 * u * u);
        expect_dot(VECTOR(t, most, 1), VECTOR(t, 1, 1), most);
        expect_dot(VECTOR(t, most, most), VECTOR(t, 1, 1), INFINITY);
        expect_dot(VECTOR(t, most, 1), VECTOR(t, -most, 1), -INFINITY);
        expect_dot(VECTOR(t, most, -most), VECTOR(t, 0.5, 0.25), most / 4);
        expect_dot(VECTOR(t, tiny, tiny), VECTOR(t, 3, 4), 7 * tiny);
        expect_dot(VECTOR(t, INFINITY, 1), VECTOR(t, 0, 1), NAN);
        expect_asum(VECTOR(t, 1, -u, u), 1 + 2 * u);
        expect_asum(VECTOR(t, -most, 1), most);
        expect_asum(VECTOR(t, most, -most), INFINITY);
        expect_asum(VECTOR(t, tiny, -tiny), 2 * tiny);
        expect_asum(VECTOR(t == &F32 ? &C32 : &C64, most, -most), INFINITY);
    }
    expect_dot(VECTOR(&F32D, 0x1p100, 0x1p60), VECTOR(&F32D, 0x1p100, 0x1p90), 0x1p200 + 0x1p150);
    expect_dot(VECTOR(&F16H, 300, 300, 1), VECTOR(&F16H, 300, -300, 2), 2);
    expect_dot(VECTOR(&BF16, 256, 1, 1), VECTOR(&BF16, 1, 1, 1), 258);
}

/* The host may watch for a result to replace a mark, so no result's bits may be taken for one. */
static void a_result_may_have_any_bits(void **state)
{
    static const uint64_t words[] = {0,          0xffffffff, 0x7fffffff, 0x80000000, 0xffc00000,
                                     0x7ff80000, 0xfff80000, 0x7f800001, 0xbf800000, 1};
    static const struct type *const types[] = {&F32, &F64, &C32, &C64, &F16, &BF16};
    for (size_t i = 0; i < COUNT(words) * COUNT(words); i++) {
        const uint64_t bits = words[i % COUNT(words)] << 32 | words[i / COUNT(words)];
        for (size_t t = 0; t < COUNT(types); t++) {
            const bool is_long = (i + t) % 41 == 0;
            const struct shape s = {&DOT, plain(types[t]),
                                    is_long ? least(element_budget(), 30000) : 1, .inc = {1, 0}};
            struct array v[] = {shape_vector(s, 0), shape_vector(s, 1)};
            const size_t bytes = (size_t)v[0].width * (size_t)types[t]->real_bytes;
            describe_case("%s n=%" PRId64 " with the bits %016" PRIx64, types[t]->name, s.n, bits);
            memset(array_address(&v[0], 0, 0), 0, (size_t)s.n * bytes);
            memcpy(array_address(&v[0], 0, 0), (uint64_t[]){bits, bits}, bytes);
            for (int part = 0; part < v[1].width; part++)
                array_set(&v[1], 0, part, part == 0);
            check_totals(s, v);
        }
    }
}

int test_sums(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(sums_at_the_ends_of_the_range),
        IN_BOTH_MODES(dot_on_all_shapes),
        IN_BOTH_MODES(dotc_on_all_shapes),
        IN_BOTH_MODES(asum_on_all_shapes),
        IN_BOTH_MODES(ill_conditioned_dot_products),
        IN_BOTH_MODES(infinities_and_nans_are_those_of_a_plain_sum),
        IN_HOST_MODE(a_result_may_have_any_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
