/* her2 and syr2 against their definitions in long double. */
#include "suites.h"

static const struct kind {
    const struct type *type;
    bool hermitian;
} kinds[] = {{&C32, true},  {&C64, true},  {&F32, false},
             {&F64, false}, {&C32, false}, {&C64, false}};

struct problem {
    struct layout layout;
    bool hermitian, upper;
    int64_t n, lda, incx, incy, scalar_stride;
    int exponent;
    const double *alpha; /* null for random ones */
};

/* Loops over the rows i and the columns j of the problem's triangle. */
#define FOR_TRIANGLE(p)                  \
    for (int64_t j = 0; j < (p)->n; j++) \
        for (int64_t i = (p)->upper ? 0 : j; i < ((p)->upper ? j + 1 : (p)->n); i++)

static void expect_updated(const struct problem *p, struct array *a, int64_t item,
                           long double complex alpha, const struct array *x, const struct array *y)
{
    const long double epsilon = ulp(p->layout.type, 1), tiniest = ulp(p->layout.type, 0);
    const long double complex alpha_prime = p->hermitian ? conjl(alpha) : alpha;
    FOR_TRIANGLE (p) {
        long double complex x_i = element_before(x, item, vector_index(p->n, p->incx, i));
        long double complex y_i = element_before(y, item, vector_index(p->n, p->incy, i));
        long double complex x_j = element_before(x, item, vector_index(p->n, p->incx, j));
        long double complex y_j = element_before(y, item, vector_index(p->n, p->incy, j));
        const int64_t at = i + j * p->lda;
        const bool is_real = p->hermitian && i == j;
        const long double complex old =
            is_real ? array_before(a, item, 2 * at) : element_before(a, item, at);
        const long double complex wanted = old + alpha * x_i * (p->hermitian ? conjl(y_j) : y_j) +
                                           alpha_prime * y_i * (p->hermitian ? conjl(x_j) : x_j);
        const long double terms = size_of(old) + size_of(alpha) * (size_of(x_i) * size_of(y_j) +
                                                                   size_of(y_i) * size_of(x_j));
        if (is_real) {
            EXPECT_NEAR(array_take(a, item, 2 * at), creall(wanted),
                        4 * (epsilon * terms + tiniest));
            EXPECT_EXACTLY(array_take(a, item, 2 * at + 1), 0);
        } else {
            expect_element(a, item, at, wanted, 4 * (epsilon * terms + tiniest));
        }
    }
}

/* The other triangle, the padding and the imaginary parts of her2's diagonal start as NaNs. */
static void check(const struct problem *p)
{
    const struct layout l = p->layout;
    const int width = l.type->width;
    const int64_t step = host_mode ? 0 : p->scalar_stride, count = 1 + (l.batch - 1) * step;
    describe_case("%s %s upper=%d n=%" PRId64 " lda=%" PRId64 " incx=%" PRId64 " incy=%" PRId64
                  " form=%d batch=%" PRId64,
                  l.type->name, p->hermitian ? "her2" : "syr2", p->upper, p->n, p->lda, p->incx,
                  p->incy, l.form, l.batch);
    struct array x = array_random_vector(l, p->n, p->incx, p->exponent);
    struct array y = array_random_vector(l, p->n, p->incy, p->exponent);
    struct array a = array_make(l, width, p->lda * (p->n - 1) + p->n, false);
    struct array alpha = array_of_scalars(l.type, width, count);
    for (int64_t real = 0; real < count * width; real++)
        array_set(&alpha, 0, real,
                  p->alpha               ? p->alpha[real % width]
                  : random_integer(0, 4) ? random_unit()
                                         : 0);
    for (int64_t item = 0; item < l.batch; item++)
        FOR_TRIANGLE (p) {
            for (int part = 0; part < (p->hermitian && i == j ? 1 : width); part++)
                array_set(
                    &a, item, (i + j * p->lda) * width + part,
                    random_value(p->exponent == SMALL_INTEGERS ? p->exponent : 2 * p->exponent));
        }
    array_send(&x);
    array_send(&y);
    array_send(&a);
    OK(rtcblas_set_batch_scalar_stride(handle, p->scalar_stride));
    OK(call_rank2(l, p->hermitian, p->upper ? rtcblas_fill_upper : rtcblas_fill_lower, p->n,
                  array_send(&alpha), operand(&x, p->incx), operand(&y, p->incy),
                  operand(&a, p->lda)));
    array_fetch(&a);
    for (int64_t item = 0; item < l.batch; item++)
        if (element_before(&alpha, 0, item * step) != 0)
            expect_updated(p, &a, item, element_before(&alpha, 0, item * step), &x, &y);
    array_finish(&a);
    array_expect_unchanged(&x);
    array_expect_unchanged(&y);
    array_expect_unchanged(&alpha);
}

static void update(int64_t n, struct array alpha, struct array x, int64_t incx, struct array y,
                   struct array *a)
{
    OK(call_rank2(a->layout, true, rtcblas_fill_upper, n, array_argument(&alpha), operand(&x, incx),
                  operand(&y, 1), operand(a, n)));
    array_expect_unchanged(&alpha);
    array_expect_unchanged(&x);
    array_expect_unchanged(&y);
}

