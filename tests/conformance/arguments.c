/* rocBLAS's checks, their order and its quick returns, for every type and form. */
#include "suites.h"

static const struct type *const types[] = {&F32, &F64, &C32, &C64};
static const struct operand none = {NULL, 1, 1};

/* Runs `check` on each layout with data that no call may change. */
static void for_each_layout(size_t type_count, void (*check)(struct layout, struct operand, void *))
{
    for (size_t t = 0; t < type_count; t++)
        for (enum form form = PLAIN; form <= STRIDED; form++) {
            const struct layout l = {types[t], form, form == PLAIN ? 1 : 2, false, false};
            struct array data = array_random_vector(l, 16, 1, 0),
                         scalar = SCALARS(l.type, 1, 1, 1, 1, 1);
            describe_case("%s form=%d", l.type->name, form);
            array_send(&data);
            check(l, operand(&data, 1), array_argument(&scalar));
            array_expect_unchanged(&data);
            array_expect_unchanged(&scalar);
        }
}

static void check_nrm2(struct layout l, struct operand x, void *result)
{
    for (l.ex = false;; l.ex = true) {
        EXPECT(invalid_pointer, call_nrm2(l, 4, x, NULL));
        EXPECT(invalid_pointer, call_nrm2(with_batch(l, 0), 0, none, NULL));
        EXPECT_TEXT(rtcblas_last_error(), "result is null");
        EXPECT(invalid_pointer, call_nrm2(l, 4, none, result));
        EXPECT_TEXT(rtcblas_last_error(), "x is null");
        for (int64_t empty = -1; empty <= 0; empty++) {
            struct array zeroed = SCALARS(l.type, 7, 7, 7);
            OK(call_nrm2(l, empty, none, array_argument(&zeroed)));
            EXPECT_ARRAY(&zeroed, 0, 0, l.batch == 2 ? 0 : 7, 7);
            if (l.form != PLAIN)
                OK(call_nrm2(with_batch(l, empty), 4, none, result));
        }
        if (l.ex)
            return;
    }
}

static void nrm2_checks_in_order(void **state)
{
    for_each_layout(4, check_nrm2);
}

static void check_rot(struct layout l, struct operand v, void *scalar)
{
    for (int64_t empty = -1; empty <= 0; empty++) {
        OK(call_rot(l, empty, none, none, NULL, NULL));
        OK(call_rot(with_batch(l, empty), l.form == PLAIN ? 0 : 4, none, none, NULL, NULL));
    }
    EXPECT(invalid_pointer, call_rot(l, 4, none, v, scalar, scalar));
    EXPECT(invalid_pointer, call_rot(l, 4, v, none, scalar, scalar));
    EXPECT(invalid_pointer, call_rot(l, 4, v, v, NULL, scalar));
    EXPECT(invalid_pointer, call_rot(l, 4, v, v, scalar, NULL));
    EXPECT_TEXT(rtcblas_last_error(), "s is null");
}

static void rot_checks_in_order(void **state)
{
    for_each_layout(4, check_rot);
}

static void check_rotm(struct layout l, struct operand v, void *scalar)
{
    struct array identity = array_make(l, 1, 5, host_mode);
    for (int64_t item = 0; item < l.batch; item++)
        array_set(&identity, item, 0, -2);
    const struct operand shared = {array_send(&identity), 0, 0}, each = operand(&identity, 0);
    for (int64_t empty = -1; empty <= 0; empty++) {
        OK(call_rotm(l, empty, none, none, none));
        OK(call_rotm(with_batch(l, empty), l.form == PLAIN ? 0 : 4, none, none, none));
    }
    EXPECT(invalid_pointer, call_rotm(l, 4, none, none, none));
    EXPECT_TEXT(rtcblas_last_error(), "param is null");
    if (host_mode && l.form != BATCHED)
        OK(call_rotm(l, 4, none, none, shared));
    if (!host_mode || l.form != PLAIN) {
        EXPECT(invalid_pointer, call_rotm(l, 4, none, v, each));
        EXPECT(invalid_pointer, call_rotm(l, 4, v, none, each));
    }
    OK(call_rotm(l, 4, v, v, each));
    array_expect_unchanged(&identity);
}

