/* amax and amin against a search that compares sizes exactly. */
#include "shapes.h"

/* |re| + |im| as a rounded sum and its error, in a type in which it cannot overflow. */
struct size {
    long double high, low;
};

static struct size exact_size(const struct array *x, int64_t item, int64_t real)
{
    const long double a = fabsl(array_before(x, item, real));
    const long double b = x->width == 2 ? fabsl(array_before(x, item, real + 1)) : 0;
    const long double sum = a + b;
    return (struct size){sum, isinf(sum) ? 0 : a > b ? (a - sum) + b : (b - sum) + a};
}

static bool is_less(struct size a, struct size b)
{
    return a.high < b.high || (a.high == b.high && a.low < b.low);
}

static int64_t search(struct shape s, const struct array *x, int64_t item)
{
    struct size best = exact_size(x, item, 0);
    int64_t found = 0;
    for (int64_t i = 1; i < s.n && !isnan(best.high); i++) {
        const struct size size = exact_size(x, item, shape_real(s, 0, i));
        if (isnan(size.high) || (s.routine == &AMAX ? is_less(best, size) : is_less(size, best)))
            best = size, found = i;
    }
    return found + 1;
}

enum pattern {
    RANDOM,
    FEW_VALUES,
    ALL_EQUAL,
    NEAR_TIES,  /* complex sizes that differ only beyond the working precision */
    HUGE_PARTS, /* whose sums overflow */
    TINY_PARTS
};

static long double draw(const struct type *type, enum pattern pattern, int part, int64_t i)
{
    const long double sign = random_integer(0, 1) ? 1 : -1;
    switch (pattern) {
    case RANDOM:
        return random_unit();
    case FEW_VALUES:
        return sign * (long double)random_integer(1, 30);
    case ALL_EQUAL:
        return sign;
    case NEAR_TIES:
        return part == i % type->width ? sign : random_value(-(int)random_integer(20, 120));
    case HUGE_PARTS:
        return sign * ldexpl(1.5 + 0.49 * random_unit(), type->max_exponent);
    default:
        return sign * ulp(type, 0) * (long double)random_integer(1, 200);
    }
}

/* A few special values go in random places, so that equal ones land in different blocks. */
static void check_extreme(struct shape s)
{
    static const double specials[] = {NAN, -NAN, INFINITY, -INFINITY, 0, -0.0, 1000, 0.001};
    const enum pattern pattern = (enum pattern)random_integer(RANDOM, TINY_PARTS);
    struct array x = shape_vector(s, 0), result = array_of_scalars(&F64, 1, s.layout.batch);
    for (int64_t item = 0; item < s.layout.batch; item++) {
        for (int64_t i = 0; i < s.n; i++)
            for (int part = 0; part < x.width; part++)
                array_set(&x, item, shape_real(s, 0, i) + part,
                          draw(s.layout.type, pattern, part, i));
        const int64_t kind = random_integer(0, COUNT(specials) - 1);
        for (int64_t count = random_integer(-3, 4); count > 0; count--) {
            const int64_t i = count == 4 ? s.n - 1 : random_integer(0, s.n - 1);
            array_set(&x, item, shape_real(s, 0, i) + random_integer(0, x.width - 1),
                      random_integer(0, 3) ? specials[kind] : RANDOM_ITEM(specials));
        }
    }
    array_send(&x);
    array_send(&result);
    OK(s.routine->call(s.layout, s.n,
                       (struct operand[]){operand(&x, s.inc[0]), operand(&result, 0)}));
    array_fetch(&result);
    for (int64_t item = 0; item < s.layout.batch; item++) {
        const int64_t got = array_take_index(&result, item), wanted = search(s, &x, item);
        if (got != wanted)
            FAIL("item %" PRId64 " of pattern %d: got %" PRId64 ", not %" PRId64, item, pattern,
                 got, wanted);
    }
    array_finish(&result);
    array_expect_unchanged(&x);
}

static void amax_on_all_shapes(void **state)
{
    check_on_all_shapes(&AMAX, check_extreme);
}

static void amin_on_all_shapes(void **state)
{
    check_on_all_shapes(&AMIN, check_extreme);
}

static void expect_places(struct array x, int64_t greatest, int64_t smallest)
{
    struct array result = array_of_scalars(&F64, 1, 2);
    int64_t *places = array_send(&result);
    describe_case("%s starting with %Lg", x.layout.type->name, array_before(&x, 0, 0));
    OK(call_amax(x.layout, x.stride, operand(&x, 1), places));
    OK(call_amin(x.layout, x.stride, operand(&x, 1), places + 1));
    array_fetch(&result);
    EXPECT_EXACTLY(array_take_index(&result, 0), greatest);
    EXPECT_EXACTLY(array_take_index(&result, 1), smallest);
    array_finish(&result);
    array_expect_unchanged(&x);
}

static void extremes_on_published_cases(void **state)
{
    for (const struct type *t = &F32; t; t = t == &F32 ? &F64 : NULL) {
        const struct type *c = t == &F32 ? &C32 : &C64;
        const double most = t == &F32 ? FLT_MAX : DBL_MAX, tiny = (double)ulp(t, 0);
        expect_places(VECTOR(t, 8, -7, 9, 5, 9, 8, 7, 7), 3, 4);
        expect_places(VECTOR(t, 0, NAN, 2), 2, 2);
        expect_places(VECTOR(t, INFINITY, -NAN, NAN), 2, 2);
        expect_places(VECTOR(t, -0.0, 0, 0), 1, 1);
        expect_places(VECTOR(t, INFINITY, -INFINITY), 1, 1);
        expect_places(VECTOR(t, tiny, 0, -2 * tiny), 3, 2);
        expect_places(VECTOR(c, 0, 5, 3, -3, 5.5, 0), 2, 1); /* not by the modulus */
        expect_places(VECTOR(c, most, most / 2, most, -most, most / 4, most), 2, 3);
        expect_places(VECTOR(c, most, most, 1, INFINITY, INFINITY, INFINITY), 2, 1);
        expect_places(VECTOR(c, INFINITY, INFINITY, 0, INFINITY), 1, 1);
        expect_places(VECTOR(c, INFINITY, 0, INFINITY, NAN, NAN, 0), 2, 2);
        expect_places(VECTOR(c, most, tiny, most, 2 * tiny, 0, most), 2, 3);
        expect_places(VECTOR(c, tiny, tiny, 3 * tiny, 0, 0, tiny), 2, 3);
    }
}

int test_extremes(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(extremes_on_published_cases),
        IN_BOTH_MODES(amax_on_all_shapes),
        IN_BOTH_MODES(amin_on_all_shapes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
