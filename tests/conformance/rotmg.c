/* rotmg by its invariants, since the released reference BLAS is wrong after two rescalings. */
#include "suites.h"

static const struct type *const types[] = {&F32, &F64};

enum {
    D1,
    D2,
    X1,
    Y1,
    PARAM
};

#define KEPT 77 /* what param holds before the call */

static void solve(struct layout l, struct array o[5])
{
    struct operand operands[5];
    for (int i = D1; i <= PARAM; i++)
        operands[i] = (struct operand){array_send(&o[i]), 0, o[i].stride};
    OK(call_rotmg(l, operands));
}

/* d1, d2, x1, y1; then d1, d2, x1 and param afterwards. */
static void expect_case(const struct type *type, const double row[12])
{
    struct array o[] = {SCALARS(type, row[0]), SCALARS(type, row[1]), SCALARS(type, row[2]),
                        SCALARS(type, row[3]), SCALARS(type, KEPT, KEPT, KEPT, KEPT, KEPT)};
    describe_case("%s (%g, %g, %g, %g)", type->name, row[0], row[1], row[2], row[3]);
    solve(plain(type), o);
    for (int i = D1; i <= X1; i++)
        EXPECT_ARRAY(&o[i], 2, row[4 + i]);
    array_expect_unchanged(&o[Y1]);
    array_expect(&o[PARAM], 2, 5, row + 7);
}

static void rotmg_on_published_cases(void **state)
{
    static const double cases[][12] = {
        {1.6e9, 8e8, 8, 7, 68.96627824858757, 34.483139124293785, 45312, -1, 4096, -3584, 1792,
         4096},
        {0x1p30, 0x1p30, 2, 1, 51.2, 51.2, 10240, -1, 4096, -2048, 2048, 4096},
        {4, 1, 1, 1, 3.2, 0.8, 1.25, 0, KEPT, -1, 0.25, KEPT},
        {0, 2, 3, 4, 2, 0, 4, 1, 0, KEPT, KEPT, 0.75},
        {2, 3, 5, 0, 2, 3, 5, -2, KEPT, KEPT, KEPT, KEPT},
        {-1, 2, 3, 4, 0, 0, 0, -1, 0, 0, 0, 0},
        {1, -1, 1, 2, 0, 0, 0, -1, 0, 0, 0, 0},
        {1, -1, 0, 1e-30, 0, 0, 0, -1, 0, 0, 0, 0},
        /* These only have to return; the values are what the formulas give. */
        {INFINITY, 1, 1, 1, INFINITY, 1, 1, 0, KEPT, -1, 0, KEPT},
        {1, INFINITY, 1, 1, INFINITY, 1, 1, 1, 0, KEPT, KEPT, 1},
        {NAN, 1, 1, 1, NAN, NAN, NAN, 1, NAN, KEPT, KEPT, 1},
        /* The thresholds themselves are outside the range. */
        {0x1p25, 0x1p25, 1, 1, 1, 1, 8192, -1, 4096, -4096, 4096, 4096},
        {0x1p-23, 0x1p-23, 1, 1, 1, 1, 0x1p-11, -1, 0x1p-12, -0x1p-12, 0x1p-12, 0x1p-12},
    };
    for (size_t t = 0; t < COUNT(types); t++)
        for (size_t i = 0; i < COUNT(cases); i++)
            expect_case(types[t], cases[i]);
}

static void rotmg_where_the_squares_leave_the_range(void **state)
{
    for (size_t t = 0; t < COUNT(types); t++)
        for (int sign = -1; sign <= 1; sign += 2) {
            const double x = ldexp(1, sign * (types[t]->max_exponent - 20));
            expect_case(types[t],
                        (double[]){4, 1, x, x, 3.2, 0.8, 1.25 * x, 0, KEPT, -1, 0.25, KEPT});
        }
}

