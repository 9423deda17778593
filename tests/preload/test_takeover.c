/* A program linked to the stand-in, run under the preload library. */
#include "../compat/harness.h"
#include "stand_in.h"

#include <math.h>
#include <pthread.h>

#define THREADS 4
#define LONG_VECTOR 250000 /* long enough for nrm2 to use the handle's scratch */

static const struct vendor {
    create_call *create;
    handle_call *destroy, *gemm;
    nrm2_call *nrm2;
    rot_call *rot;
    her2_call *her2;
    rotg_call *rotg;
    amax_call *amax;
    dot_ex_call *dotc_ex;
    trmv_call *trmv;
    int upper, lower, full, f16, f32, c32, i8;
    int none, non_unit; /* the other operations and the unit diagonal follow these */
} * vendor;

/* clang-format off */
static const struct vendor rocblas = {
    rocblas_create_handle, rocblas_destroy_handle, rocblas_sgemm, rocblas_snrm2, rocblas_drot_64,
    rocblas_cher2, rocblas_crotg, rocblas_isamax, rocblas_dotc_ex, rocblas_ctrmv,
    121, 122, 123, 150, 151, 154, 160, .none = 111, .non_unit = 131};
static const struct vendor cublas = {
    cublasCreate_v2, cublasDestroy_v2, cublasSgemm_v2, cublasSnrm2_v2, cublasDrot_v2_64,
    cublasCher2_v2, cublasCrotg_v2, cublasIsamax_v2, cublasDotcEx, cublasCtrmv_v2,
    1, 0, 2, 2, 0, 4, 3, .none = 0, .non_unit = 0};
/* clang-format on */

static struct handle *handle;
static const float pair[] = {3, 4};

static int create(void **state)
{
    (void)state;
    return vendor->create(&handle);
}

static int destroy(void **state)
{
    (void)state;
    return vendor->destroy(handle);
}

/* The next handle has the same address, and is made under another setting. */
static void replace_handle(const char *variable, const char *value)
{
    const struct handle *before = handle;
    assert_int_equal(vendor->destroy(handle), 0);
    setenv(variable, value, 1);
    assert_int_equal(vendor->create(&handle), 0);
    unsetenv(variable);
    setenv("RTCBLAS_BACKEND", "cpu", 1);
    assert_ptr_equal(handle, before);
}

TEST(our_routines_are_taken_and_gemm_is_not)
{
    float norm = 0;
    assert_int_equal(vendor->gemm(handle), REAL);
    assert_true(!vendor->nrm2(handle, 2, pair, 1, &norm) && norm == 5);
    assert_true(!vendor->nrm2(handle, 2, pair, -1, &norm) && norm == 0);

    const float alpha[] = {1, 2}, x[] = {1, 1, 2, 0}, y[] = {3, 0, 0, 1};
    const float upper[8] = {-6, 0, 0, 0, 9, -11, 8, 0}, lower[8] = {-6, 0, 9, 11, 0, 0, 8, 0};
    float a[8] = {0}, b[8] = {0};
    assert_int_equal(vendor->her2(handle, vendor->upper, 2, alpha, x, 1, y, 1, a, 2), 0);
    assert_int_equal(vendor->her2(handle, vendor->lower, 2, alpha, x, 1, y, 1, b, 2), 0);
    for (int i = 0; i < 8; i++)
        assert_true(a[i] == upper[i] && b[i] == lower[i]);
}

TEST(operations_and_diagonals_are_the_vendor_s)
{
    const float a[] = {2, 0, 9, 9, 0, 1, 3, 0}; /* the rows are (2, i) and (0, 3) */
    const float wanted[3][2][4] = {
        {{2, 1, 3, 0}, {1, 1, 1, 0}}, {{2, 0, 3, 1}, {1, 0, 1, 1}}, {{2, 0, 3, -1}, {1, 0, 1, -1}}};
    for (int trans = 0; trans < 4; trans++)
        for (int unit = 0; unit < 3; unit++) {
            const int options[] = {vendor->upper, vendor->none + trans, vendor->non_unit + unit};
            const bool is_valid = trans < 3 && unit < 2;
            float x[] = {1, 0, 1, 0};
            assert_int_equal(
                vendor->trmv(handle, options[0], options[1], options[2], 2, a, 2, x, 1),
                is_valid ? 0 : REAL);
            for (int i = 0; i < 3 + is_valid; i++)
                assert_true(x[i] == (is_valid ? wanted[trans][unit][i] : (float)options[i]));
        }
}

