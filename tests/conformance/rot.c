/* rot and rotm against the sequential definition in long double, with a running error bound. */
#include "suites.h"

static const struct type *const types[] = {&F32, &F64, &C32, &C64, &C32R, &C64R, &F16, &BF16};

struct problem {
    struct layout layout;
    int64_t n, incx, incy;
    struct array x, y;
};

struct matrix {
    long double complex h11, h21, h12, h22;
};

struct tracked {
    long double complex value;
    long double error;
};

static struct problem make_problem(struct layout l, int64_t n, int64_t incx, int64_t incy,
                                   int exponent)
{
    describe_case("%s n=%" PRId64 " incx=%" PRId64 " incy=%" PRId64 " form=%d batch=%" PRId64
                  " ex=%d",
                  l.type->name, n, incx, incy, l.form, l.batch, l.ex);
    struct problem p = {l,
                        n,
                        incx,
                        incy,
                        array_random_vector(l, n, incx, exponent),
                        array_random_vector(l, n, incy, exponent)};
    array_send(&p.x);
    array_send(&p.y);
    return p;
}

/* Three roundings in the execution type, and for 16-bit types one more when stored. */
static struct tracked combine(const struct type *type, long double complex a, struct tracked x,
                              long double complex b, struct tracked y)
{
    const long double complex value = a * x.value + b * y.value;
    const long double terms = size_of(a) * size_of(x.value) + size_of(b) * size_of(y.value);
    long double error = size_of(a) * x.error + size_of(b) * y.error;
    error +=
        3 * (type->real_bytes == 8 ? 0x1p-53L * terms + 0x1p-1074L : 0x1p-24L * terms + 0x1p-149L);
    if (type->real_bytes == 2)
        error += ulp(type, size_of(value) + error) / 2;
    return (struct tracked){value, error};
}

static void expect_transformed(struct problem *p, int64_t item, struct matrix h)
{
    struct tracked x = {0}, y = {0};
    for (int64_t i = 0; i < p->n; i++) {
        const int64_t at_x = vector_index(p->n, p->incx, i), at_y = vector_index(p->n, p->incy, i);
        if (i == 0 || p->incx != 0)
            x = (struct tracked){element_before(&p->x, item, at_x), 0};
        if (i == 0 || p->incy != 0)
            y = (struct tracked){element_before(&p->y, item, at_y), 0};
        const struct tracked new_x = combine(p->layout.type, h.h11, x, h.h12, y);
        y = combine(p->layout.type, h.h21, x, h.h22, y);
        x = new_x;
        if (i == p->n - 1 || p->incx != 0)
            expect_element(&p->x, item, at_x, x.value, x.error);
        if (i == p->n - 1 || p->incy != 0)
            expect_element(&p->y, item, at_y, y.value, y.error);
    }
}

static void check_rot(struct problem p, int64_t scalar_stride)
{
    const struct layout l = p.layout;
    const int64_t step = host_mode ? 0 : scalar_stride; /* the stride is for device mode alone */
    const int64_t count = 1 + (l.batch - 1) * step;
    struct array c = array_of_scalars(l.type, l.ex ? l.type->scalar_width : 1, count);
    struct array s = array_of_scalars(l.type, l.type->scalar_width, count);
    for (int64_t i = 0; i < count; i++) {
        array_set(&c, 0, i * c.width, 0.7 * random_unit()); /* any imaginary part stays a NaN */
        for (int part = 0; part < s.width; part++)
            array_set(&s, 0, i * s.width + part, 0.5 * random_unit());
    }
    OK(rtcblas_set_batch_scalar_stride(handle, scalar_stride));
    OK(call_rot(l, p.n, operand(&p.x, p.incx), operand(&p.y, p.incy), array_send(&c),
                array_send(&s)));
    array_fetch(&p.x);
    array_fetch(&p.y);
    for (int64_t item = 0; item < l.batch; item++) {
        const long double cosine = array_before(&c, 0, item * step * c.width);
        const long double complex sine = element_before(&s, 0, item * step);
        expect_transformed(&p, item, (struct matrix){cosine, -conjl(sine), sine, cosine});
    }
    array_finish(&p.x);
    array_finish(&p.y);
    array_expect_unchanged(&c);
    array_expect_unchanged(&s);
}

