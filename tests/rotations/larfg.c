/* larfg, over all shapes and the whole exponent range. */
#include "problems.h"
#include "reflectors.h"
#include "suites.h"

#include <float.h>
#include <math.h>

static void check(struct reflectors problem)
{
    reflectors_send(&problem);
    OK(call_larfg(&problem.call));
    reflectors_finish(&problem);
}

static int least_exponent(const struct type *type)
{
    return type->min_exponent - type->digits + 1;
}

/* Often at either end of the range. */
static int random_exponent(const struct type *type)
{
    const int least = least_exponent(type), most = type->max_exponent + 1;
    const int exponents[] = {(int)random_integer(least, least + 2 * type->digits),
                             (int)random_integer(most - 3, most), (int)random_integer(least, most),
                             0};
    return RANDOM_ITEM(exponents);
}

static void random_reflectors_follow_the_formulas(void **state)
{
    const int64_t wanted = on_gpu() ? 400000 : 100000;
    const int64_t most = wanted < element_budget() / 3 ? wanted : element_budget() / 3;
    if (LDBL_MAX_EXP <= DBL_MAX_EXP)
        skip();
    for (int round = 0; round < rounds(120); round++) {
        const struct type *type = all_types[round % 4];
        const int64_t n = random_size(most), incx = random_integer(0, 2) ? 1 : random_integer(2, 5);
        const int exponent = random_exponent(type);
        check(reflectors_make(random_layout(type, most / (n + 30) + 1), n, incx,
                              random_integer(0, 2) ? exponent : random_exponent(type), exponent));
    }
}

/* The longest has more tiles than blocks, and the batches leave one block or one team to an item.
 */
static void large_problems_follow_the_formulas(void **state)
{
    const int64_t shapes[][2] = {{3000001, 1}, {40000, 5}, {5000, 800}, {200, 9000}, {3, 65539}};
    if (element_budget() < 5000000 || LDBL_MAX_EXP <= DBL_MAX_EXP)
        skip();
    for (size_t i = on_gpu() ? 0 : 3; i < COUNT(shapes); i++) {
        const struct layout layout = {all_types[(i + 1) % 4], STRIDED, shapes[i][1], false, true};
        check(reflectors_make(layout, shapes[i][0], 1, 0, 0));
    }
}

static void expect_real(const struct type *type, double alpha, double x, double beta, double v,
                        double tau, double ulps)
{
    describe_case("%slarfg alpha=%a x=%a", type->name, alpha, x);
    struct array alphas = VECTOR(type, alpha), xs = VECTOR(type, x), taus = VECTOR(type, 7);
    OK(call_larfg(&(struct reflection){plain(type),
                                       2,
                                       1,
                                       {array_argument(&alphas), 0},
                                       {array_argument(&xs), 0},
                                       {array_argument(&taus), 0}}));
    EXPECT_ARRAY(&alphas, ulps, beta);
    EXPECT_ARRAY(&xs, ulps, v);
    EXPECT_ARRAY(&taus, ulps, tau);
}

/* (3, 4) times every power of two that the type holds, in one batch. */
static void exact_values_hold_at_every_exponent(void **state)
{
    for (size_t i = 0; i < 2; i++) {
        const struct type *type = all_types[i];
        const int least = least_exponent(type), count = type->max_exponent - 1 - least;
        struct reflectors problem =
            reflectors_make((struct layout){type, STRIDED, count, false, false}, 2, 1, 0, 0);
        for (int item = 0; item < count; item++) {
            array_set(&problem.alpha, item, 0, ldexpl(item % 2 ? 3 : -3, least + item));
            array_set(&problem.x, item, 0, ldexpl(4, least + item));
        }
        reflectors_send(&problem);
        OK(call_larfg(&problem.call));
        struct array *const arrays[] = {&problem.alpha, &problem.x, &problem.tau};
        for (size_t k = 0; k < COUNT(arrays); k++) {
            array_fetch(arrays[k]);
            for (int item = 0; item < count; item++) {
                const long double wanted[] = {ldexpl(item % 2 ? -5 : 5, least + item),
                                              item % 2 ? 0.5 : -0.5, round_to(type, 1.6L)};
                EXPECT_EXACTLY(array_take(arrays[k], item, 0), wanted[k]);
            }
            array_finish(arrays[k]);
        }
    }
}

static void known_values(void **state)
{
    expect_real(&F64, 3e-200, 4e-200, -5e-200, 0.5, 1.6, 2);
    expect_real(&F64, 3e200, 4e200, -5e200, 0.5, 1.6, 2);
    expect_real(&F64, 0x3p1021, 0x4p1021, -0x5p1021, 0.5, 1.6, 0);   /* alpha - beta overflows */
    expect_real(&F64, 0x15p1019, 0x1cp1019, -INFINITY, 0.5, 1.6, 1); /* and so does beta */
    expect_real(&F32, 0x15p123, 0x1cp123, -INFINITY, 0.5, 1.6, 1);
    expect_real(&F64, 0x1p1000, 0x1p-1074, -0x1p1000, 0, 2, 0);
    expect_real(&F64, -3, 0, -3, 0, 0, 0);
    expect_real(&F64, 0, 2, -2, 1, 1, 0);
    expect_real(&F64, -0.0, 2, -2, 1, 1, 0);
    expect_real(&F32, 0, 0, 0, 0, 0, 0);
    for (size_t i = 0; i < 2; i++) {
        expect_real(all_types[i], 1, INFINITY, -INFINITY, NAN, NAN, 0);
        expect_real(all_types[i], 1, NAN, NAN, NAN, NAN, 0);
        expect_real(all_types[i], NAN, 1, NAN, NAN, NAN, 0);
    }
}

/* With no x, a complex alpha is still made real. */
static void one_element_needs_no_x(void **state)
{
    for (size_t i = 0; i < COUNT(all_types); i++)
        for (enum form form = PLAIN; form <= STRIDED; form++) {
            const struct layout layout = {all_types[i], form, form == PLAIN ? 1 : 3, false, true};
            struct reflectors problem = reflectors_make(layout, 1, 1, 0, 0);
            reflectors_send(&problem);
            problem.call.x.data = NULL;
            OK(call_larfg(&problem.call));
            reflectors_finish(&problem);
        }
}

/* Zeros are left alone, signs and all, but one least subnormal among them is enough. */
static void only_zeros_give_the_identity(void **state)
{
    static const int64_t lengths[] = {5, 2000, 30000};
    for (size_t i = 0; i < COUNT(all_types) * COUNT(lengths); i++) {
        const struct type *type = all_types[i % 4];
        const int64_t n = lengths[i / 4], reals = (n - 1) * type->width;
        struct reflectors problem =
            reflectors_make((struct layout){type, BATCHED, 2, false, true}, n, 1, 0, -2000);
        for (int item = 0; item < 2 && type->width == 2; item++)
            array_set(&problem.alpha, item, 1, 0);
        array_set(&problem.x, 1, random_integer(0, reals - 1), ldexpl(1, least_exponent(type)));
        check(problem);
    }
}

int test_larfg(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(known_values),
        IN_HOST_MODE(exact_values_hold_at_every_exponent),
        IN_HOST_MODE(one_element_needs_no_x),
        IN_HOST_MODE(only_zeros_give_the_identity),
        IN_HOST_MODE(random_reflectors_follow_the_formulas),
        IN_DEVICE_MODE(large_problems_follow_the_formulas),
    };
    return cmocka_run_group_tests_name("larfg", tests, NULL, NULL);
}