static void rotm_checks_in_order(void **state)
{
    for_each_layout(2, check_rotm);
}

static void check_givens(struct layout l, struct operand v, void *scalar)
{
    const struct operand nothing[] = {none, none, none, none, none};
    const bool has_rotmg = l.type->width == 1;
    for (int64_t empty = -1; empty <= 0 && l.form != PLAIN; empty++) {
        OK(call_rotg(with_batch(l, empty), nothing));
        if (has_rotmg)
            OK(call_rotmg(with_batch(l, empty), nothing));
    }
    for (size_t missing = 0; missing < COUNT(nothing); missing++) {
        struct operand o[] = {v, v, v, v, v};
        o[missing] = none;
        if (missing < 4)
            EXPECT(invalid_pointer, call_rotg(l, o));
        if (has_rotmg)
            EXPECT(invalid_pointer, call_rotmg(l, o));
    }
}

static void rotg_and_rotmg_check_in_order(void **state)
{
    for_each_layout(4, check_givens);
}

static void check_rank2(struct layout l, struct operand v, void *alpha)
{
    const rtcblas_fill up = rtcblas_fill_upper;
    const struct operand a = with_inc(v, 4), no_a = with_inc(none, 4);
    struct array zero = SCALARS(l.type, 0, -0.0);
    for (int h = 0; h < l.type->width; h++) {
        EXPECT(invalid_value, call_rank2(l, h, rtcblas_fill_full, -1, NULL, none, none, none));
        EXPECT(invalid_value, call_rank2(l, h, (rtcblas_fill)0, 4, alpha, v, v, a));
        EXPECT(invalid_size, call_rank2(l, h, up, -1, NULL, none, none, no_a));
        EXPECT(invalid_size, call_rank2(l, h, up, 0, NULL, with_inc(none, 0), none, no_a));
        EXPECT(invalid_size, call_rank2(l, h, up, 0, NULL, none, with_inc(none, 0), no_a));
        EXPECT(invalid_size, call_rank2(l, h, up, 0, NULL, none, none, with_inc(none, 0)));
        EXPECT(invalid_size, call_rank2(l, h, up, 5, alpha, v, v, a));
        EXPECT_TEXT(rtcblas_last_error(), "lda is 4");
        if (l.form != PLAIN) {
            EXPECT(invalid_size, call_rank2(with_batch(l, -1), h, up, 0, NULL, none, none, no_a));
            OK(call_rank2(with_batch(l, 0), h, up, 4, NULL, none, none, no_a));
        }
        OK(call_rank2(l, h, up, 0, NULL, none, none, none));
        EXPECT(invalid_pointer, call_rank2(l, h, up, 4, NULL, v, v, a));
        OK(call_rank2(l, h, up, 4, array_argument(&zero), none, none, no_a));
        for (int missing = 0; missing < 3; missing++)
            expect_status_at(__FILE__, __LINE__,
                             call_rank2(l, h, up, 4, alpha, missing == 0 ? none : v,
                                        missing == 1 ? none : v, missing == 2 ? no_a : a),
                             host_mode ? rtcblas_status_invalid_pointer : rtcblas_status_success);
    }
    array_expect_unchanged(&zero);
}

static void her2_and_syr2_check_in_order(void **state)
{
    for_each_layout(4, check_rank2);
}

static void a_null_handle_comes_first(void **state)
{
    const struct operand nothing[] = {none, none, none, none, none};
    rtcblas_handle kept = handle;
    handle = NULL;
    const rtcblas_status statuses[] = {
        call_nrm2(plain(&F16), 0, none, NULL),
        call_rot(plain(&F32), 0, none, none, NULL, NULL),
        call_rotm(plain(&F64), 0, none, none, none),
        call_rotg(plain(&C32), nothing),
        call_rotmg(plain(&F32), nothing),
        call_rank2(plain(&C64), true, rtcblas_fill_full, -1, NULL, none, none, none),
    };
    handle = kept;
    for (size_t i = 0; i < COUNT(statuses); i++)
        EXPECT(invalid_handle, statuses[i]);
    EXPECT_TEXT(rtcblas_last_error(), "rtcblas_zher2: the handle is null");
}

