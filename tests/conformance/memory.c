/* The memory helpers. */
#include "suites.h"

static void copies_with_pitches_leave_the_gaps_alone(void **state)
{
    const float from[] = {1, 2, -1, -1, 3, 4, -1, -1, 5, 6};
    float back[] = {7, 7, 7, 7, 7, 7};
    struct array x = VECTOR(&F32, 9, 9, 9, 9, 9, 9, 9, 9, 9);
    float *on_device = array_argument(&x);
    EXPECT(invalid_size, rtcblas_upload_2d_async(handle, on_device, 4, from, 16, 8, 3));
    EXPECT(invalid_size, rtcblas_upload_2d_async(handle, on_device, 12, from, 16, 8, SIZE_MAX));
    OK(rtcblas_upload_2d_async(handle, on_device, 12, from, 16, 8, 3));
    OK(rtcblas_download_2d_async(handle, back, 8, on_device + 1, 12, 4, 3));
    OK(rtcblas_synchronize(handle));
    assert_memory_equal(back, ((float[]){2, 7, 4, 7, 6, 7}), sizeof back);
    EXPECT_ARRAY(&x, 0, 1, 2, 9, 3, 4, 9, 5, 6, 9);
}

static struct array random_bytes(int64_t bytes)
{
    struct array array = array_make(plain(&F64), 1, bytes / 8 + 1, false);
    for (int64_t i = 0; i < bytes; i++)
        array_address(&array, 0, 0)[i] = (char)random_integer(0, 255);
    array_send(&array);
    return array;
}

/* Each does the same to the host's copy, which the whole array must then equal. */
static void memset_fills_just_its_bytes(void **state)
{
    for (int round = 0; round < rounds(100); round++) {
        const int64_t bytes = random_size(100000), at = round % 33;
        const int value = (int)random_integer(-300, 600);
        struct array array = random_bytes(at + bytes);
        describe_case("%" PRId64 " bytes at %" PRId64 " to %d", bytes, at, value);
        OK(rtcblas_memset(handle, (char *)array_argument(&array) + at, value, (size_t)bytes));
        memset(array_address(&array, 0, 0) + at, value, (size_t)bytes);
        array_expect_unchanged(&array);
    }
}

static void copy_device_moves_just_its_bytes(void **state)
{
    for (int round = 0; round < rounds(60); round++) {
        const int64_t bytes = random_size(50000), low = random_integer(0, 17);
        const int64_t high = low + bytes + round % 3; /* the ranges may touch */
        const int64_t to = round % 2 ? low : high, from = low + high - to;
        struct array array = random_bytes(high + bytes);
        char *there = array_argument(&array), *here = array_address(&array, 0, 0);
        describe_case("%" PRId64 " bytes from %" PRId64 " to %" PRId64, bytes, from, to);
        OK(rtcblas_copy_device(handle, there + to, there + from, (size_t)bytes));
        memcpy(here + to, here + from, (size_t)bytes);
        array_expect_unchanged(&array);
    }
}

static void bad_requests_change_nothing(void **state)
{
    struct array array = random_bytes(64);
    char *bytes = array_argument(&array);
    EXPECT(invalid_handle, rtcblas_memset(NULL, bytes, 1, 8));
    EXPECT(invalid_handle, rtcblas_copy_device(NULL, bytes, bytes + 8, 8));
    OK(rtcblas_memset(handle, NULL, 1, 0));
    OK(rtcblas_copy_device(handle, NULL, NULL, 0));
    EXPECT(invalid_pointer, rtcblas_memset(handle, NULL, 1, 8));
    EXPECT_TEXT(rtcblas_last_error(), "rtcblas_memset: ");
    EXPECT(invalid_pointer, rtcblas_copy_device(handle, NULL, bytes, 8));
    EXPECT(invalid_pointer, rtcblas_copy_device(handle, bytes, NULL, 8));
    EXPECT_TEXT(rtcblas_last_error(), "rtcblas_copy_device: ");
    EXPECT(invalid_size, rtcblas_memset(handle, bytes, 1, SIZE_MAX));
    EXPECT(invalid_size, rtcblas_copy_device(handle, bytes, bytes + 8, SIZE_MAX));
    OK(rtcblas_copy_device(handle, bytes, bytes, 8));
    EXPECT(invalid_value, rtcblas_copy_device(handle, bytes, bytes + 7, 8));
    EXPECT(invalid_value, rtcblas_copy_device(handle, bytes + 7, bytes, 8));
    array_expect_unchanged(&array);
}

int test_memory(void)
{
    const struct CMUnitTest tests[] = {
        IN_HOST_MODE(copies_with_pitches_leave_the_gaps_alone),
        IN_HOST_MODE(memset_fills_just_its_bytes),
        IN_HOST_MODE(copy_device_moves_just_its_bytes),
        IN_HOST_MODE(bad_requests_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
