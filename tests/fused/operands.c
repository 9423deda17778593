/* What a program says of its operands and its passes; parameters; and outputs that are inputs. */
#include "examples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DT(name) rtcblas_datatype_##name
#define KIND(name) rtcblas_fused_kind_##name
#define TYPING(name) rtcblas_fused_typing_##name

static rtcblas_fused translate(rtcblas_datatype type, const char *text)
{
    rtcblas_fused program = NULL;
    describe_case("%s", text);
    OK(rtcblas_fused_translate(type, text, &program));
    return program;
}

static void a_program_describes_its_operands(void **state)
{
    static const rtcblas_datatype types[] = {DT(default), DT(bf16_r), DT(f64_r), DT(f32_c)};
    static const struct {
        const char *name;
        rtcblas_fused_kind kind;
        int written;
        rtcblas_fused_typing typing;
        rtcblas_datatype types[COUNT(types)];
    } wanted[] = {
        {"norm", KIND(real), 1, TYPING(real), {0, DT(f32_r), DT(f64_r), DT(f32_r)}},
        {"x", KIND(vector), 0, TYPING(none), {0, DT(bf16_r), DT(f64_r), DT(f32_c)}},
        {"unused", KIND(scalar), 0, TYPING(none), {0, DT(f32_r), DT(f64_r), DT(f32_c)}},
        {"p", KIND(parameter), 0, TYPING(real), {0, DT(f32_r), DT(f64_r), DT(f32_r)}},
        {"r", KIND(vector), 0, TYPING(real), {0, DT(f32_r), DT(f64_r), DT(f32_r)}},
        {"h", KIND(vector), 1, TYPING(exact), {DT(f16_r), DT(f16_r), DT(f16_r), DT(f16_r)}},
        {"f16", KIND(scalar), 0, TYPING(exact), {DT(i64_r), DT(i64_r), DT(i64_r), DT(i64_r)}},
    };
    for (size_t t = 0; t < COUNT(types); t++) {
        rtcblas_fused program =
            translate(types[t], "real norm; vector x; scalar unused; parameter p; vector real r;"
                                "norm = nrm2(x); vector f16 h; scalar i64 f16; if (p) h = r;");
        rtcblas_fused_operand_info info;
        size_t count = 0;
        OK(rtcblas_fused_get_operand_count(program, &count));
        assert_int_equal(count, COUNT(wanted));
        for (size_t i = 0; i < COUNT(wanted); i++) {
            OK(rtcblas_fused_get_operand_info(program, i, &info));
            assert_string_equal(info.name, wanted[i].name);
            assert_true(info.kind == wanted[i].kind && info.written == wanted[i].written);
            assert_true(info.typing == wanted[i].typing && info.type == wanted[i].types[t]);
        }
        EXPECT(invalid_value, rtcblas_fused_get_operand_info(program, count, &info));
        OK(rtcblas_fused_destroy(program));
    }
}

static void a_translated_program_is_loaded_by_its_first_run(void **state)
{
    const uint64_t before = kernels_loaded();
    rtcblas_fused program = translate(F64.data, "scalar a; a *= 1.375;");
    assert_int_equal(kernels_loaded(), before);
    EXPECT_RUN(program, 0, "8 -> 11");
    EXPECT_RUN(program, 0, "16 -> 22");
    assert_int_equal(kernels_loaded(), before + 1);
    OK(rtcblas_fused_destroy(program));
}

static void a_program_with_no_type_cannot_run(void **state)
{
    rtcblas_fused program = NULL;
    rtcblas_fused_operand_info info;
    double a[2] = {1, 2};
    int launches = 0;
    size_t length = 0;
    EXPECT(invalid_pointer, rtcblas_fused_translate(F64.data, NULL, &program));
    EXPECT(invalid_pointer, rtcblas_fused_translate(F64.data, "scalar a;", NULL));
    EXPECT(invalid_value, rtcblas_fused_translate(DT(default), "scalar a", &program));
    EXPECT(not_implemented, rtcblas_fused_create(handle, DT(default), "scalar a;", &program));

    program = translate(DT(default), "scalar complex a; a = 0;");
    OK(rtcblas_fused_get_operand_info(program, 0, &info));
    assert_true(info.typing == TYPING(complex) && info.type == DT(default));
    EXPECT(not_implemented, rtcblas_fused_run(handle, program, 0, &(rtcblas_operand){a, 0, 0}, 1));
    EXPECT(not_implemented, rtcblas_fused_get_launch_count(handle, program, 1, 1, &launches));
    EXPECT(not_implemented, rtcblas_fused_explain(handle, program, 1, 1, NULL, 0, &length));
    OK(rtcblas_fused_destroy(program));
}

