/* Results do not depend on the caller's floating-point state, which is left as it was. */
#include <rtcblas/rtcblas.h>

#include <fenv.h>
#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#define LONG_VECTOR (1 << 22) /* enough for helper threads */
#define TINY 1e-38F

static rtcblas_handle handle;
static float tiny[LONG_VECTOR];

/* Inputs are constants and outputs are only stored, so the test's own code does no arithmetic. */
struct results {
    rtcblas_status statuses[9];
    float norm, long_norm, x, y;
    double subnormal[4], spread[4], plain[4], modified[9], matrix;
    rtcblas_double_complex a, b, s;
    double c;
};

static void call_everything(struct results *r)
{
    static const struct results inputs = {.x = 0.1F,
                                          .y = 0.7F,
                                          .subnormal = {3e-310, 4e-310},
                                          .spread = {1e-200, 1e200},
                                          .plain = {1, 3},
                                          .modified = {1, 1, 1e100, 1e-100},
                                          .b = {3, 4}};
    static const float c = 0.6F, s = 0.8F;
    static const double alpha = 0x1p-1040, large = 0x1p520;
    memcpy(r, &inputs, sizeof inputs);
    rtcblas_status *status = r->statuses;
    *status++ = rtcblas_snrm2(handle, 4096, tiny, 1, &r->norm);
    *status++ = rtcblas_snrm2(handle, LONG_VECTOR, tiny, 1, &r->long_norm);
    *status++ = rtcblas_srot(handle, 1, &r->x, 1, &r->y, 1, &c, &s);
    for (double *const *at = (double *[]){r->subnormal, r->spread, r->plain, NULL}; *at; at++)
        *status++ = rtcblas_drotg(handle, *at, *at + 1, *at + 2, *at + 3);
    *status++ = rtcblas_zrotg(handle, &r->a, &r->b, &r->c, &r->s);
    double *m = r->modified;
    *status++ = rtcblas_drotmg(handle, m, m + 1, m + 2, m + 3, m + 4);
    *status =
        rtcblas_dsyr2(handle, rtcblas_fill_upper, 1, &alpha, &large, 1, &large, 1, &r->matrix, 1);
}

static void assert_near(double found, double expected, double tolerance)
{
    assert_true(fabs(found / expected - 1) <= tolerance);
}

struct state {
    int flags, traps, rounding;
    unsigned sse;
};

static struct state read_state(void)
{
    struct state state = {fetestexcept(FE_ALL_EXCEPT), fegetexcept(), fegetround(), 0};
#ifdef __x86_64__
    state.sse = _mm_getcsr();
#endif
    return state;
}

/* Call it with the state under test in force. */
static void check_calls(void)
{
    struct results found, plain;
    const struct state before = read_state();
    call_everything(&found);
    const struct state after = read_state();
    fesetenv(FE_DFL_ENV);

    assert_memory_equal(&before, &after, sizeof before);
    for (size_t i = 0; i < sizeof found.statuses / sizeof *found.statuses; i++)
        assert_int_equal(found.statuses[i], rtcblas_status_success);
    assert_near(found.norm, 64 * (double)TINY, 4 * FLT_EPSILON);
    assert_near(found.long_norm, 2048 * (double)TINY, 4 * FLT_EPSILON);
    assert_near(found.subnormal[2], 0.6, 1e-12);
    assert_near(found.subnormal[3], 0.8, 1e-12);
    assert_near(found.spread[0], 1e200, DBL_EPSILON);
    assert_near(hypot(found.a.x, found.a.y), 5, 4 * DBL_EPSILON);
    assert_near(found.modified[2] * sqrt(found.modified[0]), 1e100, 4 * DBL_EPSILON);
    assert_true(found.matrix == 2);
    call_everything(&plain);
    assert_memory_equal(&found, &plain, sizeof found);
}

static void with_traps(void **state)
{
    (void)state;
    fesetenv(FE_DFL_ENV);
    if (feenableexcept(FE_ALL_EXCEPT) == -1)
        skip();
    check_calls();
}

/* What linking with -Ofast does. */
static void with_subnormals_flushed(void **state)
{
    (void)state;
    fesetenv(FE_DFL_ENV);
#if defined(__x86_64__)
    _mm_setcsr(_mm_getcsr() | 0x8040);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(1UL << 24));
#else
    skip();
#endif
    check_calls();
}

static void with_directed_rounding(void **state)
{
    (void)state;
    for (const int *mode = (int[]){FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, -1}; *mode >= 0; mode++) {
        fesetround(*mode);
        check_calls();
    }
}

static void with_flags_clear_or_raised(void **state)
{
    (void)state;
    for (const int *flags = (int[]){0, FE_OVERFLOW, FE_ALL_EXCEPT, -1}; *flags >= 0; flags++) {
        fesetenv(FE_DFL_ENV);
        feraiseexcept(*flags);
        check_calls();
    }
}

static void check_numerics_still_sees_subnormals(void **state)
{
    double a = 3e-310, b = 1, c = 0, s = 0;
    (void)state;
    rtcblas_set_check_numerics(handle, rtcblas_check_numerics_mode_fail);
    feclearexcept(FE_ALL_EXCEPT);
#ifdef __x86_64__
    _mm_setcsr(_mm_getcsr() | 0x8040);
#endif
    const rtcblas_status status = rtcblas_drotg(handle, &a, &b, &c, &s);
    fesetenv(FE_DFL_ENV);
    assert_int_equal(status, rtcblas_status_check_numerics_fail);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_traps), cmocka_unit_test(with_subnormals_flushed),
        cmocka_unit_test(with_directed_rounding), cmocka_unit_test(with_flags_clear_or_raised),
        cmocka_unit_test(check_numerics_still_sees_subnormals)};
    for (size_t i = 0; i < LONG_VECTOR; i++)
        tiny[i] = TINY;
    if (rtcblas_configure("RTCBLAS_CPU_THREADS", "4") || rtcblas_create(&handle))
        return EXIT_FAILURE;
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return rtcblas_destroy(handle) || failed;
}
