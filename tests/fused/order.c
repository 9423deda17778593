/* Statements behave as if run one by one, however the work falls into lanes, blocks and launches.
 * The data are small integers, so every result is exact. */
#include "suites.h"

#include <stdio.h>
#include <string.h>

#define ITEMS 3
#define LONG 40009 /* several blocks on any device */

static const int64_t lengths[] = {5, 301, LONG};

/* Element i of every item is `first` + `slope` * (i % 4). */
static struct array ramp(int64_t n, double first, double slope)
{
    struct array array =
        array_make((struct layout){&F64, STRIDED, ITEMS, false, true}, 1, n, false);
    for (int64_t item = 0; item < ITEMS; item++)
        for (int64_t i = 0; i < n; i++)
            array_set(&array, item, i, first + slope * (double)(i % 4));
    array_send(&array);
    return array;
}

static struct array per_item(double first, double second, double third)
{
    struct array array =
        array_make((struct layout){&F64, STRIDED, ITEMS, false, true}, 1, 1, host_mode);
    const double values[ITEMS] = {first, second, third};
    for (int64_t item = 0; item < ITEMS; item++)
        array_set(&array, item, 0, values[item]);
    array_send(&array);
    return array;
}

static void expect_ramps(struct array *array, int64_t n, const double firsts[],
                         const double slopes[])
{
    array_fetch(array);
    for (int64_t item = 0; item < ITEMS; item++)
        for (int64_t i = 0; i < n; i++)
            EXPECT_EXACTLY(array_take(array, item, i),
                           firsts[item] + slopes[item] * (double)(i % 4));
    array_finish(array);
}

#define BY_ITEM(...) ((const double[ITEMS]){__VA_ARGS__})
#define EXPECT_SCALARS(array, ...) expect_ramps(array, 1, BY_ITEM(__VA_ARGS__), BY_ITEM(0))

static void every_block_reads_a_scalar_before_it_is_written(void **state)
{
    for (size_t k = 0; k < COUNT(lengths); k++) {
        struct array arrays[] = {ramp(lengths[k], 1, 1), per_item(2, 3, 4)};
        run_text(&F64, "vector x; scalar a; x *= a; a += 100; x += a;", lengths[k], arrays, 2);
        expect_ramps(&arrays[0], lengths[k], BY_ITEM(104, 106, 108), BY_ITEM(2, 3, 4));
        EXPECT_SCALARS(&arrays[1], 102, 103, 104);
    }
}

static void a_temporary_keeps_what_its_operand_has_lost(void **state)
{
    for (size_t k = 0; k < COUNT(lengths); k++) {
        struct array arrays[] = {ramp(lengths[k], 1, 1), ramp(lengths[k], 5, -1),
                                 per_item(1, 2, 3)};
        run_text(&F64,
                 "vector x, y; scalar a; old = x + a; x = a * y; a = maxabs(x);"
                 "y = old * maxabs(x + a); x -= old;",
                 lengths[k], arrays, 3);
        expect_ramps(&arrays[0], lengths[k], BY_ITEM(3, 7, 11), BY_ITEM(-2, -3, -4));
        expect_ramps(&arrays[1], lengths[k], BY_ITEM(20, 60, 120), BY_ITEM(10, 20, 30));
        EXPECT_SCALARS(&arrays[2], 5, 10, 15);
    }
}

/* In each program, a pass has a reduction to take but no memory to read or write. */
static void a_vector_that_was_given_a_scalar_still_has_n_elements(void **state)
{
    for (size_t k = 0; k < COUNT(lengths); k++) {
        const double n = (double)lengths[k];
        struct array arrays[] = {ramp(lengths[k], 1, 1), ramp(lengths[k], 5, -1),
                                 per_item(1, 2, 3)};
        run_text(&F64, "vector x, y; scalar a; y = a * maxabs(x); a = sum(y); y = x + a;",
                 lengths[k], arrays, 3);
        array_expect_unchanged(&arrays[0]);
        expect_ramps(&arrays[1], lengths[k], BY_ITEM(4 * n + 1, 8 * n + 1, 12 * n + 1),
                     BY_ITEM(1, 1, 1));
        EXPECT_SCALARS(&arrays[2], 4 * n, 8 * n, 12 * n);

        struct array others[] = {ramp(lengths[k], 1, 1), per_item(1, 2, 3)};
        run_text(&F64, "vector x; scalar a; x = a; a = dot(x, x); x = maxabs(x + a);", lengths[k],
                 others, 2);
        expect_ramps(&others[0], lengths[k], BY_ITEM(n + 1, 4 * n + 2, 9 * n + 3), BY_ITEM(0));
        EXPECT_SCALARS(&others[1], n, 4 * n, 9 * n);
    }
}

