/* check_numerics: what is scanned, what is reported, and what a failure prevents. */
#include "suites.h"

#include <float.h>
#include <stdio.h>

enum {
    INFO = 1,
    WARN = 2,
    STOP = 4,
    ONLY_NAN_INF = 8
};

static char reports[4096];

static void collect(void *user, rtcblas_log_topic topic, const char *line)
{
    assert_int_equal(topic, rtcblas_log_numerics);
    snprintf(reports + strlen(reports), sizeof reports - strlen(reports), "%s\n", line);
}

static void set_mode(unsigned mode)
{
    reports[0] = '\0';
    OK(rtcblas_set_log(handle, 0, collect, NULL));
    OK(rtcblas_set_check_numerics(handle, mode));
}

static void the_first_bad_index_is_named(void **state)
{
    static const struct type *const types[] = {&F16, &BF16, &F32, &F64, &C32, &C64};
    static const char *const names[] = {"NaN", "Inf", "subnormal"};
    for (int round = 0; round < rounds(60); round++) {
        const struct type *type = types[round % 6];
        const struct layout l = random_layout(type, 9);
        const int64_t n = random_size(least(element_budget() / 9, 9000)),
                      inc = random_increment(false);
        const int64_t item = random_integer(0, l.batch - 1), first = random_integer(0, n - 1);
        const int kind = round / 6 % 3;
        struct array x = array_random_vector(l, n, inc, SMALL_INTEGERS);
        struct array result = array_of_scalars(type, 1, l.batch);
        array_set(&x, l.batch - 1, vector_index(n, inc, n - 1) * type->width + type->width - 1,
                  NAN);
        array_set(&x, item, vector_index(n, inc, first) * type->width + type->width - 1,
                  kind == 0   ? NAN
                  : kind == 1 ? -INFINITY
                              : ldexpl(1, type->min_exponent - 1));
        array_send(&x);

        char batch[40] = "", wanted[100];
        if (l.batch > 1)
            snprintf(batch, sizeof batch, " of batch item %" PRId64, item);
        snprintf(wanted, sizeof wanted, ": input x[%" PRId64 "]%s is %s", first, batch,
                 names[kind]);
        set_mode(STOP);
        EXPECT(check_numerics_fail, call_nrm2(l, n, operand(&x, inc), array_send(&result)));
        EXPECT_TEXT(rtcblas_last_error(), wanted);
        EXPECT_TEXT(rtcblas_last_error(), "nrm2");
        assert_string_equal(reports, "");
        array_expect_unchanged(&result);
        array_expect_unchanged(&x);
    }
}

/* Scalars, param and results steer a routine or come of it, and are left alone. */
static bool is_scanned(struct parameter p, enum access access)
{
    return p.role <= AS_REAL_NUMBER && (p.access & access);
}

/* The last real of the last item's last element, or for a triangle of the first column's. */
static void spoil(struct example *e, int which, long double value)
{
    const enum role role = e->routine->operands[which].role;
    const int64_t at = role == AS_VECTOR     ? vector_index(e->n, e->operands[which].inc, e->n - 1)
                       : role == AS_TRIANGLE ? e->n - 1
                                             : 0;
    array_set(&e->arrays[which], e->layout.batch - 1, (at + 1) * e->arrays[which].width - 1, value);
    array_send(&e->arrays[which]);
}

static void expect_finding(const struct example *e, int which, const char *stage, const char *text)
{
    const struct parameter p = e->routine->operands[which];
    char wanted[100];
    snprintf(wanted, sizeof wanted, ": %s %s%s%s is NaN", stage, p.name,
             p.role == AS_VECTOR     ? "[4]"
             : p.role == AS_TRIANGLE ? "[4,0]"
                                     : "",
             e->layout.batch > 1 ? " of batch item 2" : "");
    EXPECT_TEXT(text, wanted);
}

static void for_each_example(void (*check)(struct example))
{
    for (const struct routine *const *routine = routines; *routine; routine++)
        for (int t = 0; t < count_types(*routine); t++)
            for (enum form form = PLAIN; form <= STRIDED; form++) {
                const struct type *type = (*routine)->types[t];
                const struct layout l = {type, form, form == PLAIN ? 1 : 3, plain(type).ex, true};
                const int64_t inc = random_increment(false);
                check(example_make(*routine, l, 5, (*routine)->forwards_only ? llabs(inc) : inc));
            }
}

static void check_inputs(struct example e)
{
    set_mode(STOP);
    for (int i = 0; i < e.count; i++) {
        if (!is_scanned(e.routine->operands[i], READ))
            continue;
        spoil(&e, i, NAN);
        EXPECT(check_numerics_fail, example_call(&e));
        expect_finding(&e, i, "input", rtcblas_last_error());
        for (int each = 0; each < e.count; each++) {
            array_fetch(&e.arrays[each]);
            assert_memory_equal(e.arrays[each].after, e.arrays[each].before, e.arrays[each].bytes);
        }
        spoil(&e, i, 1);
    }
    OK(example_call(&e)); /* though what is only written holds NaNs, as do all the gaps */
    example_free(&e, NULL);
}

static void every_input_is_scanned(void **state)
{
    for_each_example(check_inputs);
}

