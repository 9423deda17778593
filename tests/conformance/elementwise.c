/* axpy, scal, copy and swap against their sequential definitions. */
#include "shapes.h"

static const struct type *const reals[] = {&F32, &F64, &F16, &F16H, &BF16};

static struct array random_numbers(struct shape s, int vector, int exponent)
{
    struct array array = shape_vector(s, vector);
    for (int64_t item = 0; item < s.layout.batch; item++)
        for (int64_t i = 0; i < (s.inc[vector] ? s.n : 1); i++)
            for (int part = 0; part < array.width; part++)
                array_set(&array, item, shape_real(s, vector, i) + part, random_value(exponent));
    array_send(&array);
    return array;
}

/* From the subnormal numbers up to where a long run of additions to one element stays finite. */
static int random_exponent(struct shape s)
{
    const struct type *type = s.layout.type;
    return (int)random_integer(type->min_exponent - 4, type->max_exponent - 3 - ilogb((double)s.n));
}

struct alphas {
    struct array array;
    int64_t step;
};

/* Some are the value that makes the routine skip an item. The stride is for device mode alone. */
static struct alphas random_alphas(struct layout l, double idle)
{
    const int64_t stride = random_integer(0, 2), step = host_mode ? 0 : stride;
    struct array array =
        array_of_scalars(scalar_type(l.type), l.type->scalar_width, 1 + (l.batch - 1) * step);
    for (int64_t item = 0; item < (step ? l.batch : 1); item++) {
        const bool idles = random_integer(0, step ? 3 : 15) == 0;
        for (int part = 0; part < array.width; part++)
            array_set(&array, 0, item * step * array.width + part,
                      !idles ? 2 * random_unit()
                      : part ? 0
                             : idle);
    }
    OK(rtcblas_set_batch_scalar_stride(handle, stride));
    array_send(&array);
    return (struct alphas){array, step};
}

/* alpha x + y, and the most that each part may be off by. Where each part takes one operation of
 * the data's own type, that is nothing. */
static long double complex multiply_add(const struct type *type, long double complex alpha,
                                        long double complex x, long double complex y,
                                        long double *error)
{
    if (type->real_bytes == 4 && type->scalar_width == 1)
        return fmaf((float)alpha, (float)creall(x), (float)creall(y)) +
               fmaf((float)alpha, (float)cimagl(x), (float)cimagl(y)) * I;
    if (type->real_bytes == 8 && type->scalar_width == 1)
        return fma((double)alpha, (double)creall(x), (double)creall(y)) +
               fma((double)alpha, (double)cimagl(x), (double)cimagl(y)) * I;
    const long double complex value = alpha * x + y;
    const long double terms = size_of(alpha) * size_of(x) + size_of(y) + *error;
    *error += type->real_bytes == 2 ? 0x1p-24L * terms + ulp(type, size_of(value) + *error) / 2
                                    : 2 * ldexpl(terms, -type->digits) + ulp(type, 0);
    return value;
}

static void check_axpy(struct shape s)
{
    const int exponent = random_exponent(s);
    struct array x = random_numbers(s, 0, exponent), y = random_numbers(s, 1, exponent);
    struct alphas alphas = random_alphas(s.layout, 0);
    OK(call_axpy(s.layout, s.n, array_argument(&alphas.array), operand(&x, s.inc[0]),
                 operand(&y, s.inc[1])));
    array_fetch(&y);
    for (int64_t item = 0; item < s.layout.batch; item++) {
        const long double complex alpha = element_before(&alphas.array, 0, item * alphas.step);
        long double complex sum = 0;
        long double error = 0;
        for (int64_t i = 0; i < s.n && alpha != 0; i++) {
            const int64_t at = vector_index(s.n, s.inc[1], i);
            if (i == 0 || s.inc[1] != 0)
                sum = element_before(&y, item, at), error = 0;
            sum =
                multiply_add(s.layout.type, alpha,
                             element_before(&x, item, vector_index(s.n, s.inc[0], i)), sum, &error);
            if (i == s.n - 1 || s.inc[1] != 0)
                expect_element(&y, item, at, sum, error);
        }
    }
    array_finish(&y);
    array_expect_unchanged(&x);
    array_expect_unchanged(&alphas.array);
}