/* One item returns at once, one after the reduction, and one never. */
static void a_return_stops_its_own_item_in_every_later_launch(void **state)
{
    for (size_t k = 0; k < COUNT(lengths); k++) {
        struct array arrays[] = {ramp(lengths[k], 1, 1), ramp(lengths[k], 7, 0), per_item(0, 1, 2),
                                 per_item(10, 20, 30), per_item(-1, -2, -3)};
        run_text(&F64,
                 "vector x, y; scalar a, steps, top; steps += 1; x += 1; if (!a) return;"
                 "x *= a; top = maxabs(x); steps += 1; if (top < 6) return;"
                 "y = x + top; x += maxabs(y); steps += 1;",
                 lengths[k], arrays, COUNT(arrays));
        expect_ramps(&arrays[0], lengths[k], BY_ITEM(2, 2, 24), BY_ITEM(1, 1, 2));
        expect_ramps(&arrays[1], lengths[k], BY_ITEM(7, 7, 14), BY_ITEM(0, 0, 2));
        array_expect_unchanged(&arrays[2]);
        EXPECT_SCALARS(&arrays[3], 11, 22, 33);
        EXPECT_SCALARS(&arrays[4], -1, 5, 10);
    }
}

/* A lone item has more tiles than blocks. The second of its three passes goes backwards. */
static void each_pass_takes_each_element_of_a_long_item_once(void **state)
{
    const int64_t n = element_budget() < 4000037 ? element_budget() : 4000037;
    const struct layout lone = {&F64, PLAIN, 1, false, true};
    struct array arrays[] = {array_make(lone, 1, n, false), array_make(lone, 1, 1, false)};
    for (int64_t i = 0; i < n; i++)
        array_set(&arrays[0], 0, i, (double)i);
    array_set(&arrays[1], 0, 0, 0);
    array_send(&arrays[0]);
    array_send(&arrays[1]);
    run_text(&F64, "vector x; scalar s; x += 1; x += maxabs(x); s = sum(x); x -= s;", n, arrays, 2);

    const int64_t sum = n * (n + 1) / 2 + n * n;
    array_fetch(&arrays[0]);
    array_fetch(&arrays[1]);
    EXPECT_EXACTLY(array_take(&arrays[1], 0, 0), (double)sum);
    for (int64_t i = 0; i < n; i++)
        EXPECT_EXACTLY(array_take(&arrays[0], 0, i), (double)(i + 1 + n - sum));
    array_finish(&arrays[0]);
    array_finish(&arrays[1]);
}

/* Tiles start a little before the vector, which is not aligned, so there is one more than its
 * length needs. */
static void expect_two_added(rtcblas_handle on, const char *text, int64_t n)
{
    const double zero = 0;
    struct array x = array_make((struct layout){&F64, PLAIN, 1, false, true}, 1, n + 2, false);
    for (int64_t i = 0; i < n + 2; i++)
        array_set(&x, 0, i, (double)i);
    array_send(&x);
    const double *start = array_argument(&x);
    const int64_t first = (uintptr_t)start % 16 == 0;
    describe_case("%s, n=%ld", text, (long)n);
    rtcblas_fused program = make_program(&F64, text);
    OK(rtcblas_fused_run(on, program, n, (rtcblas_operand[]){{start + first, 1, 0}, {&zero, 0, 0}},
                         2));
    OK(rtcblas_synchronize(on));
    OK(rtcblas_fused_destroy(program));
    array_fetch(&x);
    for (int64_t i = 0; i < n + 2; i++)
        EXPECT_EXACTLY(array_take(&x, 0, i), (double)(i + (i >= first && i < first + n ? 2 : 0)));
    array_finish(&x);
}

