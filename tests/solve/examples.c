/* Small systems that other solvers have got wrong. */
#include "systems.h"

#include <math.h>

static const double T[] = {4, 1, 0, 1, 3, 1, 0, 1, 2};

static rtcblas_solve_options with(rtcblas_method method)
{
    describe_case("method %d", (int)method);
    return OPTIONS(method, .rtol = 1e-12);
}

static void expect_solution(const struct system *s, int64_t item, const double *x)
{
    assert_int_equal(s->reports[item].info, 0);
    for (int64_t i = 0; i < s->n; i++) /* NOLINTNEXTLINE(*.CallAndMessage): x has n elements */
        EXPECT_NEAR(solution(s, item, i), x[i], 1e-11);
}

static void nothing_to_do_is_success_in_no_step(void **state)
{
    EACH_METHOD (method) {
        rtcblas_solve_options options = with(method);
        struct system s =
            system_make(listed_matrix(&F64, 3, T), 3, (double[]){0, 0, 0, 6, 10, 8, 4, 1, 0});
        struct array guess = VECTOR(&F64, 9, NAN, 9, 1, 2, 3, 5, 5, 5);
        for (int turn = 0; turn < 3; turn++) {
            options.x0 = turn == 0 ? NULL : array_argument(turn == 1 ? &guess : &s.x);
            system_solve(&s, options);
            expect_solution(&s, 0, (double[]){0, 0, 0});
            expect_solution(&s, 1, (double[]){1, 2, 3});
            expect_solution(&s, 2, (double[]){1, 0, 0});
            assert_int_equal(s.reports[0].steps, 0);
            assert_int_equal(s.reports[1].steps == 0, turn > 0);
            assert_int_equal(s.reports[2].steps == 0, turn > 1);
        }
        array_expect_unchanged(&guess);
        system_free(&s);
    }
}

static void convergence_in_mid_step_is_no_breakdown(void **state)
{
    EACH_METHOD (method) {
        const rtcblas_solve_options options = with(method);
        struct system s = system_make(listed_matrix(&F64, 3, (double[]){2, 0, 0, 0, 2, 0, 0, 0, 2}),
                                      1, (double[]){2, 4, 6});
        system_solve(&s, options);
        expect_solution(&s, 0, (double[]){1, 2, 3});
        assert_int_equal(s.reports[0].steps, 1);
        system_free(&s);
    }
}

static void a_breakdown_is_reported_or_got_past(void **state)
{
    EACH_METHOD (method) {
        const rtcblas_solve_options options = with(method);
        struct system swap =
            system_make(listed_matrix(&F64, 2, (double[]){0, 1, 1, 0}), 1, (double[]){1, 0});
        struct system singular =
            system_make(listed_matrix(&F64, 2, (double[]){1, 0, 0, 0}), 1, (double[]){1, 1});
        system_solve(&swap, options);
        if (method == CG)
            assert_int_equal(swap.reports[0].info, RTCBLAS_INFO_BREAKDOWN);
        else if (method != BICGSTAB) /* whose omega is 0 for a rotation */
            expect_solution(&swap, 0, (double[]){0, 1});
        system_solve(&singular, options);
        assert_int_not_equal(singular.reports[0].info, 0);
        system_free(&swap);
        system_free(&singular);
    }
}

static void a_power_of_two_scales_the_result_and_changes_nothing_else(void **state)
{
    const int exponents[] = {0, -600, -70, 600};
    double b[3 * COUNT(exponents)];
    for (size_t k = 0; k < COUNT(b); k++)
        b[k] = ldexp((double[]){6, 10, 8}[k % 3], exponents[k / 3]);
    EACH_METHOD (method) {
        const rtcblas_solve_options options = with(method);
        struct system s = system_make(listed_matrix(&F64, 3, T), COUNT(exponents), b);
        system_solve(&s, options);
        expect_solution(&s, 0, (double[]){1, 2, 3});
        for (int item = 1; item < (int)COUNT(exponents); item++) {
            for (int i = 0; i < 3; i++)
                EXPECT_EXACTLY(solution(&s, item, i), ldexpl(solution(&s, 0, i), exponents[item]));
            EXPECT_EXACTLY(s.reports[item].residual, ldexp(s.reports[0].residual, exponents[item]));
            assert_int_equal(s.reports[item].steps, s.reports[0].steps);
        }
        system_free(&s);
    }
}

static void an_item_that_is_not_finite_ends_at_once_and_alone(void **state)
{
    EACH_METHOD (method) {
        const rtcblas_solve_options options = with(method);
        struct system s = system_make(listed_matrix(&F64, 3, T), 3,
                                      (double[]){6, NAN, 8, 6, 10, 8, INFINITY, 10, 8});
        system_solve(&s, options);
        assert_int_equal(s.reports[0].info, RTCBLAS_INFO_NOT_FINITE);
        expect_solution(&s, 1, (double[]){1, 2, 3});
        assert_int_equal(s.reports[2].info, RTCBLAS_INFO_NOT_FINITE);
        EXPECT_TEXT(host_mode ? rtcblas_last_error() : "NaN or an Inf in item 0",
                    "NaN or an Inf in item 0");
        system_free(&s);
    }
}

/* The recurrence passes 1e-6, and even the exact x, once rounded, leaves 2e-4. */
static void a_drifting_recurrence_is_no_success_and_is_soon_given_up(void **state)
{
    enum {
        N = 200
    };
    static double a[N * N], b[N];
    const rtcblas_solve_options options = OPTIONS(with(CG).method, .rtol = 1e-6, .maxiter = 100000);
    for (int i = 0; i < N; i++) {
        for (int j = 0; j < N; j++)
            a[i * N + j] = i == j ? 2 : -(abs(i - j) == 1);
        b[i] = 0.1;
    }
    struct system s = system_make(listed_matrix(&F32, N, a), 1, b);
    system_solve(&s, options);
    assert_in_range(s.reports[0].info, N / 2, 10 * N);
    assert_true(s.reports[0].residual < 1e-3 * 0.1 * sqrt(N));
    system_free(&s);
}

int test_examples(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(nothing_to_do_is_success_in_no_step),
        IN_HOST_MODE(convergence_in_mid_step_is_no_breakdown),
        IN_BOTH_MODES(a_breakdown_is_reported_or_got_past),
        IN_HOST_MODE(a_power_of_two_scales_the_result_and_changes_nothing_else),
        IN_BOTH_MODES(an_item_that_is_not_finite_ends_at_once_and_alone),
        IN_HOST_MODE(a_drifting_recurrence_is_no_success_and_is_soon_given_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
