/* lasr and lasr_sweeps: their definition, and what they promise bit for bit. */
#include "problems.h"
#include "suites.h"

#include <math.h>
#include <string.h>

/* The documented operations, on `count` pairs of reals `step` apart. */
#define ROTATE_PAIRS(real, fused)                           \
    for (int64_t i = 0; i < count * step; i += step) {      \
        const real x = ((real *)p)[i], y = ((real *)q)[i];  \
        ((real *)p)[i] = fused((real)c, x, (real)s * y);    \
        ((real *)q)[i] = fused((real)c, y, -((real)s * x)); \
    }

static void rotate_on_host(const struct type *type, void *p, void *q, int64_t count, int64_t step,
                           long double c, long double s)
{
    if (type->real_bytes == 4)
        ROTATE_PAIRS(float, fmaf)
    else
        ROTATE_PAIRS(double, fma)
}

/* One rotation after another, on the host copy. */
static void apply_definition(struct problem *problem)
{
    const struct sweeps *call = &problem->call;
    const int64_t width = call->layout.type->width, column = call->a.ld * width;
    const bool left = call->side == LEFT;
    const int64_t along = left ? width : column;
    for (int64_t item = 0; item < call->layout.batch; item++)
        for (int64_t j = 0; j < call->k; j++)
            for (int64_t t = 0; t < rotations_of(call); t++) {
                const struct pair pair = pair_at(call, t);
                const long double c = array_before(&problem->c, item, j * call->c.ld + pair.r);
                const long double s = array_before(&problem->s, item, j * call->s.ld + pair.r);
                for (int part = 0; part < width && !(c == 1 && s == 0); part++)
                    rotate_on_host(call->layout.type,
                                   array_address(&problem->a, item, pair.p * along + part),
                                   array_address(&problem->a, item, pair.q * along + part),
                                   left ? call->n : call->m, left ? column : width, c, s);
            }
}

static void check_by_definition(struct problem problem)
{
    problem_send(&problem);
    OK(call_sweeps(&problem.call));
    apply_definition(&problem);
    problem_finish(&problem, 0);
}

static int64_t at_least(int64_t least, int64_t value)
{
    return value < least ? least : value;
}

/* Of up to about `pairs` rotated pairs, spent on any mix of lines, length and batch. */
static struct sweeps random_call(int64_t pairs, int64_t k)
{
    const int64_t wanted = pairs / at_least(1, k / 4);
    const int64_t elements = wanted < element_budget() / 5 ? wanted : element_budget() / 5;
    const int64_t length = random_size(on_gpu() || device.wave_size == 1 ? 2000 : 600);
    const int64_t lines = random_size(at_least(1, elements / at_least(length, 32)));
    const int64_t most_batch = at_least(1, elements / at_least(lines, 32) / at_least(length, 16));
    return random_options(random_layout(RANDOM_ITEM(all_types), most_batch), lines, length, k);
}

static int random_identity_percent(void)
{
    static const int percents[] = {0, 0, 1, 30};
    return RANDOM_ITEM(percents);
}

static void one_sweep_follows_the_definition(void **state)
{
    for (int round = 0; round < rounds(on_gpu() ? 400 : 150); round++)
        check_by_definition(
            problem_make(random_call(on_gpu() ? 2000000 : 200000, 0), random_identity_percent()));
}

static void every_count_of_sweeps_follows_the_definition(void **state)
{
    for (int round = 0; round < rounds(on_gpu() ? 350 : 70); round++)
        check_by_definition(problem_make(random_call(on_gpu() ? 2000000 : 200000, round % 70 + 1),
                                         random_identity_percent()));
}

/* The number of lines, beside the device's size, decides the shape of tiles and pipelines. */
static void every_shape_of_tile_follows_the_definition(void **state)
{
    const int64_t most_lines = device.compute_units * (on_gpu() ? 2000L : 600);
    for (size_t i = 0; i < COUNT(all_types); i++)
        for (int64_t lines = 3; lines < most_lines && lines * 70 < element_budget(); lines *= 2) {
            struct layout layout = plain(all_types[i]);
            layout.ragged = true;
            const int64_t length = lines < (on_gpu() ? 5000 : 100) ? 300 : 70;
            check_by_definition(problem_make(random_options(layout, lines, length, 0), 1));
            if (lines < most_lines / 4)
                check_by_definition(
                    problem_make(random_options(layout, lines, length, random_integer(2, 32)), 0));
        }
}

