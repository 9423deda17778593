/* The checks of axpy to amin, their order and their quick returns, in every type and form. */
#include "suites.h"

#include <stdio.h>

/* Bits for the operands that a call goes without, by their places. */
enum {
    FIRST = 1,
    SECOND = 2,
    THIRD = 4,
    ALL = 7
};

static rtcblas_status without(struct example e, unsigned missing, int64_t n, int64_t batch)
{
    for (int i = 0; i < e.count; i++)
        if (missing >> i & 1U)
            e.operands[i].data = NULL;
    e.n = n;
    e.layout.batch = batch;
    return example_call(&e);
}

/* The reason must name the routine and, where only one can be meant, the operand. */
static void expect_null(const struct example *e, unsigned missing, int64_t n, int64_t batch,
                        int blamed)
{
    char wanted[40];
    snprintf(wanted, sizeof wanted, ": %s is null", e->routine->operands[blamed].name);
    EXPECT(invalid_pointer, without(*e, missing, n, batch));
    EXPECT_TEXT(rtcblas_last_error(), wanted);
    EXPECT_TEXT(rtcblas_last_error(), e->routine->name);
}

static void for_each_example(const struct routine *routine, void (*check)(struct example *))
{
    for (int t = 0; t < count_types(routine); t++)
        for (enum form form = PLAIN; form <= STRIDED; form++)
            for (int ex = 0; ex < 2; ex++) {
                const struct layout l = {routine->types[t], form, form == PLAIN ? 1 : 2, ex, false};
                struct example e = example_make(routine, l, 4, 1);
                rtcblas_handle kept = handle;
                handle = NULL;
                const rtcblas_status status = without(e, ALL, 0, 0);
                handle = kept;
                EXPECT(invalid_handle, status);
                check(&e);
                example_expect_unchanged(&e);
            }
}

static void expect_empty_calls_to_succeed(const struct example *e)
{
    for (int64_t empty = -1; empty <= 0; empty++) {
        OK(without(*e, ALL, empty, e->layout.batch));
        if (e->layout.form != PLAIN)
            OK(without(*e, ALL, 4, empty));
    }
}

static void set_alpha(struct example *e, double value)
{
    array_set(&e->arrays[0], 0, 0, value);
    array_set(&e->arrays[0], 0, 1, 0);
    array_send(&e->arrays[0]);
}

static void check_axpy(struct example *e)
{
    const int64_t batch = e->layout.batch;
    expect_empty_calls_to_succeed(e);
    expect_null(e, ALL, 4, batch, 0);
    for (int vector = 1; vector <= 2; vector++)
        if (host_mode)
            expect_null(e, 1U << vector, 4, batch, vector);
        else
            OK(without(*e, 1U << vector, 4, batch));
    set_alpha(e, 0);
    OK(without(*e, SECOND | THIRD, 4, batch));
}

static void check_scal(struct example *e)
{
    const struct type *type = e->layout.type;
    const int64_t batch = e->layout.batch;
    expect_empty_calls_to_succeed(e);
    for (e->operands[1].inc = -1; e->operands[1].inc <= 0; e->operands[1].inc++) {
        OK(without(*e, ALL, 4, batch));
        OK(example_call(e));
    }
    expect_null(e, FIRST, 4, batch, 0);
    expect_null(e, SECOND, 4, batch, 1);
    set_alpha(e, 1);
    if (host_mode && (e->layout.ex || type->real_bytes == 2))
        OK(without(*e, SECOND, 4, batch));
    else
        expect_null(e, SECOND, 4, batch, 1);
}

static void check_move(struct example *e)
{
    expect_empty_calls_to_succeed(e);
    expect_null(e, FIRST, 4, e->layout.batch, 0);
    expect_null(e, SECOND, 4, e->layout.batch, 1);
}

