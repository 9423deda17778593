/* Sizes, offsets and batch counts that break 32-bit and 16-bit arithmetic. */
#include "suites.h"

#define TWO_TO_31 ((int64_t)1 << 31)
#define LONG_BATCH 65539

/* Skips where the memory is not there. On the CPU, pages that are never touched cost nothing. */
static float *allocate(int64_t floats)
{
    void *memory = NULL;
    if (element_budget() < INT64_MAX ||
        rtcblas_malloc(handle, &memory, (size_t)floats * sizeof(float)) ==
            rtcblas_status_memory_error)
        skip();
    assert_non_null(memory);
    return memory;
}

static float *filled(int64_t floats, float value)
{
    float *memory = allocate(floats);
    OK(rtcblas_upload(handle, memory, &value, sizeof value));
    for (int64_t done = 1; done < floats; done *= 2)
        OK(rtcblas_copy_device(handle, memory + done, memory,
                               (size_t)least(done, floats - done) * sizeof value));
    return memory;
}

static void put(float *at, float value)
{
    OK(rtcblas_upload(handle, at, &value, sizeof value));
}

static float get(const float *at)
{
    float value = 0;
    OK(rtcblas_download(handle, &value, at, sizeof value));
    return value;
}

static void expect_norm(int64_t n, const float *x, int64_t inc, double norm)
{
    struct array result = SCALARS(&F32, 0);
    OK(rtcblas_snrm2(handle, n, x, inc, array_argument(&result)));
    EXPECT_ARRAY(&result, 0, norm);
}

/* A quarter turn: (x, y) becomes (y, -x). */
static void turn(struct layout l, int64_t n, struct operand x, struct operand y)
{
    struct array c = SCALARS(&F32, 0), s = SCALARS(&F32, 1);
    OK(call_rot(l, n, x, y, array_argument(&c), array_argument(&s)));
    array_expect_unchanged(&c);
    array_expect_unchanged(&s);
}

static void nrm2_of_a_hundred_million_ones(void **state)
{
    float *x = filled(100000000, 1);
    expect_norm(100000000, x, 1, 10000);
    expect_norm(TWO_TO_31, x, 0, 46340.95001184158);
    OK(rtcblas_free(handle, x));
}

static void vectors_longer_than_two_to_the_31(void **state)
{
    if (!on_gpu()) /* 16 GiB, all of it touched */
        skip();
    const int64_t n = TWO_TO_31 + 5;
    float *x = filled(n, 1), *y = filled(n + 1, 0);
    expect_norm(TWO_TO_31, x, 1, 46340.95001184158);
    put(x + n - 1, 0x1p20F);
    expect_norm(n, x, 1, sqrt(0x1p40 + (double)n - 1));
    for (int unaligned = 0; unaligned < 2; unaligned++) {
        turn(plain(&F32), n, (struct operand){x, 1, 0}, (struct operand){y + unaligned, 1, 0});
        expect_norm(n, unaligned ? y + 1 : x, 1, 0);
        expect_norm(n, unaligned ? x : y, 1, sqrt(0x1p40 + (double)n - 1 - unaligned));
    }
    EXPECT_EXACTLY(get(x + n - 2), -0x1p20);
    OK(rtcblas_free(handle, x));
    OK(rtcblas_free(handle, y));
}