static void her2_on_published_cases(void **state)
{
    for (size_t k = 0; k < 2; k++) {
        const struct type *t = kinds[k].type;
        struct array a = VECTOR(t, 0, 0, 77, 77, 0, 0, 0, 0);
        update(2, SCALARS(t, 1, 2), VECTOR(t, 1, 1, 99, 0, 2, 0), 2, VECTOR(t, 3, 0, 0, 1), &a);
        EXPECT_ARRAY(&a, 0, -6, 0, 77, 77, 9, -11, 8, 0);

        a = VECTOR(t, 5, NAN);
        update(1, SCALARS(t, 1, 0), VECTOR(t, 1, 1), 1, VECTOR(t, 2, 0), &a);
        EXPECT_ARRAY(&a, 0, 9, 0);

        a = VECTOR(t, 1, 0);
        update(1, SCALARS(t, 0.1, 0.2), VECTOR(t, 0.3, 0.7), 1, VECTOR(t, 0.9, 0.4), &a);
        EXPECT_ARRAY(&a, 2, 0.906, 0);

        a = VECTOR(t, 1, 9);
        update(1, SCALARS(t, 1, 0), VECTOR(t, 0, 0), 1, VECTOR(t, 0, 0), &a);
        EXPECT_ARRAY(&a, 0, 1, 0);

        a = VECTOR(t, 1, 9);
        update(1, SCALARS(t, 0, 0), VECTOR(t, NAN, 1), 1, VECTOR(t, 1, 1), &a);
        EXPECT_ARRAY(&a, 0, 1, 9);

        a = VECTOR(t, 1, 9, 77, 77, 2, 3, 4, 5);
        update(2, SCALARS(t, NAN, 0), VECTOR(t, 1, 1, 1, 1), 1, VECTOR(t, 1, 1, 1, 1), &a);
        EXPECT_ARRAY(&a, 0, NAN, 0, 77, 77, NAN, NAN, NAN, 0);
    }
}

static void her2_on_rocblas_grid(void **state)
{
    static const int64_t sizes[][2] = {{1, 1},       {10, 10},     {16, 100},
                                       {33, 35},     {65, 65},     {1000, 1000},
                                       {2011, 2500}, {2048, 2048}, {4011, 4012}};
    static const int64_t incs[][2] = {{1, 1}, {-1, 2}, {3, -1}, {2, 2}};
    static const double alphas[][2] = {{-1, 0.5}, {0, -0.5}, {4, 2}, {0, 0}};
    for (size_t s = 0; s < COUNT(sizes); s++) {
        const int64_t n = sizes[s][0];
        /* Small orders get every combination, large ones one each. */
        const unsigned first =
            n < 1000 ? 0 : 4 * ((unsigned)s % 3) + 16 * host_mode + (unsigned)s % 4;
        for (unsigned turn = first; turn < first + (unsigned)(n < 1000 ? rounds(128) : 1); turn++) {
            const bool batched = turn / 64 != 0;
            const struct problem p = {
                .layout = {kinds[(turn / 32 + s) % 2].type, batched ? BATCHED + turn % 2 : PLAIN,
                           batched ? 3 : 1, false, batched},
                .hermitian = true,
                .upper = turn / 16 % 2,
                .n = n,
                .lda = sizes[s][1],
                .incx = incs[turn % 4][0],
                .incy = incs[turn % 4][1],
                .exponent = SMALL_INTEGERS,
                .alpha = alphas[turn / 4 % 4],
            };
            if (n * n <= element_budget())
                check(&p);
        }
    }
}

static void her2_and_syr2_at_every_small_order(void **state)
{
    for (int64_t n = 1; n <= 140 && n * n <= element_budget(); n++)
        for (int upper = 0; upper < 2; upper++) {
            const struct kind kind = kinds[(n + upper) % (int64_t)COUNT(kinds)];
            check(&(struct problem){plain(kind.type), kind.hermitian, upper, n, n, 1, 1, 0, 0,
                                    (double[]){0.5, -0.25}});
        }
}

static void her2_and_syr2_on_random_cases(void **state)
{
    for (int round = 0; round < rounds(300); round++) {
        const struct kind kind = RANDOM_ITEM(kinds);
        const int64_t budget = least(element_budget(), round % 50 ? 100000 : 5000000);
        const struct layout l = random_layout(kind.type, least(budget, 500));
        const int64_t n = random_size((int64_t)sqrt((double)budget / (double)l.batch));
        const bool unit = random_integer(0, 1);
        check(&(struct problem){
            l, kind.hermitian, random_integer(0, 1), n, n + random_integer(0, 3),
            unit ? 1 : random_increment(false), unit ? 1 : random_increment(false),
            random_integer(0, 2),
            (int)random_integer(kind.type->min_exponent / 2, kind.type->max_exponent / 2 - 3),
            NULL});
    }
}

int test_rank2(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(her2_on_published_cases),
        IN_BOTH_MODES(her2_on_rocblas_grid),
        IN_HOST_MODE(her2_and_syr2_at_every_small_order),
        IN_BOTH_MODES(her2_and_syr2_on_random_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
