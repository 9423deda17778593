/* What rtcblas_fused_create makes of text: its limits, its numbers, and spellings that mean the
 * same. */
#include "suites.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char text[1 << 15];

/* `head`, then `count` times `opening`, `middle`, `count` times `closing`, and `tail`. */
static const char *repeated(const char *head, int count, const char *opening, const char *middle,
                            const char *closing, const char *tail)
{
    char *end = stpcpy(text, head);
    for (int i = 0; i < count; i++)
        end = stpcpy(end, opening);
    end = stpcpy(end, middle);
    for (int i = 0; i < count; i++)
        end = stpcpy(end, closing);
    stpcpy(end, tail);
    return text;
}

static const char *followed_by(const char *more)
{
    stpcpy(text + strlen(text), more);
    return text;
}

static void expect_a(const char *program, double value)
{
    struct array a = SCALARS(&F64, 3);
    run_text(&F64, program, 0, &a, 1);
    EXPECT_ARRAY(&a, 0, value);
}

static void each_limit_is_reached_and_not_passed(void **state)
{
    const rtcblas_status too_big = rtcblas_status_invalid_size;
    const char *const shortest = "scalar a;a=a;";
    expect_a(repeated(shortest, 16384 - (int)strlen(shortest), " ", "", "", ""), 3);
    expect_refusal(&F64, followed_by(" "), too_big, "the text is past the limit of 16 KiB");

    expect_a(repeated("scalar a;", 256, "a += 1;", "", "", ""), 259);
    expect_refusal(&F64, followed_by("\nif (a) return;"), too_big,
                   "line 2, column 1: 'if' is past the limit of 256 statements");

    const char *const nestings[][2] = {{"(", ")"}, {"abs(", ")"}, {"-(", ")"}, {"0 ? 1 : ", ""}};
    for (size_t i = 0; i < COUNT(nestings); i++) {
        expect_a(repeated("scalar a; a = ", 64, nestings[i][0], "a", nestings[i][1], ";"), 3);
        expect_refusal(&F64,
                       repeated("scalar a; a = ", 65, nestings[i][0], "a", nestings[i][1], ";"),
                       too_big, "is past the limit of 64 levels of nesting");
    }
    expect_refusal(&F64, repeated("scalar a; a = ", 16000, "!", "a", "", ";"), too_big, "nesting");
    expect_a(repeated("scalar a; a = a", 2000, "+1", "", "", ";"), 2003);
}

static void expect_limit(const char *head, int count, const char *opening, const char *middle,
                         const char *closing, const char *error)
{
    rtcblas_fused program = NULL;
    describe_case("%d times %s", count, opening);
    OK(rtcblas_fused_translate(F64.data, repeated(head, count, opening, middle, closing, ""),
                               &program));
    OK(rtcblas_fused_destroy(program));
    expect_refusal(&F64, repeated(head, count + 1, opening, middle, closing, ""),
                   rtcblas_status_invalid_size, error);
}

static void bodies_passes_and_reductions_have_limits(void **state)
{
    const char *const head = "vector x; scalar a;";
    expect_limit(head, 64, "if (a) ", "a = 1;", "", "64 levels of nesting");
    expect_limit(head, 64, "if (a) { a += 1;", "", "}", "64 levels of nesting");
    expect_limit(head, 256, "if (a) return;", "", "", "256 statements");
    expect_limit(head, 128, "if (a) { return; }", "", "", "256 statements");
    expect_limit(head, 127, "x /= nrm2(x);", "", "", "past the limit of 128 passes");
    expect_limit(head, 64, "x += 1; a += sum(x) + asum(x) + nrm2(x) + maxabs(x);", "", "",
                 "'sum' is past the limit of 256 reductions");
}

/* A round of the second has 11 additions, a sum, a division, and 3 vectors past the eighth. */
static void operations_have_a_limit(void **state)
{
    const char *const error = "past the limit of 4096 operations";
    expect_limit("vector x;", 128, "x = exp(exp(exp(exp(x))));", "", "", error);
    expect_limit("vector a, b, c, d, e, f, g, h, j, k, l; scalar s;", 4096 / (11 + 8 + 8 + 3 * 4),
                 "s = sum(a + b + c + d + e + f + g + h + j + k + l + s) / s;", "", "", error);
}

