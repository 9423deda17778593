/* The hipBLAS names, built with and without HIPBLAS_V2. */
#include <hipblas/hipblas.h>

#include "harness.h"

#include <math.h>

#ifdef HIPBLAS_V2
typedef hipComplex complex_float;
enum {
    F32 = 0,
    C32 = 4,
    BF16 = 14,
    I8 = 3,
    UNKNOWN = 151
};
#else
typedef hipblasComplex complex_float;
enum {
    F32 = 151,
    C32 = 154,
    BF16 = 168,
    I8 = 160,
    UNKNOWN = 16
};
#endif

static hipblasHandle_t handle;

static hipblasStatus_t norm_of(hipblasHandle_t on, const void *x, unsigned type, void *norm,
                               unsigned norm_type)
{
    return hipblasNrm2Ex(on, 2, x, type, 1, norm, norm_type, (hipblasDatatype_t)F32);
}

TEST(her2_takes_this_version_s_complex_type)
{
    const complex_float alpha = {1, 2}, x[] = {{1, 1}, {99, 0}, {2, 0}}, y[] = {{3, 0}, {0, 1}};
    complex_float a[4] = {{0, 0}}, *const items[] = {a};
    assert_int_equal(hipblasCher2(handle, HIPBLAS_FILL_MODE_UPPER, 2, &alpha, x, 2, y, 1, a, 2), 0);
    assert_true(a[0].x == -6 && a[1].x == 0 && a[2].x == 9 && a[2].y == -11 && a[3].x == 8);
    assert_int_equal(hipblasCher2Batched_64(handle, HIPBLAS_FILL_MODE_LOWER, 2, &alpha,
                                            (const complex_float *[]){x}, 2,
                                            (const complex_float *[]){y}, 1, items, 2, 1),
                     0);
    assert_true(a[0].x == -12 && a[1].x == 9 && a[1].y == 11 && a[2].x == 9);
}

TEST(ex_forms_take_this_version_s_datatypes)
{
    const float x[] = {1, 2, 2, 4};
    const uint16_t three_and_four[] = {0x4040, 0x4080};
    float norm = 0;
    uint16_t short_norm = 0;
    assert_true(!norm_of(handle, x, C32, &norm, F32) && norm == 5);
    assert_true(!norm_of(handle, three_and_four, BF16, &short_norm, BF16) && short_norm == 0x40a0);
    assert_int_equal(norm_of(handle, x, I8, &norm, F32), 7);
    assert_true(!hipblasSnrm2(handle, 2, x, -1, &norm) && norm == 0);
}

/* Both calls are by symbol, as a program built against AMD's headers makes them. */
#undef hipblasNrm2Ex
TEST(the_plain_ex_names_take_hipblas_3_s_datatypes_too)
{
    const float x[] = {1, 2, 2, 4};
    float norm = 0;
    assert_true(!hipblasNrm2Ex(handle, 2, x, 4, 1, &norm, 0, 0) && norm == 5);
    assert_true(!hipblasNrm2Ex(handle, 1, x + 3, 151, 1, &norm, 151, 151) && norm == 4);
}

TEST(the_math_mode_is_amd_s)
{
    hipblasMath_t mode = 7;
    assert_true(!hipblasGetMathMode(handle, &mode) && mode == 0);
    assert_int_equal(hipblasSetMathMode(handle, HIPBLAS_XF32_XDL_MATH), 0);
    for (hipblasMath_t other = HIPBLAS_PEDANTIC_MATH; other < 7; other++)
        assert_int_equal(hipblasSetMathMode(handle, other), 7);
    assert_true(!hipblasGetMathMode(handle, &mode) && mode == 1);
    assert_int_equal(hipblasSetMathMode(NULL, HIPBLAS_DEFAULT_MATH), 1);
    assert_int_equal(hipblasGetMathMode(handle, NULL), 3);
}

TEST(an_unknown_enumerator_comes_before_everything)
{
    assert_int_equal(norm_of(NULL, NULL, UNKNOWN, NULL, F32), 10);
    assert_int_equal(norm_of(NULL, NULL, F32, NULL, UNKNOWN), 10);
    assert_int_equal(norm_of(NULL, NULL, F32, NULL, F32), 1);
    assert_int_equal(hipblasSsyr2(NULL, 1, 0, NULL, NULL, 1, NULL, 1, NULL, 1), 10);
    assert_int_equal(hipblasSetPointerMode(NULL, 2), 10);
    assert_int_equal(hipblasSetAtomicsMode(NULL, 2), 10);
}

TEST(statuses_are_translated)
{
    float x[] = {NAN, 1};
    assert_int_equal(hipblasCreate(NULL), 9);
    assert_int_equal(hipblasDestroy(NULL), 1);
    assert_int_equal(hipblasSsyr2(handle, HIPBLAS_FILL_MODE_FULL, 0, x, x, 1, x, 1, x, 1), 3);
    assert_int_equal(hipblasSsyr2(handle, HIPBLAS_FILL_MODE_UPPER, -1, x, x, 1, x, 1, x, 1), 3);
    assert_int_equal(hipblasSnrm2(handle, 1, x, 1, NULL), 3);
    assert_int_equal(hipblasSetVector(1, 4, x, 0, x, 1), 3);
    assert_string_equal(hipblasStatusToString(9), "HIPBLAS_STATUS_HANDLE_IS_NULLPTR");

    hipblasHandle_t checking = NULL;
    setenv("ROCBLAS_CHECK_NUMERICS", "4", 1);
    assert_int_equal(hipblasCreate(&checking), 0);
    unsetenv("ROCBLAS_CHECK_NUMERICS");
    assert_int_equal(hipblasSnrm2(checking, 1, x, 1, x + 1), 11);
    assert_int_equal(hipblasDestroy(checking), 0);
}

TEST(settings_come_back)
{
    hipStream_t stream = NULL;
    hipblasPointerMode_t mode = HIPBLAS_POINTER_MODE_HOST;
    hipblasAtomicsMode_t atomics = HIPBLAS_ATOMICS_ALLOWED;
    assert_int_equal(hipblasSetStream(handle, (hipStream_t)&mode), 0);
    assert_int_equal(hipblasSetPointerMode(handle, HIPBLAS_POINTER_MODE_DEVICE), 0);
    assert_int_equal(hipblasSetAtomicsMode(handle, HIPBLAS_ATOMICS_NOT_ALLOWED), 0);
    assert_int_equal(hipblasSetWorkspace(handle, NULL, 0), 0);
    assert_true(!hipblasGetStream(handle, &stream) && stream == (hipStream_t)&mode);
    assert_true(!hipblasGetPointerMode(handle, &mode) && mode == 1);
    assert_true(!hipblasGetAtomicsMode(handle, &atomics) && atomics == 0);
    assert_int_equal(hipblasGetPointerMode(handle, NULL), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(her2_takes_this_version_s_complex_type),
        cmocka_unit_test(ex_forms_take_this_version_s_datatypes),
        cmocka_unit_test(the_plain_ex_names_take_hipblas_3_s_datatypes_too),
        cmocka_unit_test(the_math_mode_is_amd_s),
        cmocka_unit_test(an_unknown_enumerator_comes_before_everything),
        cmocka_unit_test(statuses_are_translated),
        cmocka_unit_test(settings_come_back),
    };
    if (hipblasCreate(&handle) != HIPBLAS_STATUS_SUCCESS)
        return EXIT_FAILURE;
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    return failed || hipblasDestroy(handle) != HIPBLAS_STATUS_SUCCESS;
}