static void offsets_beyond_32_bits(void **state)
{
    const int64_t inc = TWO_TO_31 / 2, huge = TWO_TO_31 + 1;
    float *x = allocate(huge + 4);
    struct array y = VECTOR(&F32, 7, 8, 9), one = SCALARS(&F32, 1), norms = SCALARS(&F32, 0, 0);
    put(x, 2), put(x + inc, 3), put(x + 2 * inc, 6);
    expect_norm(3, x, inc, 7);
    turn(plain(&F32), 3, (struct operand){x, -inc, 0}, operand(&y, 1));
    assert_true(get(x) == 9 && get(x + inc) == 8 && get(x + 2 * inc) == 7);

    OK(rtcblas_upload_2d_async(handle, x, (size_t)huge * sizeof *x, (float[]){9, 40}, sizeof *x,
                               sizeof *x, 2));
    put(x + huge + 1, 0);
    expect_norm(2, x, huge, 41);
    OK(rtcblas_snrm2_strided_batched(handle, 1, x, 1, huge, 2, array_argument(&norms)));
    EXPECT_ARRAY(&norms, 0, 9, 40);
    OK(rtcblas_ssyr2(handle, rtcblas_fill_upper, 2, array_argument(&one), array_argument(&y), 1,
                     array_argument(&y), 1, x, huge));
    assert_true(get(x) == 9 + 72 && get(x + huge) == 40 + 36 && get(x + huge + 1) == 18);
    EXPECT_ARRAY(&y, 0, -6, -3, -2);
    array_expect_unchanged(&one);
    OK(rtcblas_free(handle, x));
}

/* Calls a routine in f32 on x, and on y if it takes one, with an alpha of 2. Checks that each
 * item's result, if it has one, is `wanted`, but for the last item's. */
static void apply(const struct routine *routine, int64_t batch, int64_t n, struct operand x,
                  struct operand y, double wanted, double last)
{
    const struct layout l = {&F32, batch > 1 ? STRIDED : PLAIN, batch, false, false};
    const bool is_index = has_role(routine, AS_INDEX);
    struct array two = SCALARS(&F32, 2),
                 results = array_of_scalars(is_index ? &F64 : &F32, 1, batch);
    struct operand o[MOST_OPERANDS];
    array_send(&results);
    for (int i = 0; i < count_operands(routine); i++)
        o[i] = routine->operands[i].role == AS_SCALAR   ? operand(&two, 0)
               : routine->operands[i].role != AS_VECTOR ? operand(&results, 0)
               : *routine->operands[i].name == 'x'      ? x
                                                        : y;
    describe_case("%s n=%" PRId64 " inc=%" PRId64 "/%" PRId64 " batch=%" PRId64, routine->name, n,
                  x.inc, y.inc, batch);
    OK(routine->call(l, n, o));
    array_fetch(&results);
    for (int64_t item = 0; item < batch && reduces(routine); item++) {
        const double value = item == batch - 1 ? last : wanted;
        if (is_index)
            EXPECT_EXACTLY(array_take_index(&results, item), value);
        else
            EXPECT_EXACTLY(array_take(&results, 0, item), (float)value);
    }
    array_finish(&results);
    array_expect_unchanged(&two);
}

/* x must be all ones but for its very last element, which is `peak`; y may hold anything. Each
 * routine's work shows in the sums that follow it. */
static void run_all(int64_t batch, int64_t n, struct operand x, struct operand y, double peak)
{
    const double count = (double)n, total = count - 1 + peak;
    const struct operand y_forwards = with_inc(y, llabs(y.inc));
    apply(&ASUM, batch, n, x, y, count, total);
    apply(&AMAX, batch, n, x, y, 1, count);
    apply(&COPY, batch, n, x, y, 0, 0);
    apply(&AXPY, batch, n, x, y, 0, 0); /* y = 3x */
    apply(&DOT, batch, n, x, y, 3 * count, 3 * (count - 1 + peak * peak));
    apply(&SWAP, batch, n, x, y, 0, 0);
    apply(&SCAL, batch, n, x, y, 0, 0); /* x = 6y */
    apply(&ASUM, batch, n, x, y, 6 * count, 6 * total);
    apply(&ASUM, batch, n, y_forwards, y, count, total);
    apply(&AMAX, batch, n, y_forwards, y, 1, y.inc > 0 ? count : 1);
    put((float *)x.data + (batch - 1) * x.stride + (n - 1) * x.inc, 0);
    apply(&AMIN, batch, n, x, y, 1, count);
}