/* Entries that a flag implies are left as NaNs, which must not be used. */
static void check_rotm(struct problem p, int first_flag, bool share_param)
{
    const struct layout l = p.layout;
    struct array param = array_make(l, 1, 5, host_mode);
    share_param = share_param && l.form == STRIDED;
    for (int64_t item = 0; item < l.batch; item++) {
        const int flag = (int)((first_flag + 2 + item) % 4) - 2;
        array_set(&param, item, 0, flag);
        for (int entry = 1; entry <= 4; entry++)
            if (flag == -1 || flag == (entry == 1 || entry == 4))
                array_set(&param, item, entry, random_unit());
    }
    const struct operand given = {array_send(&param), 0, share_param ? 0 : param.stride};
    OK(call_rotm(l, p.n, operand(&p.x, p.incx), operand(&p.y, p.incy), given));
    array_fetch(&p.x);
    array_fetch(&p.y);
    for (int64_t item = 0; item < l.batch; item++) {
        long double h[5];
        for (int entry = 0; entry <= 4; entry++)
            h[entry] = array_before(&param, share_param ? 0 : item, entry);
        if (h[0] != -2)
            expect_transformed(&p, item,
                               h[0] == 0   ? (struct matrix){1, h[2], h[3], 1}
                               : h[0] == 1 ? (struct matrix){h[1], -1, 1, h[4]}
                                           : (struct matrix){h[1], h[2], h[3], h[4]});
    }
    array_finish(&p.x);
    array_finish(&p.y);
    array_expect_unchanged(&param);
}

static void apply(const struct type *type, int64_t n, struct array *x, int64_t incx,
                  struct array *y, int64_t incy, struct array c, struct array s)
{
    OK(call_rot(plain(type), n, operand(x, incx), operand(y, incy), array_argument(&c),
                array_argument(&s)));
    array_expect_unchanged(&c);
    array_expect_unchanged(&s);
}

static void rot_on_published_cases(void **state)
{
    for (size_t t = 0; t < 2; t++) {
        const struct type *real = types[t], *complex_type = types[t + 2];
        struct array x = VECTOR(real, 1, 2, 3), y = VECTOR(real, 4, 5, 6);
        apply(real, 3, &x, 1, &y, -1, SCALARS(real, 0.5), SCALARS(real, 0.25));
        EXPECT_ARRAY(&x, 0, 2, 2.25, 2.5);
        EXPECT_ARRAY(&y, 0, 1.25, 2, 2.75);

        x = VECTOR(real, 1), y = VECTOR(real, 2);
        apply(real, 4, &x, 0, &y, 0, SCALARS(real, 0.25), SCALARS(real, 0.5));
        EXPECT_ARRAY(&x, 0, -0.21484375);
        EXPECT_ARRAY(&y, 0, 0.0390625);

        x = VECTOR(complex_type, 1, 2), y = VECTOR(complex_type, 3, 4);
        apply(complex_type, 1, &x, 1, &y, 1, SCALARS(real, 0.5), SCALARS(real, 0.25, 0.5));
        EXPECT_ARRAY(&x, 0, -0.75, 3.5);
        EXPECT_ARRAY(&y, 0, 0.25, 2);

        /* The identity is no shortcut: 0 * Inf is a NaN. */
        x = VECTOR(real, 1), y = VECTOR(real, INFINITY);
        apply(real, 1, &x, 1, &y, 1, SCALARS(real, 1), SCALARS(real, 0));
        EXPECT_ARRAY(&x, 0, NAN);
        EXPECT_ARRAY(&y, 0, INFINITY);
    }
}

/* Each product is exact in a float, so the result must be its nearest neighbour, ties to even. */
static void rot_rounds_every_16_bit_number_once(void **state)
{
    static const double cosines[] = {1.5, 0x1.04p-3};
    const int64_t n = least(1 << 16, element_budget()), skip = (1 << 16) / n;
    for (size_t turn = 0; turn < 4; turn++) {
        const struct type *type = turn % 2 ? &BF16 : &F16;
        struct array x = array_make(plain(type), 1, n, false);
        struct array y = array_random_vector(plain(type), n, 1, -2000);
        for (int64_t i = 0; i < n; i++)
            ((uint16_t *)(x.before + x.offset))[i] = (uint16_t)(i * skip + i % skip);
        array_send(&x);
        array_send(&y);
        apply(type, n, &x, 1, &y, 1, SCALARS(type, cosines[turn / 2]), SCALARS(type, 0));
        array_fetch(&x);
        array_fetch(&y);
        for (int64_t i = 0; i < n; i++) {
            const long double before = array_before(&x, 0, i);
            EXPECT_EXACTLY(array_take(&x, 0, i), round_to(type, before * cosines[turn / 2]));
            EXPECT_EXACTLY(array_take(&y, 0, i), before * 0);
        }
        array_finish(&x);
        array_finish(&y);
    }
}

