/* Every method on generated systems, in each type and with each preconditioner. */
#include "systems.h"

static double tolerance_for(const struct type *type)
{
    return type->real_bytes == 4 ? 1e-4 : 1e-10;
}

/* It is no help, but it is positive definite. */
static struct matrix preconditioner_for(const struct system *s)
{
    return random_matrix(s->b.layout.type, CG, s->n, s->batch, false);
}

static void expect_success(const struct type *type, rtcblas_method method,
                           rtcblas_preconditioner preconditioner, int64_t n, int64_t batch)
{
    static const rtcblas_operation operations[] = {0, NONE, TRANSPOSE, ADJOINT};
    const bool has_arrow = random_integer(0, 1);
    struct system s = system_make(
        random_matrix(type, method, n, random_integer(0, 2) ? batch : 1, has_arrow), batch, NULL);
    struct matrix m = preconditioner_for(&s);
    rtcblas_solve_options options =
        OPTIONS(method, preconditioner, RANDOM_ITEM(operations), (int)random_integer(9, 30),
                tolerance_for(type), .maxiter = 3000);
    if (preconditioner == rtcblas_preconditioner_matrix)
        options.M = m.sparse, options.stride_m = m.values.stride;
    describe_case("%s, method %d, preconditioner %d, trans %d, n=%ld, batch %ld, arrow %d",
                  type->name, (int)method, (int)preconditioner, (int)options.trans, (long)n,
                  (long)batch, has_arrow);
    system_solve(&s, options);
    for (int64_t item = 0; item < batch; item++)
        assert_int_equal(s.reports[item].info, 0);
    matrix_free(&m);
    system_free(&s);
}

/* An exhaustive run on a GPU tries every program. Otherwise each method has up to two. */
static void every_method_solves_what_suits_it(void **state)
{
    EACH_METHOD (method)
        for (unsigned kind = 0; kind < 3; kind++)
            for (unsigned t = 0; t < COUNT(sparse_types); t++) {
                const bool is_basic = kind == JACOBI && sparse_types[t] == &F64;
                const bool is_extra =
                    kind == (method % 2 ? JACOBI : 2) && t == (unsigned[]){2, 3, 3, 2}[method];
                if (!is_basic && !is_extra && !(on_gpu() && getenv("RTCBLAS_TEST_EXHAUSTIVE")))
                    continue;
                expect_success(sparse_types[t], method, kind, random_integer(0, 40), 3);
                expect_success(sparse_types[t], method, kind,
                               is_imitated()
                                   ? 70
                                   : random_integer(1000, element_budget() > 60000 ? 60000 : 3000),
                               random_integer(1, 2));
            }
}

/* In exact arithmetic, k distinct eigenvalues take k steps. */
static void a_method_takes_the_steps_that_theory_gives(void **state)
{
    enum {
        N = 12,
        K = 4
    };
    double a[N * N] = {0};
    for (int i = 0; i < N; i++)
        a[i * N + i] = 1 + i % K;
    EACH_METHOD (method) {
        struct system s = system_make(listed_matrix(&F64, N, a), 1, NULL);
        system_solve(&s, OPTIONS(method, JACOBI, .rtol = 1e-10));
        assert_true(s.reports[0].info == 0 && s.reports[0].steps == 1);
        for (int64_t most = K - 1; most <= K + 1; most++) {
            system_solve(&s, OPTIONS(method, .rtol = 1e-10, .maxiter = most));
            assert_int_equal(s.reports[0].info, most < K ? most : 0);
            assert_int_equal(s.reports[0].steps, most < K ? most : K);
        }
        system_free(&s);
    }
}

/* MINRES needs the modulus of the -7, and a 1 for the 0. */
static void jacobi_reads_the_diagonal_at_each_solve(void **state)
{
    struct system s = system_make(listed_matrix(&F64, 2, (double[]){2, 0, 0, 3}), 1, NULL);
    struct system zero = system_make(listed_matrix(&F64, 2, (double[]){0, 5, 5, -7}), 1, NULL);
    for (int turn = 0; turn < 2; turn++) {
        system_solve(&s, OPTIONS(CG, JACOBI, .atol = 1e-12));
        assert_true(s.reports[0].info == 0 && s.reports[0].steps == 1);
        array_set(&s.a.values, 0, 1, 1000);
        array_send(&s.a.values);
    }
    system_solve(&zero, OPTIONS(MINRES, JACOBI, .rtol = 1e-12));
    assert_int_equal(zero.reports[0].info, 0);
    system_free(&s);
    system_free(&zero);
}

int test_methods(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(every_method_solves_what_suits_it),
        IN_HOST_MODE(a_method_takes_the_steps_that_theory_gives),
        IN_HOST_MODE(jacobi_reads_the_diagonal_at_each_solve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