static void sums_of_more_ones_than_a_float_can_count(void **state)
{
    const int64_t n = (int64_t)1 << 25;
    const struct operand ones = {filled(n, 1), 1, 0};
    apply(&DOT, 1, n, ones, ones, 0, 33554432);
    apply(&ASUM, 1, n, ones, ones, 0, 33554432);
    OK(rtcblas_free(handle, ones.data));
}

/* An f32 sum this long cannot show a few missing elements, so the ends are read as well. */
static void vector_algebra_past_two_to_the_31(void **state)
{
    if (!on_gpu()) /* 16 GiB, all of it touched */
        skip();
    const int64_t n = TWO_TO_31 + 5, places[] = {0, TWO_TO_31 - 1, TWO_TO_31, n - 2};
    for (int way = 0; way < 3; way++) { /* aligned, unaligned, opposed */
        float *x = filled(n, 1), *y = allocate(n + 1), *start = y + (way == 1);
        OK(rtcblas_memset(handle, y, 0xff, (size_t)(n + 1) * sizeof *y));
        assert_true(isnan(get(y + n)));
        put(x + n - 1, 0x1p14F);
        run_all(1, n, (struct operand){x, 1, 0}, (struct operand){start, way == 2 ? -1 : 1, 0},
                0x1p14);
        for (size_t i = 0; i < COUNT(places); i++)
            assert_true(get(x + places[i]) == 6 &&
                        get(start + (way == 2 ? n - 1 - places[i] : places[i])) == 1);
        OK(rtcblas_free(handle, x));
        OK(rtcblas_free(handle, y));
    }
}

static void vector_algebra_with_offsets_beyond_32_bits(void **state)
{
    const int64_t step = TWO_TO_31 / 2 + 2;
    float *x = allocate(2 * step + 4);
    for (int batched = 0; batched < 2; batched++) {
        for (int64_t i = 0; i < 3; i++)
            put(x + i * step, 1), put(x + i * step + 1, 1);
        put(x + 2 * step + batched, 5);
        if (batched)
            run_all(3, 2, (struct operand){x, 1, step}, (struct operand){x + 2, 1, step}, 5);
        else
            run_all(1, 3, (struct operand){x, step, 0}, (struct operand){x + 1, -step, 0}, 5);
    }
    OK(rtcblas_free(handle, x));
}

static void vector_algebra_in_batches_longer_than_65535(void **state)
{
    static const int64_t sizes[] = {2, 36, 1089};
    for (size_t s = 0; s < COUNT(sizes) && (on_gpu() || sizes[s] < rounds(1000)); s++) {
        const int64_t n = sizes[s], all = n * LONG_BATCH;
        float *x = filled(all, 1), *y = filled(all, NAN);
        put(x + all - 1, 5);
        run_all(LONG_BATCH, n, (struct operand){x, 1, n}, (struct operand){y, 1, n}, 5);
        OK(rtcblas_free(handle, x));
        OK(rtcblas_free(handle, y));
    }
}

static void batches_longer_than_65535(void **state)
{
    static const int64_t sizes[] = {1, 36, 1089};
    for (size_t s = 0; s < COUNT(sizes); s++) {
        const int64_t n = sizes[s], order = (int64_t)sqrt((double)n), all = n * LONG_BATCH;
        const struct layout l = {&F32, STRIDED, LONG_BATCH, false, false};
        float *x = filled(all, 1), *y = filled(all, 2), *a = filled(all, 0);
        struct array norms = array_of_scalars(&F32, 1, LONG_BATCH), alpha = SCALARS(&F32, 0.25);
        describe_case("n=%" PRId64, n);
        turn(l, n, (struct operand){x, 1, n}, (struct operand){y, 1, n});
        OK(rtcblas_ssyr2_strided_batched(handle, rtcblas_fill_lower, order, array_argument(&alpha),
                                         x, 1, n, y, 1, n, a, order, n, LONG_BATCH));
        /* x is now all 2, y all -1, and so each triangle all -1. */
        for (int which = 0; which < 2; which++) {
            OK(call_nrm2(l, n, (struct operand){which ? a : x, 1, n}, array_send(&norms)));
            array_fetch(&norms);
            for (int64_t item = 0; item < LONG_BATCH; item++)
                EXPECT_EXACTLY(array_take(&norms, 0, item),
                               which ? (float)sqrt((double)(order * (order + 1)) / 2)
                                     : (float)(2 * order));
        }
        array_finish(&norms);
        array_expect_unchanged(&alpha);
        OK(rtcblas_free(handle, x));
        OK(rtcblas_free(handle, y));
        OK(rtcblas_free(handle, a));
    }
}