static bool is_listed(const int rows[][3], size_t count, int a, int b, int c)
{
    for (size_t i = 0; i < count; i++)
        if (rows[i][0] == a && rows[i][1] == b && rows[i][2] == c)
            return true;
    return false;
}

static void ex_takes_only_rocblas_combinations(void **state)
{
    /* Data, result or c and s, execution; in rocBLAS's numbers. */
    static const int nrm2[][3] = {{150, 150, 151}, {168, 168, 151}, {151, 151, 151},
                                  {152, 152, 152}, {154, 151, 151}, {155, 152, 152}};
    static const int rot[][3] = {{150, 150, 151}, {168, 168, 151}, {151, 151, 151},
                                 {152, 152, 152}, {154, 151, 154}, {154, 154, 154},
                                 {155, 152, 155}, {155, 155, 155}};
    static const rtcblas_datatype all[] = {0, 150, 151, 152, 153, 154, 155, 160, 168, 169, 255};
    struct array x = VECTOR(&F64, 0, 0), y = VECTOR(&F64, 0, 0), scalar = SCALARS(&F64, 0, 0);
    void *px = array_argument(&x), *py = array_argument(&y), *ps = array_argument(&scalar);
    for (size_t i = 0; i < COUNT(all) * COUNT(all) * COUNT(all); i++) {
        const rtcblas_datatype a = all[i % COUNT(all)], b = all[i / COUNT(all) % COUNT(all)],
                               c = all[i / COUNT(all) / COUNT(all)];
        describe_case("datatypes %d, %d, %d", a, b, c);
        expect_status_at(__FILE__, __LINE__, rtcblas_nrm2_ex(handle, 1, px, a, 1, ps, b, c),
                         is_listed(nrm2, COUNT(nrm2), (int)a, (int)b, (int)c) ? 0 : 2);
        expect_status_at(__FILE__, __LINE__,
                         rtcblas_rot_ex(handle, 1, px, a, 1, py, a, 1, ps, ps, b, c),
                         is_listed(rot, COUNT(rot), (int)a, (int)b, (int)c) ? 0 : 2);
    }
    EXPECT(not_implemented, rtcblas_rot_ex(handle, 1, px, 151, 1, py, 152, 1, ps, ps, 151, 151));

    /* Types are checked last. */
    OK(rtcblas_rot_ex(handle, 0, px, 255, 1, py, 255, 1, ps, ps, 255, 255));
    EXPECT(invalid_pointer, rtcblas_rot_ex(handle, 1, NULL, 255, 1, py, 255, 1, ps, ps, 255, 255));
    OK(rtcblas_nrm2_ex(handle, 0, px, 255, 1, ps, 255, 255));
    EXPECT(invalid_pointer, rtcblas_nrm2_ex(handle, 1, NULL, 255, 1, ps, 255, 255));
    array_expect_unchanged(&x);
    array_expect_unchanged(&y);
    array_expect_unchanged(&scalar);
}

static void negative_strides_walk_backwards(void **state)
{
    struct array x = VECTOR(&F32, 3, 4, 5, 12), result = SCALARS(&F32, 0, 0);
    OK(rtcblas_snrm2_strided_batched(handle, 2, (float *)array_argument(&x) + 2, 1, -2, 2,
                                     array_argument(&result)));
    EXPECT_ARRAY(&result, 0, 13, 5);
    array_expect_unchanged(&x);
}

int test_arguments(void)
{
    const struct CMUnitTest tests[] = {
        IN_HOST_MODE(a_null_handle_comes_first),
        IN_BOTH_MODES(nrm2_checks_in_order),
        IN_BOTH_MODES(rot_checks_in_order),
        IN_BOTH_MODES(rotm_checks_in_order),
        IN_BOTH_MODES(rotg_and_rotmg_check_in_order),
        IN_BOTH_MODES(her2_and_syr2_check_in_order),
        IN_BOTH_MODES(ex_takes_only_rocblas_combinations),
        IN_BOTH_MODES(negative_strides_walk_backwards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