static void explain_names_each_pass_and_its_memory(void **state)
{
    char text[1024], launches[80], cut[8] = "unset";
    size_t length = 0, again = 0;
    const uint64_t before = kernels_loaded();
    rtcblas_fused program = translate(
        F32.data, "vector x, y, z; top = maxval(x); e = exp(x - top) * z[i + 1]; y = e / sum(e);");
    OK(rtcblas_fused_explain(handle, program, 1 << 20, 1, text, sizeof text, &length));
    assert_int_equal(length, strlen(text));
    EXPECT_TEXT(text, "pass 1: reads x; takes maxval\n");
    EXPECT_TEXT(text, "pass 2: reads x, z (by subscript); writes e (scratch); takes sum\n");
    EXPECT_TEXT(text, "pass 3: reads e (scratch); writes y\n");
    snprintf(launches, sizeof launches, "f32, n = 1048576, batch of 1: 3 passes in %d launches\n",
             count_launches(program, 1 << 20, 1));
    EXPECT_TEXT(text, launches);
    EXPECT_TEXT(text, "scratch: 4194304 bytes for temporary vectors");
    assert_int_equal(kernels_loaded(), before);

    OK(rtcblas_fused_explain(handle, program, 1 << 20, 1, NULL, 0, &again));
    assert_int_equal(again, length);
    OK(rtcblas_fused_explain(handle, program, 1 << 20, 1, cut, 4, NULL));
    assert_true(strncmp(cut, text, 3) == 0 && cut[3] == '\0' && cut[4] == 't');
    EXPECT(invalid_pointer, rtcblas_fused_explain(handle, program, 1, 1, NULL, 1, &length));
    EXPECT(invalid_size, rtcblas_fused_explain(handle, program, -1, 1, NULL, 0, &length));
    EXPECT(invalid_handle, rtcblas_fused_explain(NULL, program, 1, 1, NULL, 0, &length));
    OK(rtcblas_fused_destroy(program));
}

/* Their increments and strides mean nothing, and they may change once the call has returned. */
static void parameters_are_read_from_the_host_and_serve_a_batch(void **state)
{
    struct array x = VECTOR(&F64, 1, 2, 3, 4), s = SCALARS(&F64, 0, 0);
    double p[] = {10, -1}, a[] = {0.5, -1};
    rtcblas_operand operands[] = {{array_argument(&x), 1, 2},
                                  {p, 3, 1},
                                  {a, RTCBLAS_AS_PARAMETER, 1},
                                  {array_argument(&s), 0, 1}};
    rtcblas_fused program =
        make_program(&F64, "vector x; parameter p; scalar a, s; x = p * x + a; s += sum(x);");
    OK(rtcblas_fused_run_strided_batched(handle, program, 2, operands, 4, 2));
    *p = *a = 2;
    OK(rtcblas_fused_run_strided_batched(handle, program, 2, operands, 4, 2));
    *p = *a = 0;

    operands[3].inc = RTCBLAS_AS_PARAMETER;
    EXPECT(invalid_value, rtcblas_fused_run(handle, program, 2, operands, 4));
    EXPECT_TEXT(rtcblas_last_error(), "s is written");
    operands[3].inc = 0;
    operands[1].data = NULL;
    EXPECT(invalid_pointer, rtcblas_fused_run(handle, program, 2, operands, 4));
    EXPECT_TEXT(rtcblas_last_error(), "p is null");
    EXPECT_ARRAY(&x, 0, 23, 43, 63, 83);
    EXPECT_ARRAY(&s, 0, 97, 217);
    OK(rtcblas_fused_destroy(program));
}