static void batches_may_exceed_a_grid(void **state)
{
    if (element_budget() < 1000000)
        skip();
    for (int64_t k = 0; k <= 2; k += 2) {
        const struct layout layout = {&F64, k ? BATCHED : STRIDED, k ? 65539 : 65539 * 32, 0, 0};
        check_by_definition(problem_make(random_options(layout, 1, 2, k), 0));
    }
}

static void known_values(void **state)
{
    struct array a = VECTOR(&F64, 1, 2, 4), c = VECTOR(&F64, 0.5, 0.25), s = VECTOR(&F64, 0.75, 2);
    OK(rtcblas_dlasr(handle, LEFT, VARIABLE, FORWARD, 3, 1, array_argument(&c), array_argument(&s),
                     array_argument(&a), 3));
    EXPECT_ARRAY(&a, 0, 2, 8.0625, 0.5);
    array_expect_unchanged(&c);
    array_expect_unchanged(&s);
}

/* Even a signalling NaN comes through, which any arithmetic would make quiet. */
static void identities_change_no_bit(void **state)
{
    for (int round = 0; round < rounds(16); round++) {
        struct problem problem = problem_make(random_call(3000, round % 2 ? 3L * round : 0), 100);
        array_free(&problem.a);
        problem.a = array_make(problem.call.layout, problem.a.width,
                               problem.call.n * problem.call.a.ld, false);
        array_set(&problem.a, 0, 0, -0.0);
        problem_send(&problem);
        OK(call_sweeps(&problem.call));
        array_expect_unchanged(&problem.a);
        array_free(&problem.c);
        array_free(&problem.s);
    }
}

/* c = 1 alone, or s = 0 alone, is no identity; s = -0 is as good as 0. */
static void only_identities_stop_inf_and_nan(void **state)
{
    static const double specials[] = {INFINITY, -INFINITY, NAN, 0.0, -0.0};
    static const double rotations[][2] = {{1, 0}, {1, -0.0}, {1, 0}, {1, 1e-30}, {-1, 0}, {0, 1}};
    for (int round = 0; round < rounds(40); round++) {
        struct problem problem = problem_make(random_call(3000, round % 4), 0);
        const struct sweeps *call = &problem.call;
        for (int64_t j = 0; j < call->k; j++)
            for (int64_t r = 0; r < rotations_of(call); r++) {
                const double *chosen = RANDOM_ITEM(rotations);
                array_set(&problem.c, 0, j * call->c.ld + r, chosen[0]);
                array_set(&problem.s, 0, j * call->s.ld + r, chosen[1]);
            }
        for (int64_t i = 0; i <= call->m * call->n / 8; i++)
            array_set(
                &problem.a, 0,
                (random_integer(0, call->m - 1) + random_integer(0, call->n - 1) * call->a.ld) *
                    problem.a.width,
                RANDOM_ITEM(specials));
        check_by_definition(problem);
    }
}

/* Makes what the device now has the expected result, and gives it the original matrix again. */
static void expect_present_result(struct problem *problem)
{
    array_fetch(&problem->a);
    array_send(&problem->a);
    memcpy(problem->a.before, problem->a.after, problem->a.bytes);
}

static rtcblas_status call_rot(const struct sweeps *call, struct pair pair)
{
    const struct type *type = call->layout.type;
    const bool left = call->side == LEFT;
    const int64_t n = left ? call->n : call->m, inc = left ? call->a.ld : 1;
    const int64_t along = (left ? 1 : call->a.ld) * type->width * type->real_bytes;
    void *x = (char *)call->a.data + pair.p * along, *y = (char *)call->a.data + pair.q * along;
    const void *c = (char *)call->c.data + pair.r * type->real_bytes;
    const void *s = (char *)call->s.data + pair.r * type->real_bytes;
    return type == &F32   ? rtcblas_srot(handle, n, x, inc, y, inc, c, s)
           : type == &F64 ? rtcblas_drot(handle, n, x, inc, y, inc, c, s)
           : type == &C32 ? rtcblas_csrot(handle, n, x, inc, y, inc, c, s)
                          : rtcblas_zdrot(handle, n, x, inc, y, inc, c, s);
}

