/* However a solve is spread over blocks and launches, it gives the same bits. */
#include "systems.h"

/* Long enough for several blocks. */
static int64_t shared_length(void)
{
    return on_gpu() ? 5000 : is_imitated() ? 2100 : 60000;
}

static int looks;

static int count_look(void *limit)
{
    return ++looks == *(int *)limit;
}

static void one_block_or_all_give_the_same_bits(void **state)
{
    static const char *const crews[] = {"units=5,crew=5,patience=1M", "units=5,crew=1",
                                        "units=5,crew=2", "units=5,crew=5,patience=1"};
    const bool may_wait = on_gpu(); /* a cpu starts a late block only when another has ended */
    struct system s = system_make(random_matrix(&F64, CG, shared_length(), 1, true), 1, NULL);
    char *bits = NULL;
    for (size_t k = 0; k < COUNT(crews); k++) {
        describe_case("%s", crews[k]);
        use_traits(k > 0 || may_wait ? crews[k] : "units=5,crew=5");
        for (int turn = 0; turn < 2;
             turn++) { /* the second finds the counters as the first left them */
            system_solve(&s, OPTIONS(CG, JACOBI, .rtol = 1e-12, .maxiter = 4));
            bits = bits ? bits : bits_of(&s);
            expect_bits(&s, bits);
        }
    }
    use_traits(NULL);
    assert_true(s.reports[0].steps == 4 && s.reports[0].residual < 0.5);
    free(bits);
    system_free(&s);
}

/* The items take from no steps to several rounds. */
static void expect_same_bits_in_stints(rtcblas_method method, int64_t n, int64_t batch)
{
    int never = -1;
    const rtcblas_solve_options options = OPTIONS(method, JACOBI, .rtol = 1e-17,
                                                  .maxiter = n > 100         ? 3
                                                             : is_imitated() ? 12
                                                                             : 60,
                                                  .is_interrupted = count_look, .context = &never);
    struct system s = system_make(random_matrix(&F64, method, n, batch, n > 2000), batch, NULL);
    describe_case("method %d, n=%ld", (int)method, (long)n);
    for (int64_t i = 0; i < n && batch > 1; i++)
        array_set(&s.b, 1, i, 0);
    array_send(&s.b);
    use_traits("units=2");
    looks = 0;
    system_solve(&s, options);
    assert_int_equal(looks, 0);
    char *bits = bits_of(&s);
    use_traits("units=2,stint=1");
    array_send(&s.x);
    system_solve(&s, options);
    assert_true(looks >= s.reports[0].steps - 1 && looks > 1);
    expect_bits(&s, bits);
    use_traits(NULL);
    free(bits);
    system_free(&s);
}

/* On a GPU the first items are in shared memory, and the second are more than their seats. */
static void short_launches_give_the_same_bits(void **state)
{
    for (rtcblas_method method = CG; method <= BICGSTAB; method++)
        expect_same_bits_in_stints(method, 20, 3);
    expect_same_bits_in_stints(CG, 1600, 6);
    expect_same_bits_in_stints(CG, shared_length(), 1);
}

static void a_look_can_end_the_solve(void **state)
{
    int limit = 2;
    struct system s = system_make(random_matrix(&F64, CG, 30, 1, false), 1, NULL);
    use_traits("stint=1");
    for (rtcblas_method method = CG; method <= GMRES; method += GMRES) {
        looks = 0;
        EXPECT(interrupted, system_start(&s, OPTIONS(method, JACOBI, .restart = 2, 1e-12,
                                                     .is_interrupted = count_look, &limit)));
        assert_int_equal(looks, limit);
        system_solve(&s, OPTIONS(method, JACOBI));
        assert_int_equal(s.reports[0].info, 0);
    }
    use_traits(NULL);
    system_free(&s);
}

int test_launches(void)
{
    const struct CMUnitTest tests[] = {IN_HOST_MODE(one_block_or_all_give_the_same_bits),
                                       IN_DEVICE_MODE(short_launches_give_the_same_bits),
                                       IN_HOST_MODE(a_look_can_end_the_solve)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