static void expect_invariants(struct array o[5], int64_t item)
{
    const struct type *type = o[D1].layout.type;
    const long double d1 = array_before(&o[D1], item, 0), d2 = array_before(&o[D2], item, 0);
    const long double x1 = array_before(&o[X1], item, 0), y1 = array_before(&o[Y1], item, 0);
    describe_case("%s (%La, %La, %La, %La)", type->name, d1, d2, x1, y1);

    const long double flag = array_take(&o[PARAM], item, 0);
    assert_true(flag == -1 || flag == 0 || flag == 1);
    const long double h11 = flag == 0 ? 1 : array_take(&o[PARAM], item, 1);
    const long double h21 = flag == 1 ? -1 : array_take(&o[PARAM], item, 2);
    const long double h12 = flag == 1 ? 1 : array_take(&o[PARAM], item, 3);
    const long double h22 = flag == 0 ? 1 : array_take(&o[PARAM], item, 4);
    const long double e1 = array_take(&o[D1], item, 0), e2 = array_take(&o[D2], item, 0);
    const long double new_x1 = array_take(&o[X1], item, 0);
    const long double q1 = d1 * x1 * x1, q2 = d2 * y1 * y1;
    if (q1 + q2 < 0) { /* no real rotation exists */
        assert_true(flag == -1 && h11 == 0 && h21 == 0 && h12 == 0 && h22 == 0);
        assert_true(e1 == 0 && e2 == 0 && new_x1 == 0);
        return;
    }

    /* A negative weight makes 1 + q2 / q1 cancel. Errors are measured in the weighted norm. */
    const long double slack = 16 * ulp(type, 1) * (q1 + fabsl(q2)) / (q1 + q2);
    const long double length = sqrtl(q1 + fabsl(q2));
    EXPECT_NEAR(h11 * x1 + h12 * y1, new_x1, slack * length / sqrtl(e1));
    EXPECT_NEAR(h21 * x1 + h22 * y1, 0, slack * length / sqrtl(fabsl(e2)));
    EXPECT_NEAR(e1 * h11 * h11 + e2 * h21 * h21, d1, slack * d1);
    EXPECT_NEAR(e1 * h12 * h12 + e2 * h22 * h22, d2, slack * fabsl(d2));
    EXPECT_NEAR(e1 * h11 * h12 + e2 * h21 * h22, 0, slack * sqrtl(fabsl(d1 * d2)));
    assert_true(e1 >= 0x1p-24 && e1 <= 0x1p24 && fabsl(e2) >= 0x1p-24 && fabsl(e2) <= 0x1p24);
}

/* Weights come from the whole range, subnormal numbers included, which takes up to 44 rescalings;
 * x1 and y1 are such that the result is representable. */
static void draw(struct array o[5], int64_t item)
{
    const struct type *type = o[D1].layout.type;
    const bool mild = item % 3 == 0;
    const int reach = mild ? 4 : type->max_exponent * 2 / 5;
    const int64_t common = random_integer(-reach, reach);
    for (int i = 0; i < 2; i++) {
        const int weight = mild ? (int)random_integer(-30, 30)
                                : (int)random_integer(type->min_exponent - 10, type->max_exponent);
        const int64_t size = item % 2 ? common : random_integer(-reach, reach);
        const double sign = i == 1 && random_integer(0, 7) == 0 ? -1 : 1;
        array_set(&o[D1 + i], item, 0, sign * ldexp(0.5 + fabs(random_unit()) / 2, weight));
        array_set(&o[X1 + i], item, 0,
                  ldexp(copysign(1, random_unit()) + random_unit() / 2, (int)size - weight / 2));
    }
}

static void rotmg_keeps_its_invariants(void **state)
{
    for (int round = 0; round < rounds(150); round++) {
        const struct layout l = random_layout(types[round % 2], least(element_budget(), 2000));
        struct array o[5];
        for (int i = D1; i <= PARAM; i++)
            o[i] = array_make(l, 1, i == PARAM ? 5 : 1, host_mode);
        for (int64_t item = 0; item < l.batch; item++)
            draw(o, item);
        solve(l, o);
        for (int i = D1; i <= PARAM; i++)
            array_fetch(&o[i]);
        for (int64_t item = 0; item < l.batch; item++)
            expect_invariants(o, item);
        for (int i = D1; i <= PARAM; i++)
            array_finish(&o[i]);
    }
}

static void rotmg_gives_the_same_bits_in_both_modes(void **state)
{
    for (size_t t = 0; t < COUNT(types); t++) {
        const struct layout l = {types[t], STRIDED, least(element_budget(), 5000), false, false};
        struct array host[5], on_device[5];
        for (int i = D1; i <= PARAM; i++) {
            host[i] = array_make(l, 1, i == PARAM ? 5 : 1, true);
            on_device[i] = array_make(l, 1, i == PARAM ? 5 : 1, false);
        }
        for (int64_t item = 0; item < l.batch; item++)
            draw(host, item);
        for (int i = D1; i <= PARAM; i++)
            memcpy(on_device[i].before, host[i].before, host[i].bytes);
        OK(rtcblas_set_pointer_mode(handle, rtcblas_pointer_mode_host));
        solve(l, host);
        OK(rtcblas_set_pointer_mode(handle, rtcblas_pointer_mode_device));
        solve(l, on_device);
        for (int i = D1; i <= PARAM; i++) {
            memcpy(on_device[i].before, host[i].memory, host[i].bytes);
            memcpy(host[i].before, host[i].memory, host[i].bytes);
            array_expect_unchanged(&on_device[i]);
            array_expect_unchanged(&host[i]);
        }
    }
}

int test_rotmg(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(rotmg_on_published_cases),
        IN_BOTH_MODES(rotmg_where_the_squares_leave_the_range),
        IN_BOTH_MODES(rotmg_keeps_its_invariants),
        IN_HOST_MODE(rotmg_gives_the_same_bits_in_both_modes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
