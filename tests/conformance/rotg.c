/* rotg against its definition in long double, whose range holds every square. */
#include "suites.h"

#include <float.h>

static const struct type *const types[] = {&F32, &F64, &C32, &C64};

enum {
    A,
    B,
    C,
    S
};

static void expect_close(struct array *array, int64_t item, long double complex wanted)
{
    const struct type *type = array->layout.type;
    expect_element(array, item, 0, wanted, 6 * ulp(type, cabsl(wanted)));
}

static void expect_solved(struct array o[4], int64_t item)
{
    const struct type *type = o[A].layout.type;
    const long double complex a = element_before(&o[A], item, 0),
                              b = element_before(&o[B], item, 0);
    const long double length = hypotl(cabsl(a), cabsl(b));
    const long double complex leader = type->width == 1 && cabsl(b) >= cabsl(a) ? b : a;
    const long double complex r = leader == 0 ? length : length * (leader / cabsl(leader));
    const long double c = r == 0 ? 1 : creall(a / r);
    const long double complex s = r == 0 ? 0 : conjl(b / r);
    expect_close(&o[A], item, r);
    expect_close(&o[C], item, c);
    expect_close(&o[S], item, s);
    if (type->width == 2)
        return;
    const long double z = cabsl(a) > cabsl(b) || b == 0 ? creall(s)
                          : round_to(type, c) == 0      ? 1
                                                        : 1 / c;
    expect_element(&o[B], item, 0, round_to(type, z), 6 * ulp(type, z));
}

static void solve(struct layout l, struct array o[4])
{
    struct operand operands[4];
    for (int i = A; i <= S; i++)
        operands[i] = (struct operand){array_send(&o[i]), 0, o[i].stride};
    OK(call_rotg(l, operands));
}

static void rotg_on_random_cases(void **state)
{
    for (int round = 0; round < rounds(100); round++) {
        const struct layout l = random_layout(types[round % 4], least(element_budget(), 1000));
        const int lowest = l.type->min_exponent - l.type->digits,
                  highest = l.type->max_exponent - 2;
        struct array o[4];
        for (int i = A; i <= S; i++)
            o[i] = array_make(l, i == C ? 1 : l.type->width, 1, host_mode);
        for (int64_t item = 0; item < l.batch; item++) {
            const int common = (int)random_integer(lowest, highest);
            for (int i = A; i <= B; i++) {
                const int exponent = item % 2 ? (int)random_integer(lowest, highest) : common;
                for (int part = 0; part < l.type->width; part++)
                    array_set(&o[i], item, part, random_integer(0, 9) ? random_value(exponent) : 0);
            }
        }
        solve(l, o);
        for (int i = A; i <= S; i++)
            array_fetch(&o[i]);
        for (int64_t item = 0; item < l.batch; item++) {
            describe_case("%s a=%La b=%La", l.type->name, array_before(&o[A], item, 0),
                          array_before(&o[B], item, 0));
            expect_solved(o, item);
        }
        for (int i = A; i <= S; i++)
            array_finish(&o[i]);
    }
}

static void rotg_on_known_cases(void **state)
{
    /* a, b, then r, z, c, s; the first rows are those of Netlib's own test. */
    static const double cases[][6] = {
        {0.3, 0.4, 0.5, 1 / 0.6, 0.6, 0.8},
        {0.4, 0.3, 0.5, 0.6, 0.8, 0.6},
        {-0.3, 0.4, 0.5, -1 / 0.6, -0.6, 0.8},
        {-0.4, 0.3, -0.5, -0.6, 0.8, -0.6},
        {-0.3, -0.4, -0.5, 1 / 0.6, 0.6, 0.8},
        {0, 0, 0, 0, 1, 0},
        {0, 1, 1, 1, 0, 1},
        {1, 0, 1, 0, 1, 0},
        {0, -2, -2, 1, 0, 1},
        {0x3p125, 0x4p125, 0x5p125, 1 / 0.6, 0.6, 0.8},
        {NAN, 1, NAN, NAN, NAN, NAN},
    };
    for (size_t t = 0; t < 2; t++)
        for (size_t i = 0; i < COUNT(cases); i++) {
            const double *row = cases[i];
            struct array o[] = {SCALARS(types[t], row[0]), SCALARS(types[t], row[1]),
                                SCALARS(types[t], 9), SCALARS(types[t], 9)};
            describe_case("%s a=%g b=%g", types[t]->name, row[0], row[1]);
            solve(plain(types[t]), o);
            for (int k = A; k <= S; k++)
                EXPECT_ARRAY(&o[k], 2, row[2 + k]);
        }
}

static void rotg_keeps_c_and_s_where_r_overflows(void **state)
{
    struct array o[] = {SCALARS(&F64, DBL_MAX), SCALARS(&F64, DBL_MAX), SCALARS(&F64, 9),
                        SCALARS(&F64, 9)};
    solve(plain(&F64), o);
    EXPECT_ARRAY(&o[A], 0, INFINITY);
    EXPECT_ARRAY(&o[B], 2, M_SQRT2);
    EXPECT_ARRAY(&o[C], 2, M_SQRT1_2);
    EXPECT_ARRAY(&o[S], 2, M_SQRT1_2);
}

int test_rotg(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(rotg_on_known_cases),
        IN_BOTH_MODES(rotg_keeps_c_and_s_where_r_overflows),
        IN_BOTH_MODES(rotg_on_random_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