static void a_program_has_up_to_32_operands(void **state)
{
    struct array arrays[32];
    char *end = text;
    for (int i = 0; i < 32; i++) {
        end += sprintf(end, "vector v%d;", i);
        arrays[i] = VECTOR(&F32, i, 1);
    }
    end = stpcpy(end, "v31 = v0");
    for (int i = 1; i < 32; i++)
        end += sprintf(end, "+ v%d", i);
    stpcpy(end, ";");
    run_text(&F32, text, 2, arrays, 32);
    EXPECT_ARRAY(&arrays[31], 0, 496, 32);
    for (int i = 0; i < 31; i++)
        array_expect_unchanged(&arrays[i]);
    expect_refusal(&F32, followed_by("real one_more;"), rtcblas_status_invalid_size,
                   "'one_more' is past the limit of 32 operands");
}

/* The names include C's keywords and the kernels' own. */
static void spacing_comments_and_names_make_no_new_kernel(void **state)
{
    static const char *const spellings[] = {
        "vector x,y;scalar a;t=a/7;y-=t*x;",
        "\xef\xbb\xbfvector\tx,y;\r\nscalar a; // \xce\xb1 */ \"\\\r\nt=(a)/7.0;\ry -= t * x; //",
        "vector double, while; scalar RTC_FN; _ = RTC_FN / .7e+1; while -= _ * double;",
        "vector v, k; scalar n1; state = n1 / 007; k -= state * v;",
        "vector i, else; scalar/**/n; /* // */ exp = n / 7; else -= exp /*/ */ * i;"};
    const uint64_t before = kernels_loaded();
    for (size_t i = 0; i < COUNT(spellings); i++) {
        struct array arrays[] = {VECTOR(&F64, 1, 2), VECTOR(&F64, 10, 20), SCALARS(&F64, 21)};
        run_text(&F64, spellings[i], 2, arrays, COUNT(arrays));
        array_expect_unchanged(&arrays[0]);
        EXPECT_ARRAY(&arrays[1], 0, 7, 14);
        array_expect_unchanged(&arrays[2]);
        assert_int_equal(kernels_loaded(), before + 1);
    }
}

/* The first is nearer to 1 + 2^-23 than to 1, but would tie if it became a double first. */
static void numbers_round_once_and_to_nearest(void **state)
{
    struct array arrays[] = {SCALARS(&F32, 0), SCALARS(&F32, 0), SCALARS(&F32, 0)};
    assert_int_equal(fesetround(FE_DOWNWARD), 0);
    run_text(&F32, "scalar a, b, c; a = 1.00000005960464477540; b = 0.1; c = 1 / 2;", 0, arrays, 3);
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    EXPECT_ARRAY(&arrays[0], 0, 0x1.000002p0);
    EXPECT_ARRAY(&arrays[1], 0, 0x1.99999ap-4);
    EXPECT_ARRAY(&arrays[2], 0, 0.5);
}

static void one_read_is_enough_for_a_temporary(void **state)
{
    expect_a("scalar a; t = 1; t = a; a += t; t = 0;", 6);
    expect_a("scalar a; t = a > 2; if (t) return; a = 0;", 3);
}

static void a_number_may_be_subnormal_but_may_not_vanish(void **state)
{
    const char *const reason = "column 15: expected a number that the program's type can hold";
    const char *const too_small[] = {"scalar a; a = 1e-60;", "scalar a; a = 7e-46;",
                                     "scalar a; a = 0.00010e-42;"};
    for (size_t i = 0; i < COUNT(too_small); i++)
        expect_refusal(i ? &C32 : &F32, too_small[i], rtcblas_status_invalid_value, reason);
    expect_refusal(&F64, "scalar a; a = 1e-400;", rtcblas_status_invalid_value, reason);
    expect_refusal(&F64, repeated("scalar a; a = 0.", 400, "0", "1;", "", ""),
                   rtcblas_status_invalid_value, reason);

    struct array arrays[] = {SCALARS(&F32, 1), SCALARS(&F32, 1)};
    run_text(&F32, "scalar a, b; a = 1.4e-45; b = 00.0e-999 + 0e19 + .0;", 0, arrays, 2);
    EXPECT_ARRAY(&arrays[0], 0, 0x1p-149);
    EXPECT_ARRAY(&arrays[1], 0, 0);
    expect_a("scalar a; a = 5e-324;", 0x1p-1074);
}

int test_text(void)
{
    const struct CMUnitTest tests[] = {
        IN_HOST_MODE(each_limit_is_reached_and_not_passed),
        IN_HOST_MODE(bodies_passes_and_reductions_have_limits),
        IN_HOST_MODE(operations_have_a_limit),
        IN_HOST_MODE(a_program_has_up_to_32_operands),
        IN_HOST_MODE(spacing_comments_and_names_make_no_new_kernel),
        IN_HOST_MODE(numbers_round_once_and_to_nearest),
        IN_HOST_MODE(one_read_is_enough_for_a_temporary),
        IN_HOST_MODE(a_number_may_be_subnormal_but_may_not_vanish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
