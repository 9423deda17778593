/* What is particular to level 1 under the vendors' names. On the plain cpu any memory serves. */
#include <hipblas/hipblas.h>
#include <rocblas/rocblas.h>

#include "harness.h"

#define UNTOUCHED (-7)

static rocblas_handle rocblas;
static hipblasHandle_t hipblas;

static void set_mode(unsigned mode)
{
    assert_int_equal(rocblas_set_pointer_mode(rocblas, mode), 0);
    assert_int_equal(hipblasSetPointerMode(hipblas, mode), 0);
}

/* Checks that `call` stores just these indices in `found`, whose elements have this type. */
#define ASSERT_INDICES(type, call, ...)                              \
    do {                                                             \
        const type wanted[] = {__VA_ARGS__, UNTOUCHED};              \
        type found[] = {UNTOUCHED, UNTOUCHED, UNTOUCHED, UNTOUCHED}; \
        assert_int_equal(call, 0);                                   \
        assert_memory_equal(found, wanted, sizeof wanted);           \
    } while (0)

TEST(an_index_is_as_wide_as_the_sizes)
{
    static float longer[300000];
    const float x[] = {1, -9, 2, 8, 0, 3}, *const items[] = {x + 3, x};
    longer[270000] = 1;
    for (unsigned mode = 0; mode < 2; mode++) {
        set_mode(mode);
        ASSERT_INDICES(int32_t, rocblas_isamax(rocblas, 6, x, 1, found), 2);
        ASSERT_INDICES(int64_t, rocblas_isamax_64(rocblas, 6, x, 1, found), 2);
        ASSERT_INDICES(int32_t, rocblas_isamax(rocblas, 300000, longer, 1, found), 270001);
        ASSERT_INDICES(int32_t, rocblas_isamax_batched(rocblas, 3, items, 1, 2, found), 1, 2);
        ASSERT_INDICES(int32_t, rocblas_isamin_strided_batched(rocblas, 2, x, 1, 2, 3, found), 1, 1,
                       1);
        ASSERT_INDICES(int64_t, hipblasIsaminBatched_64(hipblas, 3, items, 1, 2, found), 2, 1);
        ASSERT_INDICES(int32_t, hipblasIsamin(hipblas, 6, x, 1, found), 5);
        ASSERT_INDICES(int32_t, hipblasIsamaxBatched(hipblas, 0, NULL, 1, 2, found), 0, 0);
        ASSERT_INDICES(int32_t, rocblas_isamin(rocblas, 6, x, -1, found), 0);
        ASSERT_INDICES(int64_t, rocblas_isamin_64(rocblas, 6, x, 0, found), 0);
    }
    set_mode(0);
}

TEST(sixteen_bit_types_are_their_bits)
{
    const rocblas_half two = {0x4000}, x[] = {{0x3c00}, {0x4200}}; /* 1, 3 */
    rocblas_half y[] = {{0x4400}, {0x3800}};                       /* 4, 0.5 */
    assert_int_equal(rocblas_haxpy(rocblas, 2, &two, x, 1, y, 1), 0);
    assert_true(y[0].data == 0x4600 && y[1].data == 0x4680); /* 6, 6.5 */

    const hipblasHalf halves[] = {0x4000, 0x4200}; /* 2, 3 */
    const hipblasBfloat16 brains[] = {{0x4000}, {0x4040}};
    hipblasHalf half[] = {0, 1};
    hipblasBfloat16 brain[] = {{0}, {1}};
    assert_int_equal(hipblasHdot(hipblas, 2, halves, 1, halves, -1, half), 0);
    assert_int_equal(hipblasBfdot_64(hipblas, 2, brains, 1, brains, 1, brain), 0);
    assert_true(half[0] == 0x4a00 && half[1] == 1);             /* 12 */
    assert_true(brain[0].data == 0x4150 && brain[1].data == 1); /* 13 */
}