/* Every byte of each item's result must be zero, and no other changed. */
static void expect_zeroed(struct example *e, int64_t n)
{
    struct array *result = &e->arrays[e->count - 1];
    OK(without(*e, (1U << (e->count - 1)) - 1, n, e->layout.batch));
    array_fetch(result);
    for (int64_t real = 0; real < e->layout.batch * result->width; real++) {
        const long double value = array_take(result, 0, real);
        assert_true(value == 0 && !signbit(value));
    }
    assert_memory_equal(result->after, result->before, result->bytes);
    array_send(result);
}

static void check_dot(struct example *e)
{
    const int64_t batch = e->layout.batch;
    for (int64_t empty = -1; empty <= 0; empty++) {
        if (e->layout.form != PLAIN) {
            OK(without(*e, ALL, 4, empty));
            OK(without(*e, 0, 0, empty));
        }
        expect_null(e, ALL, empty, batch, 2);
        expect_zeroed(e, empty);
    }
    for (int i = 0; i < 3; i++)
        expect_null(e, 1U << i, 4, batch, i);
}

static void check_sizes(struct example *e)
{
    const int64_t batch = e->layout.batch;
    for (int64_t empty = -1; empty <= 0; empty++) {
        expect_null(e, ALL, empty, empty, 1);
        expect_zeroed(e, empty);
        if (e->layout.form != PLAIN)
            OK(without(*e, FIRST, 4, empty));
        e->operands[0].inc = empty;
        expect_zeroed(e, 4);
        e->operands[0].inc = 1;
    }
    expect_null(e, ALL, 4, batch, 1);
    expect_null(e, FIRST, 4, batch, 0);
}

static void axpy_and_scal_check_in_order(void **state)
{
    for_each_example(&AXPY, check_axpy);
    for_each_example(&SCAL, check_scal);
}

static void copy_and_swap_check_in_order(void **state)
{
    for_each_example(&COPY, check_move);
    for_each_example(&SWAP, check_move);
}

static void dot_checks_in_order(void **state)
{
    for_each_example(&DOT, check_dot);
    for_each_example(&DOTC, check_dot);
}

static void asum_amax_and_amin_check_in_order(void **state)
{
    for_each_example(&ASUM, check_sizes);
    for_each_example(&AMAX, check_sizes);
    for_each_example(&AMIN, check_sizes);
}

static rtcblas_status status_for(const int rows[][3], size_t count, const rtcblas_datatype types[3])
{
    for (size_t i = 0; i < count; i++)
        if (rows[i][0] == (int)types[0] && rows[i][1] == (int)types[1] &&
            rows[i][2] == (int)types[2])
            return rtcblas_status_success;
    return rtcblas_status_not_implemented;
}