/* A block takes several tiles if it has much to work out first, or if they fit the cache. With five
 * units, blocks go four abreast, and the second length leaves two over. */
static void runs_of_tiles_take_each_element_once(void **state)
{
    const char *const texts[] = {"vector x; parameter a; x += exp(a) + cos(a) + sin(a) + tanh(a);",
                                 "vector x; parameter a; x += a + 2;"};
    rtcblas_handle small = handle_with("units=5,cache=1G");
    for (size_t i = 0; i < COUNT(texts); i++) {
        if (element_budget() >= 1 << 22)
            expect_two_added(handle, texts[i], 1 << 22);
        expect_two_added(small, texts[i], 128 << 10);
        expect_two_added(small, texts[i], 150 << 10);
    }
    OK(rtcblas_destroy(small));
}

static void only_a_vector_that_needs_a_reduction_costs_a_launch(void **state)
{
    static const struct {
        const char *text;
        int launches;
    } cases[] = {
        {"vector x, y; scalar a; a = a / 2; y += a * x; a = dot(y, y) / asum(x) + maxabs(y);", 1},
        {"vector x, y; scalar a; a = nrm2(x); y += x; if (a < 1) return; a = sum(y);", 1},
        {"vector x, y; scalar a; y = x / nrm2(x); y = x;", 1},
        {"vector x, y; scalar a; x /= nrm2(x); y /= nrm2(y);", 2},
        {"vector x, y; scalar a; a = nrm2(x - sum(x) / sum(y));", 2},
        {"vector x, y; scalar a; y -= dot(x, y) * x; y /= nrm2(y);", 3},
    };
    const char *traits = NULL;
    OK(rtcblas_get_traits(handle, &traits));
    const bool merges_apart = strstr(traits, "split_l2=1") != NULL;
    for (size_t i = 0; i < COUNT(cases); i++) {
        describe_case("%s", cases[i].text);
        rtcblas_fused program = make_program(&F32, cases[i].text);
        assert_in_range(count_launches(program, 1 << 20, 1), cases[i].launches,
                        cases[i].launches * (merges_apart ? 2 : 1));
        assert_int_equal(count_launches(program, 1000, 1), 1);
        assert_int_equal(count_launches(program, 1 << 20, 1000), 1);
        assert_int_equal(count_launches(program, 1000, 0), 0);
        OK(rtcblas_fused_destroy(program));
    }
}

const char *text_of_many_reductions(void)
{
    static char text[4096];
    char *end = stpcpy(text, "vector x; scalar s; s = 0");
    for (int i = 0; i < 130; i++)
        end += sprintf(end, i % 16 ? "+ maxabs(x + %d)" : "+ sum(x == 4 ? %d : 0)", i);
    stpcpy(end, ";");
    return text;
}

/* More than one shuffle carries, and more than a block's shared memory takes in one pass. */
static void a_program_may_have_many_reductions(void **state)
{
    const char *text = text_of_many_reductions();
    for (size_t k = 0; k < COUNT(lengths); k++) {
        const int64_t n = lengths[k] == LONG ? LONG / 4 : lengths[k], fours = n / 4;
        const double total = 121 * 4 + (130 * 129 / 2.0 - 576) + 576 * (double)fours;
        struct array arrays[] = {ramp(n, 1, 1), per_item(0, 0, 0)};
        run_text(&F64, text, n, arrays, COUNT(arrays));
        array_expect_unchanged(&arrays[0]);
        EXPECT_SCALARS(&arrays[1], total, total, total);
    }
}

int test_order(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(every_block_reads_a_scalar_before_it_is_written),
        IN_BOTH_MODES(a_temporary_keeps_what_its_operand_has_lost),
        IN_BOTH_MODES(a_vector_that_was_given_a_scalar_still_has_n_elements),
        IN_BOTH_MODES(a_return_stops_its_own_item_in_every_later_launch),
        IN_DEVICE_MODE(each_pass_takes_each_element_of_a_long_item_once),
        IN_HOST_MODE(runs_of_tiles_take_each_element_once),
        IN_HOST_MODE(only_a_vector_that_needs_a_reduction_costs_a_launch),
        IN_DEVICE_MODE(a_program_may_have_many_reductions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