/* t is cheap to compute again, but by then its input has gone. */
static void an_output_may_be_exactly_an_input(void **state)
{
    struct array v = VECTOR(&F64, 1, 2, 3, 4), y = VECTOR(&F64, 0, 0, 0, 0);
    struct array s = SCALARS(&F64, 10, 20);
    const rtcblas_operand vector = {array_argument(&v), -1, 2}, scalar = {array_argument(&s), 0, 1};
    const rtcblas_operand operands[] = {vector, vector, {array_argument(&y), 1, 2}, scalar, scalar};
    rtcblas_fused program =
        make_program(&F64, "vector in, out, y; scalar old, new;"
                           "t = in + old; out = 2 * in; y = t + sum(out); new = old + y[0];");
    OK(rtcblas_fused_run_strided_batched(handle, program, 2, operands, COUNT(operands), 2));
    EXPECT_ARRAY(&v, 0, 2, 4, 6, 8);
    EXPECT_ARRAY(&y, 0, 18, 17, 38, 37);
    EXPECT_ARRAY(&s, 0, 28, 58);
    OK(rtcblas_fused_destroy(program));
}

static void any_other_shared_element_is_refused(void **state)
{
    struct array v = VECTOR(&F64, 1, 2, 3, 4, 5, 6, 7, 8);
    const double *at = array_argument(&v);
    const rtcblas_operand same = {at, 1, 3};
    const struct {
        const char *text;
        rtcblas_operand in;
    } cases[] = {
        {"vector out, in; out = in;", {at + 1, 1, 3}},
        {"vector out, in; out = in;", {at, -1, 3}},
        {"vector out, in; out = in;", {at, 0, 3}},
        {"vector out, in; out = in;", {at, 1, 0}},
        {"vector out, in; out = in[i];", same},
        {"vector out, in; t = in[0]; out = t;", same},
        {"vector out, in; out = 1; out += in;", same},
        {"vector out, in; out = 1; if (sum(in)) out = 2;", same},
        {"vector out, in; if (n > 9) out = 1; else out = in;", same},
        {"vector out, in; in = 1; out = 2;", same},
        {"vector out; vector i64 in; out = in;", same},
        {"vector out; scalar in; out = in;", same},
        {"scalar out, in; out = 1; out += in;", same},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        rtcblas_fused program = translate(F64.data, cases[i].text);
        EXPECT(invalid_value,
               rtcblas_fused_run_strided_batched(handle, program, 3,
                                                 (rtcblas_operand[]){same, cases[i].in}, 2, 2));
        EXPECT_TEXT(rtcblas_last_error(), "out is written");
        OK(rtcblas_fused_destroy(program));
    }
    array_expect_unchanged(&v);
}

/* out has the elements 6, 7 and 8, and `in` has three of its own from each start. */
static void a_lone_item_is_refused_exactly_where_it_shares_an_element(void **state)
{
    rtcblas_fused program = make_program(&F64, "vector out, in; out = in[i];");
    double *at = NULL;
    OK(rtcblas_malloc(handle, (void **)&at, 16 * sizeof *at));
    OK(rtcblas_memset(handle, at, 0, 16 * sizeof *at));
    for (int64_t inc = -3; inc <= 3; inc++)
        for (int64_t start = 0; start < 10; start++) {
            bool shares = false;
            for (int64_t k = 0; k < 3; k++)
                shares |= start + k * llabs(inc) >= 6 && start + k * llabs(inc) <= 8;
            const rtcblas_operand operands[] = {{at + 6, 1, 0}, {at + start, inc, 0}};
            describe_case("from %ld by %ld", (long)start, (long)inc);
            assert_int_equal(rtcblas_fused_run(handle, program, 3, operands, 2),
                             shares ? rtcblas_status_invalid_value : rtcblas_status_success);
        }
    OK(rtcblas_free(handle, at));
    OK(rtcblas_fused_destroy(program));
}

int test_operands(void)
{
    const struct CMUnitTest tests[] = {
        IN_HOST_MODE(a_program_describes_its_operands),
        IN_HOST_MODE(a_translated_program_is_loaded_by_its_first_run),
        IN_HOST_MODE(a_program_with_no_type_cannot_run),
        IN_HOST_MODE(explain_names_each_pass_and_its_memory),
        IN_BOTH_MODES(parameters_are_read_from_the_host_and_serve_a_batch),
        IN_BOTH_MODES(an_output_may_be_exactly_an_input),
        IN_DEVICE_MODE(any_other_shared_element_is_refused),
        IN_DEVICE_MODE(a_lone_item_is_refused_exactly_where_it_shares_an_element),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