static void rot_and_rotm_on_rocblas_grid(void **state)
{
    static const int64_t sizes[] = {32, 1025, 5000, 800000, 1000000}, batches[] = {1, 5, 7};
    static const int64_t incs[][2] = {{1, 1}, {1, 2}, {2, 1}, {1, -1}, {-3, 1}, {-3, -3}};
    unsigned turn = 0;
    for (size_t s = 0; s < COUNT(sizes); s++)
        for (size_t i = 0; i < COUNT(incs); i++)
            for (size_t b = 0; b < COUNT(batches); b++, turn++) {
                const bool large = sizes[s] > 5000;
                const struct type *type = types[turn % (large ? 2 : COUNT(types))];
                struct layout l = {type, b == 0 ? PLAIN : BATCHED + turn % 2, batches[b],
                                   type->real_bytes == 2, turn % 5 == 0};
                if (sizes[s] * l.batch > least(element_budget(), 1000000))
                    continue;
                if (!large || (s + i) % 2 == 0)
                    check_rot(make_problem(l, sizes[s], incs[i][0], incs[i][1], SMALL_INTEGERS), 0);
                l.type = types[turn % 2];
                if (!large || (s + i) % 2 == 1)
                    check_rotm(make_problem(l, sizes[s], incs[i][0], incs[i][1], SMALL_INTEGERS),
                               (int)(turn / 3 % 4) - 2, false);
            }
}

static struct problem random_problem(const struct type *type)
{
    const int64_t budget = least(element_budget(), 40000);
    const int64_t incx = random_increment(true);
    const int64_t incy = random_integer(0, 2) ? random_increment(true) : incx;
    const struct layout l = random_layout(type, least(budget, 2000));
    const int64_t n = random_size(least(budget / l.batch, incx && incy ? budget : 8));
    const int exponent = (int)random_integer(type->min_exponent - 4, type->max_exponent - 9);
    return make_problem(l, n, incx, incy, exponent);
}

static void rot_on_random_cases(void **state)
{
    for (int round = 0; round < rounds(500); round++)
        check_rot(random_problem(RANDOM_ITEM(types)), random_integer(0, 2));
}

static void rotm_on_random_cases(void **state)
{
    for (int round = 0; round < rounds(200); round++)
        check_rotm(random_problem(types[round % 2]), (int)random_integer(-2, 1), round % 3 == 0);
}

/* Wide accesses need x and y to reach a boundary together, which random offsets seldom arrange. */
static void rot_at_every_alignment(void **state)
{
    for (size_t t = 0; t < COUNT(types); t++)
        for (int64_t incy = -1; incy <= 1; incy += 2)
            for (int shift = 0; shift < rounds(18); shift++) {
                const struct type *type = types[t];
                const int64_t n = (shift % 2 ? 2100 : 24) + random_integer(0, 7);
                struct problem p = {plain(type), n, 1, incy, .x = {.width = 0}};
                describe_case("%s n=%" PRId64 " incy=%" PRId64 " shift=%d", type->name, n, incy,
                              shift);
                struct array *both[] = {&p.x, &p.y};
                for (int v = 0; v < 2; v++) {
                    const int64_t reals =
                        v == 0 || incy == 1 ? shift : -(shift + n * type->width) & 7;
                    *both[v] = array_make(p.layout, type->width, n + 18, false);
                    both[v]->offset += (size_t)(reals * type->real_bytes);
                    for (int64_t real = 0; real < n * type->width; real++)
                        array_set(both[v], 0, real, random_unit());
                    array_send(both[v]);
                }
                check_rot(p, 0);
            }
}

int test_rot(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(rot_on_published_cases),
        IN_HOST_MODE(rot_rounds_every_16_bit_number_once),
        IN_BOTH_MODES(rot_and_rotm_on_rocblas_grid),
        IN_BOTH_MODES(rot_on_random_cases),
        IN_BOTH_MODES(rotm_on_random_cases),
        IN_HOST_MODE(rot_at_every_alignment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