static void generators_in_batches_longer_than_65535(void **state)
{
    static const double inputs[] = {4, 1, 1, 1}, outputs[] = {3.2, 0.8, 1.25};
    const struct layout l = {&F64, BATCHED, LONG_BATCH, false, false};
    struct array o[5];
    struct operand operands[5];
    if (element_budget() < LONG_BATCH)
        skip();
    for (int i = 0; i < 5; i++) {
        o[i] = array_make(l, 1, i < 4 ? 1 : 5, host_mode);
        for (int64_t item = 0; item < LONG_BATCH && i < 4; item++)
            array_set(&o[i], item, 0, inputs[i]);
        operands[i] = (struct operand){array_send(&o[i]), 0, 0};
    }
    OK(call_rotmg(l, operands));
    for (int i = 0; i < 5; i++) {
        array_fetch(&o[i]);
        for (int64_t item = 0; item < LONG_BATCH && i < 3; item++)
            EXPECT_EXACTLY(array_take(&o[i], item, 0), outputs[i]);
        for (int64_t item = 0; item < LONG_BATCH && i == 4; item++)
            assert_true(array_take(&o[i], item, 0) == 0 && array_take(&o[i], item, 2) == -1 &&
                        array_take(&o[i], item, 3) == 0.25);
        array_finish(&o[i]);
    }
}

/* From 4608 on, finding a triangle's row by a float square root goes wrong. */
static void her2_of_order_4700(void **state)
{
    const int64_t n = 4700;
    float *a = filled(2 * n * n, 0), *x = filled(2 * n, 1),
          *column = must_allocate(2 * (size_t)n * sizeof(float));
    struct array alpha = SCALARS(&C32, 1, 0);
    for (int times = 0; times < 3; times++) /* each adds 4: upper once, lower twice */
        OK(rtcblas_cher2(handle, times ? rtcblas_fill_lower : rtcblas_fill_upper, n,
                         array_argument(&alpha), (void *)x, 1, (void *)x, 1, (void *)a, n));
    for (int64_t j = 0; j < n; j++) {
        OK(rtcblas_download(handle, column, a + 2 * n * j, 2 * (size_t)n * sizeof(float)));
        for (int64_t i = 0; i < n; i++)
            if (column[2 * i] != (i < j ? 4.0F : i > j ? 8.0F : 12.0F) || column[2 * i + 1] != 0)
                FAIL("A[%" PRId64 ",%" PRId64 "] is %g", i, j, column[2 * i]);
    }
    free(column);
    array_expect_unchanged(&alpha);
    OK(rtcblas_free(handle, a));
    OK(rtcblas_free(handle, x));
}

int test_large(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(nrm2_of_a_hundred_million_ones),
        IN_BOTH_MODES(vectors_longer_than_two_to_the_31),
        IN_BOTH_MODES(offsets_beyond_32_bits),
        IN_HOST_MODE(sums_of_more_ones_than_a_float_can_count),
        IN_BOTH_MODES(vector_algebra_past_two_to_the_31),
        IN_BOTH_MODES(vector_algebra_with_offsets_beyond_32_bits),
        IN_BOTH_MODES(vector_algebra_in_batches_longer_than_65535),
        IN_BOTH_MODES(batches_longer_than_65535),
        IN_BOTH_MODES(generators_in_batches_longer_than_65535),
        IN_BOTH_MODES(her2_of_order_4700),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