static void check_scal(struct shape s)
{
    struct array x = random_numbers(s, 0, random_exponent(s));
    struct alphas alphas = random_alphas(s.layout, 1);
    OK(call_scal(s.layout, s.n, array_argument(&alphas.array), operand(&x, s.inc[0])));
    array_fetch(&x);
    for (int64_t item = 0; item < s.layout.batch; item++) {
        const long double complex alpha = element_before(&alphas.array, 0, item * alphas.step);
        for (int64_t i = 0; i < s.n && alpha != 1; i++) {
            long double error = 0;
            const long double complex product = multiply_add(
                s.layout.type, alpha, element_before(&x, item, i * s.inc[0]), 0, &error);
            expect_element(&x, item, i * s.inc[0], product, error);
        }
    }
    array_finish(&x);
    array_expect_unchanged(&alphas.array);
}

/* Any bits, signalling NaNs among them. The host's copies then take the same steps. */
static void check_move(struct shape s)
{
    const size_t bytes = (size_t)s.layout.type->real_bytes * (size_t)s.layout.type->width;
    struct array both[] = {shape_vector(s, 0), shape_vector(s, 1)};
    for (int v = 0; v < 2; v++) {
        for (int64_t at = 0; at < s.layout.batch * s.n; at++) {
            uint16_t *element =
                (void *)array_address(&both[v], at / s.n, shape_real(s, v, at % s.n));
            for (size_t i = 0; i < bytes / 2; i++)
                element[i] = (uint16_t)random_integer(at % 4 ? 0 : 0xff80, 0xffff);
        }
        array_send(&both[v]);
    }
    OK(s.routine->call(
        s.layout, s.n,
        (struct operand[]){operand(&both[0], s.inc[0]), operand(&both[1], s.inc[1])}));
    for (int64_t at = 0; at < s.layout.batch * s.n; at++) {
        char *x = array_address(&both[0], at / s.n, shape_real(s, 0, at % s.n));
        char *y = array_address(&both[1], at / s.n, shape_real(s, 1, at % s.n)), old_y[16];
        memcpy(old_y, y, bytes);
        memcpy(y, x, bytes);
        if (s.routine == &SWAP)
            memcpy(x, old_y, bytes);
    }
    array_expect_unchanged(&both[0]);
    array_expect_unchanged(&both[1]);
}

static void axpy_on_all_shapes(void **state)
{
    check_on_all_shapes(&AXPY, check_axpy);
}

static void scal_on_all_shapes(void **state)
{
    check_on_all_shapes(&SCAL, check_scal);
}

static void copy_on_all_shapes(void **state)
{
    check_on_all_shapes(&COPY, check_move);
}

static void swap_on_all_shapes(void **state)
{
    check_on_all_shapes(&SWAP, check_move);
}

/* Each returns the vector that it updated, and uses up the others. */
static struct array *axpy(int64_t n, struct array alpha, struct array x, struct array y,
                          int64_t incy)
{
    static struct array updated;
    describe_case("axpy %s", y.layout.type->name);
    OK(call_axpy(y.layout, n, array_argument(&alpha), operand(&x, 1), operand(&y, incy)));
    array_expect_unchanged(&alpha);
    array_expect_unchanged(&x);
    updated = y;
    return &updated;
}

static struct array *scal(struct array alpha, struct array x)
{
    static struct array updated;
    describe_case("scal %s", x.layout.type->name);
    OK(call_scal(x.layout, x.stride, array_argument(&alpha), operand(&x, 1)));
    array_expect_unchanged(&alpha);
    updated = x;
    return &updated;
}

/* Any arithmetic would change their bits. */
static struct array signalling_nans(const struct type *type, int64_t n)
{
    struct array array = array_make(plain(type), type->width, n, false);
    array_send(&array);
    return array;
}