static void ex_takes_only_rocblas_combinations(void **state)
{
    /* Scalar, data, execution; in rocBLAS's numbers. axpy lacks scal's last two. */
    static const int scal[][3] = {{150, 150, 150}, {150, 150, 151}, {151, 150, 151},
                                  {168, 168, 151}, {151, 168, 151}, {151, 151, 151},
                                  {152, 152, 152}, {154, 154, 154}, {155, 155, 155},
                                  {151, 154, 154}, {152, 155, 155}};
    static const int dot[][3] = {{150, 150, 150}, {150, 150, 151}, {168, 168, 151},
                                 {151, 151, 151}, {152, 151, 152}, {152, 152, 152},
                                 {154, 154, 154}, {155, 155, 155}};
    static const rtcblas_datatype all[] = {0,   150, 151, 152, 153, 154,
                                           155, 160, 161, 168, 169, 255};
    struct array vx = VECTOR(&F64, 0, 0), vy = VECTOR(&F64, 0, 0), scalar = SCALARS(&F64, 0, 0);
    void *x = array_argument(&vx), *y = array_argument(&vy), *s = array_argument(&scalar);
    for (size_t i = 0; i < COUNT(all) * COUNT(all) * COUNT(all); i++) {
        const rtcblas_datatype t[] = {all[i % COUNT(all)], all[i / COUNT(all) % COUNT(all)],
                                      all[i / COUNT(all) / COUNT(all)]};
        describe_case("datatypes %d, %d, %d", t[0], t[1], t[2]);
        const rtcblas_status statuses[][2] = {
            {rtcblas_axpy_ex(handle, 1, s, t[0], x, t[1], 1, y, t[1], 1, t[2]),
             status_for(scal, COUNT(scal) - 2, t)},
            {rtcblas_scal_ex(handle, 1, s, t[0], x, t[1], 1, t[2]),
             status_for(scal, COUNT(scal), t)},
            {rtcblas_dot_ex(handle, 1, x, t[1], 1, y, t[1], 1, s, t[0], t[2]),
             status_for(dot, COUNT(dot), t)},
            {rtcblas_dotc_ex(handle, 1, x, t[1], 1, y, t[1], 1, s, t[0], t[2]),
             status_for(dot, COUNT(dot), t)}};
        for (size_t call = 0; call < COUNT(statuses); call++)
            if (statuses[call][0] != statuses[call][1])
                FAIL("call %zu gave %s", call, rtcblas_status_to_string(statuses[call][0]));
    }
    EXPECT(not_implemented, rtcblas_axpy_ex(handle, 1, s, 151, x, 151, 1, y, 152, 1, 151));
    EXPECT_TEXT(rtcblas_last_error(), "rtcblas_axpy_ex: ");
    EXPECT(not_implemented, rtcblas_dot_ex(handle, 1, x, 151, 1, y, 152, 1, s, 152, 152));

    /* Where each routine checks its types. */
    OK(rtcblas_axpy_ex(handle, 0, s, 255, x, 255, 1, y, 255, 1, 255));
    EXPECT(invalid_pointer, rtcblas_axpy_ex(handle, 1, NULL, 255, x, 255, 1, y, 255, 1, 255));
    EXPECT(not_implemented, rtcblas_axpy_ex(handle, 1, s, 255, NULL, 255, 1, NULL, 255, 1, 255));
    OK(rtcblas_scal_ex(handle, 1, s, 255, x, 255, 0, 255));
    EXPECT(not_implemented, rtcblas_scal_ex(handle, 1, NULL, 255, NULL, 255, 1, 255));
    OK(rtcblas_dot_ex(handle, 0, x, 255, 1, y, 255, 1, s, 255, 255));
    EXPECT(invalid_pointer, rtcblas_dot_ex(handle, 1, x, 255, 1, NULL, 255, 1, s, 255, 255));
    array_expect_unchanged(&vx);
    array_expect_unchanged(&vy);
    array_expect_unchanged(&scalar);
}

/* From the last item to the first with a negative stride, and one x for all with a stride of 0. */
static void strides_may_be_negative_or_zero(void **state)
{
    struct array x = VECTOR(&F64, 1, 2), y = VECTOR(&F64, 3, 4, 5, 6), two = SCALARS(&F64, 2);
    struct array result = SCALARS(&F64, 0, 0);
    const struct layout l = {&F64, STRIDED, 2, false, false};
    const struct operand shared = {array_argument(&x), 1, 0};
    const struct operand backwards = {(double *)array_argument(&y) + 2, -1, -2};
    OK(call_dot(l, 2, shared, backwards, array_argument(&result)));
    OK(call_axpy(l, 2, array_argument(&two), shared, backwards));
    EXPECT_ARRAY(&result, 0, 16, 10);
    EXPECT_ARRAY(&y, 0, 7, 6, 9, 8);
    array_expect_unchanged(&x);
    array_expect_unchanged(&two);
}

int test_vector_arguments(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(axpy_and_scal_check_in_order),
        IN_BOTH_MODES(copy_and_swap_check_in_order),
        IN_BOTH_MODES(dot_checks_in_order),
        IN_BOTH_MODES(asum_amax_and_amin_check_in_order),
        IN_BOTH_MODES(ex_takes_only_rocblas_combinations),
        IN_BOTH_MODES(strides_may_be_negative_or_zero),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