/* A warning does not stop the call, so NaNs in all the inputs reach all the outputs. */
static void check_outputs(struct example e)
{
    for (int i = 0; i < e.count; i++)
        if (is_scanned(e.routine->operands[i], READ))
            spoil(&e, i, NAN);
    set_mode(WARN);
    OK(example_call(&e));
    for (int i = 0; i < e.count; i++)
        if (is_scanned(e.routine->operands[i], WRITTEN))
            expect_finding(&e, i, "output", reports);
    example_free(&e, NULL);
}

static void every_output_is_scanned(void **state)
{
    for_each_example(check_outputs);
}

static rtcblas_status rotate(unsigned mode, double x0, double y0, bool expect_change)
{
    struct array x = VECTOR(&F32, 0, x0), y = VECTOR(&F32, 0, y0), one = SCALARS(&F32, 1);
    set_mode(mode);
    const rtcblas_status status = call_rot(plain(&F32), 2, operand(&x, 1), operand(&y, 1),
                                           array_argument(&one), array_argument(&one));
    EXPECT_ARRAY(&x, 1, 0, expect_change ? x0 + y0 : x0);
    EXPECT_ARRAY(&y, 1, 0, expect_change ? y0 - x0 : y0);
    array_expect_unchanged(&one);
    return status;
}

static void each_mode_does_its_part(void **state)
{
    OK(rotate(INFO, 1, FLT_MIN, true));
    assert_string_equal(reports,
                        "rtcblas_srot: input x is fine\nrtcblas_srot: input y is fine\n"
                        "rtcblas_srot: output x is fine\nrtcblas_srot: output y is fine\n");
    OK(rotate(WARN | STOP, 1, 2, true));
    assert_string_equal(reports, "");
    OK(rotate(WARN, 1, 1e-40, true));
    assert_string_equal(reports, "rtcblas_srot: input y[1] is subnormal\n");
    OK(rotate(WARN | STOP | ONLY_NAN_INF, 1, 1e-40, true));
    OK(rotate(ONLY_NAN_INF, 1, NAN, true));
    assert_string_equal(reports, "");
    EXPECT(check_numerics_fail, rotate(STOP | ONLY_NAN_INF, 1, INFINITY, false));
    EXPECT(check_numerics_fail, rotate(WARN | STOP, 0x1p127, 0x1p127, true));
    assert_string_equal(reports, "rtcblas_srot: output x[1] is Inf\n");
}

static void only_the_used_triangle_is_scanned(void **state)
{
    struct array x = VECTOR(&C64, 1, 1, 1, 1), alpha = SCALARS(&C64, 1, 0);
    struct array a = VECTOR(&C64, 0, 0, 0, NAN, NAN, NAN, 0, 0, 0, 0);
    set_mode(STOP);
    for (rtcblas_fill uplo = rtcblas_fill_upper; uplo <= rtcblas_fill_lower; uplo++)
        expect_status_at(__FILE__, __LINE__,
                         call_rank2(plain(&C64), true, uplo, 2, array_argument(&alpha),
                                    operand(&x, 1), operand(&x, -1), operand(&a, 3)),
                         uplo == rtcblas_fill_upper ? 0 : rtcblas_status_check_numerics_fail);
    EXPECT_TEXT(rtcblas_last_error(), "rtcblas_zher2: input A[1,0] is NaN");
    EXPECT_ARRAY(&a, 0, 4, 0, 0, NAN, NAN, NAN, 4, 0, 4, 0);
    array_expect_unchanged(&x);
    array_expect_unchanged(&alpha);
}

static void generators_are_scanned_where_their_numbers_are(void **state)
{
    const struct layout l = {&F32, BATCHED, 3, false, true};
    struct array o[5];
    struct operand operands[5];
    for (int i = 0; i < 5; i++) {
        o[i] = array_make(l, 1, 5, host_mode);
        for (int64_t item = 0; item < l.batch && i < 4; item++)
            array_set(&o[i], item, 0, i == 3 && item == 2 ? NAN : 1);
        operands[i] = (struct operand){array_send(&o[i]), 0, 0};
    }
    set_mode(STOP);
    EXPECT(check_numerics_fail, call_rotmg(l, operands));
    EXPECT_TEXT(rtcblas_last_error(), "rtcblas_srotmg_batched: input y1 of batch item 2 is NaN");
    for (int i = 0; i < 5; i++)
        array_expect_unchanged(&o[i]);

    /* rotg's c and s are outputs: what they held before does not count. */
    struct array g[] = {SCALARS(&F32, 3, 0), SCALARS(&F32, 0, 4), SCALARS(&F32, NAN, NAN),
                        SCALARS(&F32, NAN, NAN)};
    for (int i = 0; i < 4; i++)
        operands[i] = operand(&g[i], 0);
    OK(call_rotg(plain(&C32), operands));
    EXPECT_ARRAY(&g[0], 0, 5, 0);
    EXPECT_ARRAY(&g[1], 0, 0, 4);
    EXPECT_ARRAY(&g[2], 0, 0.6);
    EXPECT_ARRAY(&g[3], 0, 0, -0.8);
}

int test_numerics(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(the_first_bad_index_is_named),
        IN_BOTH_MODES(every_input_is_scanned),
        IN_BOTH_MODES(every_output_is_scanned),
        IN_BOTH_MODES(each_mode_does_its_part),
        IN_BOTH_MODES(only_the_used_triangle_is_scanned),
        IN_BOTH_MODES(generators_are_scanned_where_their_numbers_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