TEST(conventions_are_the_vendor_s)
{
    for (handle->pointer_mode = 0; handle->pointer_mode < 2; handle->pointer_mode++) {
        int indices[] = {-1, -1};
        assert_int_equal(vendor->amax(handle, 2, pair, 1, indices), 0);
        assert_true(indices[0] == 2 && indices[1] == -1);

        float a[] = {0, 0}, b[] = {0, 2}, c = 9, s[2];
        assert_int_equal(vendor->rotg(handle, a, b, &c, s), 0);
        assert_true(c == 0 && s[0] == 1 && a[1] == 2);
    }
}

TEST(ex_forms_take_the_vendor_s_datatypes)
{
    const int f16 = vendor->f16, f32 = vendor->f32, c32 = vendor->c32, i8 = vendor->i8;
    const uint16_t halves[] = {0x4000, 0x4200}; /* 2, 3 */
    uint16_t half = 0;
    float dot[2];
    assert_int_equal(vendor->dotc_ex(handle, 2, halves, f16, 1, halves, f16, -1, &half, f16, f32),
                     0);
    assert_int_equal(vendor->dotc_ex(handle, 1, pair, c32, 1, pair, c32, 1, dot, c32, c32), 0);
    assert_true(half == 0x4a00 && dot[0] == 25 && dot[1] == 0);

    for (int other = i8; other < 2000; other += 1000) { /* one that rtcblas lacks, and no type */
        int found[7];
        const int given[] = {1, f32, -2, other, 3, c32, f16};
        assert_int_equal(vendor->dotc_ex(handle, 1, pair, f32, -2, pair, other, 3, found, c32, f16),
                         REAL);
        assert_memory_equal(found, given, sizeof given);
    }
}

TEST(an_ex_form_that_only_cublas_has_runs_a_typed_routine)
{
    const int f32 = cublas.f32, c32 = cublas.c32;
    const int64_t far = 1LL << 40, given[] = {1, f32, far, f32, cublas.f16};
    const float x[] = {1, -2, 4, -8};
    int64_t found[5];
    float sum = 0;
    assert_true(!cublasAsumEx_64(handle, 2, x, f32, 2, &sum, f32, f32) && sum == 5);
    assert_true(!cublasAsumEx_64(handle, 2, x, c32, 1, &sum, f32, f32) && sum == 15);
    assert_int_equal(cublasAsumEx_64(handle, 1, x, f32, far, found, f32, cublas.f16), REAL);
    assert_memory_equal(found, given, sizeof given);
}

TEST(bad_arguments_get_the_vendor_s_answer)
{
    float norm = 0;
    assert_int_equal(vendor->nrm2(handle, 7, NULL, 3, &norm), REAL);
    assert_true(norm == 703);
    assert_int_equal(vendor->her2(handle, vendor->full, 0, pair, pair, 1, pair, 1, &norm, 1), REAL);
    assert_int_equal(vendor->nrm2(NULL, 2, pair, 1, &norm), FOREIGN);
    assert_int_equal(vendor->destroy(NULL), FOREIGN);
    assert_int_equal(vendor->create(NULL), REAL);
}

TEST(stream_and_pointer_mode_are_read_at_each_call)
{
    static const char *const wanted[] = {"pointer_mode=host stream=0x1000",
                                         "pointer_mode=device stream=0x2000"};
    replace_handle("RTCBLAS_LOG", "calls");
    for (int call = 0; call < 3; call++) {
        float norm = 0;
        handle->pointer_mode = call % 2;
        handle->stream = call % 2 ? (void *)0x2000 : (void *)0x1000;
        const struct capture capture = capture_stderr();
        const int status = vendor->nrm2(handle, 2, pair, 1, &norm);
        assert_non_null(strstr(captured(capture), wanted[call % 2]));
        assert_true(status == 0 && norm == 5);
    }
}

TEST(the_cpu_is_never_a_fallback)
{
    float norm = 0;
    const struct capture capture = capture_stderr();
    replace_handle("RTCBLAS_BACKEND", "auto");
    assert_non_null(strstr(captured(capture), "rtcblas-preload: leaving calls to"));
    assert_int_equal(vendor->nrm2(handle, 2, pair, 1, &norm), REAL);
    replace_handle("RTCBLAS_BACKEND", "cpu");
    assert_int_equal(vendor->nrm2(handle, 2, pair, 1, &norm), 0);
}