TEST(the_longest_argument_lists_arrive_whole)
{
    const rocblas_datatype c32 = rocblas_datatype_f32_c;
    const rocblas_float_complex x[] = {{1, 2}, {99, 99}, {3, 4}}, y[] = {{5, 6}, {7, 8}};
    rocblas_float_complex dots[2];
    assert_int_equal(rocblas_dotc_strided_batched_ex(rocblas, 1, x, c32, -1, 2, y + 1, c32, 1, -1,
                                                     2, dots, c32, c32),
                     0);
    assert_true(dots[0].x == 23 && dots[0].y == -6 && dots[1].x == 39 && dots[1].y == -2);

    const float alpha = 2;
    const uint16_t halves[] = {0x3c00, 0x4200}; /* 1, 3 */
    uint16_t sums[] = {0x4400, 1, 0x3800};      /* 4, 0.5 */
    assert_int_equal(hipblasAxpyStridedBatchedEx_64(hipblas, 1, &alpha, HIPBLAS_R_32F, halves,
                                                    HIPBLAS_R_16F, 1LL << 40, 1, sums,
                                                    HIPBLAS_R_16F, 1, 2, 2, HIPBLAS_R_32F),
                     0);
    assert_true(sums[0] == 0x4600 && sums[1] == 1 && sums[2] == 0x4680);
}

TEST(statuses_are_the_vendor_s)
{
    const rocblas_datatype f32 = rocblas_datatype_f32_r, i8 = rocblas_datatype_i8_r;
    float x = 3, y = 4;
    assert_int_equal(rocblas_sswap(NULL, 1, &x, 1, &y, 1), 1);
    assert_int_equal(rocblas_scopy(rocblas, 1, &x, 1, NULL, 1), 3);
    assert_int_equal(rocblas_isamax(rocblas, 0, &x, 1, NULL), 3);
    assert_int_equal(rocblas_sdot_batched(rocblas, 1, NULL, 1, NULL, 1, 0, NULL), 0);
    assert_int_equal(rocblas_scal_ex(rocblas, 1, &x, f32, &y, i8, 1, f32), 2);
    assert_int_equal(
        hipblasScalEx(hipblas, 1, &x, HIPBLAS_R_32F, &y, HIPBLAS_R_8I, 1, HIPBLAS_R_32F), 7);
    assert_int_equal(hipblasScalEx(hipblas, 0, &x, HIPBLAS_R_32F, &y, HIPBLAS_R_32F, 1, 99), 10);
    assert_int_equal(hipblasSasum(hipblas, 1, NULL, 1, &y), 3);
    assert_true(x == 3 && y == 4);
}

TEST(a_size_query_changes_nothing)
{
    float x = 3, y = 4;
    rocblas_int index = UNTOUCHED;
    size_t size = 1;
    assert_int_equal(rocblas_start_device_memory_size_query(rocblas), 0);
    assert_int_equal(rocblas_sswap(rocblas, 1, &x, 1, &y, 1), 10);
    assert_int_equal(rocblas_sdot(rocblas, 1 << 30, NULL, 1, NULL, 1, &y), 10);
    assert_int_equal(rocblas_isamax(rocblas, 1, &x, 1, &index), 10);
    assert_true(!rocblas_stop_device_memory_size_query(rocblas, &size) && size == 0);
    assert_true(x == 3 && y == 4 && index == UNTOUCHED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_index_is_as_wide_as_the_sizes),
        cmocka_unit_test(sixteen_bit_types_are_their_bits),
        cmocka_unit_test(the_longest_argument_lists_arrive_whole),
        cmocka_unit_test(statuses_are_the_vendor_s),
        cmocka_unit_test(a_size_query_changes_nothing),
    };
    if (rocblas_create_handle(&rocblas) || hipblasCreate(&hipblas))
        return EXIT_FAILURE;
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return failed || rocblas_destroy_handle(rocblas) || hipblasDestroy(hipblas);
}