static void axpy_on_published_cases(void **state)
{
    for (size_t i = 0; i < COUNT(reals); i++) {
        const struct type *t = reals[i];
        EXPECT_ARRAY(axpy(3, SCALARS(t, 2), VECTOR(t, 1, 2, 3), VECTOR(t, 10), 0), 0, 22);
        EXPECT_ARRAY(axpy(2, SCALARS(t, -0.0), VECTOR(t, NAN, INFINITY), VECTOR(t, 1, 2), 1), 0, 1,
                     2);
        EXPECT_ARRAY(axpy(2, SCALARS(t, INFINITY), VECTOR(t, 0, -1), VECTOR(t, 1, 2), 1), 0, NAN,
                     -INFINITY);
        array_expect_unchanged(
            axpy(40, SCALARS(t, 0), signalling_nans(t, 40), signalling_nans(t, 40), 1));
    }
    for (const struct type *t = &C32; t; t = t == &C32 ? &C64 : NULL) {
        EXPECT_ARRAY(axpy(1, SCALARS(t, 0, 2), VECTOR(t, 3, 4), VECTOR(t, 1, 1), 1), 0, -7, 7);
        EXPECT_ARRAY(axpy(1, SCALARS(t, 2, 0), VECTOR(t, INFINITY, 1), VECTOR(t, 1, 1), 1), 0,
                     INFINITY, NAN);
        array_expect_unchanged(
            axpy(9, SCALARS(t, 0, -0.0), signalling_nans(t, 9), signalling_nans(t, 9), 1));
    }
    /* An f32 alpha is not first rounded to 16 bits, where this one would be Inf. */
    EXPECT_ARRAY(axpy(1, SCALARS(&F32, 0x1p20), VECTOR(&F16S, 0x1p-18), VECTOR(&F16S, 1), 1), 0, 5);
}

static void scal_on_published_cases(void **state)
{
    for (size_t i = 0; i < COUNT(reals); i++) {
        const struct type *t = reals[i];
        EXPECT_ARRAY(scal(SCALARS(t, 0), VECTOR(t, NAN, INFINITY, 2)), 0, NAN, NAN, 0);
        EXPECT_ARRAY(scal(SCALARS(t, NAN), VECTOR(t, 3)), 0, NAN);
        array_expect_unchanged(scal(SCALARS(t, 1), signalling_nans(t, 40)));

        struct array *zeros = scal(SCALARS(t, -2), VECTOR(t, 0, -0.0));
        array_fetch(zeros);
        assert_true(signbit(array_take(zeros, 0, 0)) && !signbit(array_take(zeros, 0, 1)));
        array_finish(zeros);
    }
    for (const struct type *t = &C32; t; t = t == &C32 ? &C64 : NULL) {
        const struct type *mixed = t == &C32 ? &C32R : &C64R;
        EXPECT_ARRAY(scal(SCALARS(t, 2, 0), VECTOR(t, INFINITY, 1)), 0, INFINITY, NAN);
        EXPECT_ARRAY(scal(SCALARS(t, 0, 2), VECTOR(t, INFINITY, 1)), 0, NAN, INFINITY);
        EXPECT_ARRAY(scal(SCALARS(t, 0, 0), VECTOR(t, NAN, 1)), 0, NAN, NAN);
        EXPECT_ARRAY(scal(SCALARS(t, 1, 2), VECTOR(t, 3, 4)), 0, -5, 10);
        EXPECT_ARRAY(scal(SCALARS(t == &C32 ? &F32 : &F64, 2), VECTOR(mixed, INFINITY, 1)), 0,
                     INFINITY, 2);
        array_expect_unchanged(scal(SCALARS(t, 1, 0), signalling_nans(t, 9)));
    }
    EXPECT_ARRAY(scal(SCALARS(&F32, 0x1p20), VECTOR(&F16S, 0x1p-18, 1)), 0, 4, INFINITY);
}

/* Each element meets only itself, so x may be y. */
static void a_vector_may_be_both_operands(void **state)
{
    const struct routine *const both[] = {&AXPY, &COPY, &SWAP};
    for (size_t r = 0; r < COUNT(both); r++) {
        struct example e = example_make(both[r], plain(&F32), 3001, 1);
        struct array *x = &e.arrays[e.count - 2];
        e.operands[e.count - 1] = e.operands[e.count - 2];
        OK(example_call(&e));
        for (int64_t i = 0; i < e.n && both[r] == &AXPY; i++) /* its alpha is 2 */
            array_set(x, 0, i, 3 * array_before(x, 0, i));
        example_expect_unchanged(&e);
    }
}

int test_elementwise(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(axpy_on_published_cases),      IN_BOTH_MODES(scal_on_published_cases),
        IN_BOTH_MODES(axpy_on_all_shapes),           IN_BOTH_MODES(scal_on_all_shapes),
        IN_DEVICE_MODE(copy_on_all_shapes),          IN_DEVICE_MODE(swap_on_all_shapes),
        IN_HOST_MODE(a_vector_may_be_both_operands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