TEST(a_missing_kernel_leaves_the_call_to_the_vendor)
{
    const double c = 0, s = 1;
    double x = 1, y = 2;
    setenv("RTCBLAS_CACHE", "memory", 1);
    replace_handle("RTCBLAS_COMPILE", "never");
    unsetenv("RTCBLAS_CACHE");
    assert_true(vendor->rot(handle, 1, &x, 1, &y, 1, &c, &s) == REAL && x == 1);
    replace_handle("RTCBLAS_COMPILE", "auto");
    assert_true(vendor->rot(handle, 1, &x, 1, &y, 1, &c, &s) == 0 && x == 2 && y == -1);
}

TEST(rocblas_s_own_modes_are_honoured)
{
    float norm = 0;
    handle->size_query = true;
    assert_int_equal(vendor->nrm2(handle, 2, pair, 1, &norm), vendor == &rocblas ? REAL : 0);
    handle->size_query = false;
    handle->alpha_stride = 1;
    assert_int_equal(vendor->nrm2(handle, 2, pair, 1, &norm), vendor == &rocblas ? REAL : 0);
    handle->alpha_stride = 0;
    replace_handle("ROCBLAS_CHECK_NUMERICS", "4");
    assert_int_equal(vendor->nrm2(handle, 1, &(float){NAN}, 1, &norm), vendor == &rocblas ? 13 : 0);
}

/* Returns null unless an answer was wrong. */
static void *share_and_churn(void *vector)
{
    const float *x = vector;
    bool wrong = false;
    for (int round = 0; round < 100; round++) {
        struct handle *own[20];
        float norm = 0;
        wrong |= vendor->nrm2(handle, LONG_VECTOR, x, 1, &norm) || norm != 500 * x[0];
        for (int i = 0; i < 20; i++)
            if (vendor->create(&own[i]))
                return vector;
        for (int i = 0; i < 20; i++)
            wrong |=
                vendor->nrm2(own[i], 4, x, 1, &norm) || norm != 2 * x[0] || vendor->destroy(own[i]);
    }
    return wrong ? vector : NULL;
}

TEST(threads_share_a_handle_while_others_come_and_go)
{
    static float vectors[THREADS][LONG_VECTOR];
    pthread_t threads[THREADS];
    for (int t = 0; t < THREADS; t++) {
        for (int i = 0; i < LONG_VECTOR; i++)
            vectors[t][i] = (float)(t + 1);
        assert_int_equal(pthread_create(&threads[t], NULL, share_and_churn, vectors[t]), 0);
    }
    for (int t = 0; t < THREADS; t++) {
        void *wrong = NULL;
        assert_int_equal(pthread_join(threads[t], &wrong), 0);
        assert_null(wrong);
    }
}

int main(int argc, char **argv)
{
#define CASE(test) cmocka_unit_test_setup_teardown(test, create, destroy)
    const struct CMUnitTest tests[] = {
        CASE(the_cpu_is_never_a_fallback), /* first: a process warns only once */
        CASE(our_routines_are_taken_and_gemm_is_not),
        CASE(operations_and_diagonals_are_the_vendor_s),
        CASE(conventions_are_the_vendor_s),
        CASE(ex_forms_take_the_vendor_s_datatypes),
        CASE(bad_arguments_get_the_vendor_s_answer),
        CASE(stream_and_pointer_mode_are_read_at_each_call),
        CASE(a_missing_kernel_leaves_the_call_to_the_vendor),
        CASE(rocblas_s_own_modes_are_honoured),
        CASE(threads_share_a_handle_while_others_come_and_go),
    };
    unsetenv("LD_PRELOAD"); /* a sanitized library would upset the kernels' compiler */
    vendor = argc > 1 && strcmp(argv[1], "cublas") == 0 ? &cublas : &rocblas;
    const struct CMUnitTest for_cublas[] = {
        CASE(an_ex_form_that_only_cublas_has_runs_a_typed_routine)};
    return cmocka_run_group_tests(tests, NULL, NULL) ||
           (vendor == &cublas && cmocka_run_group_tests(for_cublas, NULL, NULL));
}