static void lasr_has_the_bits_of_rot(void **state)
{
    for (int round = 0; round < rounds(48); round++) {
        struct problem problem = problem_make(
            random_options(plain(all_types[round % 4]), random_size(70), random_size(70), 0), 0);
        problem_send(&problem);
        for (int64_t t = 0; t < rotations_of(&problem.call); t++)
            OK(call_rot(&problem.call, pair_at(&problem.call, t)));
        expect_present_result(&problem);
        OK(call_sweeps(&problem.call));
        problem_finish(&problem, 0);
    }
}

static void lasr_sweeps_has_the_bits_of_lasr(void **state)
{
    for (int round = 0; round < rounds(16); round++) {
        const struct type *type = all_types[round % 4];
        struct problem problem = problem_make(
            random_options(plain(type), random_size(70), random_size(150), random_size(70)), 10);
        problem_send(&problem);
        struct sweeps one = problem.call;
        one.many = false;
        for (int64_t j = 0; j < one.k; j++) {
            one.c.data = (char *)problem.call.c.data + j * one.c.ld * type->real_bytes;
            one.s.data = (char *)problem.call.s.data + j * one.s.ld * type->real_bytes;
            OK(call_sweeps(&one));
        }
        expect_present_result(&problem);
        OK(call_sweeps(&problem.call));
        problem_finish(&problem, 0);
    }
}

/* A stride of 0 gives every item the same rotations. */
static void items_may_share_rotations(void **state)
{
    for (int64_t k = 0; k <= 5; k += 5) {
        const struct layout layout = {&F64, STRIDED, 7, false, true};
        struct problem problem = problem_make(random_options(layout, 9, 20, k), 0);
        problem_send(&problem);
        problem.call.c.stride = problem.call.s.stride = problem.c.stride = problem.s.stride = 0;
        OK(call_sweeps(&problem.call));
        apply_definition(&problem);
        problem_finish(&problem, 0);
    }
}

/* Three columns, 2^30 floats apart. Only their first pages are ever touched. */
static void offsets_have_64_bits(void **state)
{
    const int64_t lda = (int64_t)1 << 30;
    const float columns[3][2] = {{1, 2}, {3, 4}, {5, 6}};
    /* Quarter turns: one and two sweeps from the left, then from the right. */
    const float wanted[4][3][2] = {{{2, -1}, {4, -3}, {6, -5}},
                                   {{-1, -2}, {-3, -4}, {-5, -6}},
                                   {{3, 4}, {5, 6}, {1, 2}},
                                   {{5, 6}, {1, 2}, {3, 4}}};
    void *memory = NULL;
    if (element_budget() < 3 * lda ||
        rtcblas_malloc(handle, &memory, (size_t)(2 * lda + 2) * sizeof(float)))
        skip();
    float *a = memory, got[2];
    struct array c = VECTOR(&F32, 0, 0, 0, 0), s = VECTOR(&F32, 1, 1, 1, 1);
    for (int i = 0; i < 4; i++) {
        for (int j = 0; j < 3; j++)
            OK(rtcblas_upload(handle, a + j * lda, columns[j], sizeof got));
        OK(rtcblas_slasr_sweeps(handle, i < 2 ? LEFT : RIGHT, FORWARD, 2, 3, i % 2 + 1,
                                array_argument(&c), 2, array_argument(&s), 2, a, lda));
        for (int j = 0; j < 3; j++) {
            OK(rtcblas_download(handle, got, a + j * lda, sizeof got));
            assert_memory_equal(got, wanted[i][j], sizeof got);
        }
    }
    OK(rtcblas_free(handle, a));
    array_free(&c);
    array_free(&s);
}

int test_lasr(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(known_values),
        IN_HOST_MODE(one_sweep_follows_the_definition),
        IN_HOST_MODE(every_count_of_sweeps_follows_the_definition),
        IN_DEVICE_MODE(every_shape_of_tile_follows_the_definition),
        IN_HOST_MODE(batches_may_exceed_a_grid),
        IN_HOST_MODE(identities_change_no_bit),
        IN_HOST_MODE(only_identities_stop_inf_and_nan),
        IN_DEVICE_MODE(lasr_has_the_bits_of_rot),
        IN_HOST_MODE(lasr_sweeps_has_the_bits_of_lasr),
        IN_HOST_MODE(items_may_share_rotations),
        IN_HOST_MODE(offsets_have_64_bits),
    };
    return cmocka_run_group_tests_name("lasr", tests, NULL, NULL);
}
