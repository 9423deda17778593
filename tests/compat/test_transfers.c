/* Set and get for vectors and matrices, on device memory that host code cannot read. */
#include <rocblas/rocblas.h>
#include <rtcblas/rtcblas.h>

#include "harness.h"

#define GAP 0xA5

static rtcblas_handle native;

/* These two take the library's place, to count handles and to feign several devices. */
static rtcblas_handle made[64];
static int made_on[64], made_count, current_device;

rtcblas_status rtcblas_create(rtcblas_handle *handle)
{
    const rtcblas_status status = rtcblas_create_with(handle, NULL);
    assert_in_range(made_count, 0, 63);
    made[made_count] = *handle;
    made_on[made_count++] = current_device;
    return status;
}

int rtcblas_is_current(rtcblas_handle handle)
{
    int newest = made_count - 1;
    while (made[newest] != handle)
        newest--;
    return made_on[newest] == current_device;
}

struct shape {
    int rows, columns, element, host_ld, device_ld;
};

static size_t span(struct shape shape, int ld)
{
    return ((size_t)(shape.columns - 1) * (size_t)ld + (size_t)shape.rows) * (size_t)shape.element;
}

/* The same matrix at any leading dimension, with `gap` between its columns. */
static unsigned char *image(struct shape shape, int ld, int gap)
{
    const size_t pitch = (size_t)ld * (size_t)shape.element;
    unsigned char *bytes = test_malloc(span(shape, ld));
    memset(bytes, gap, span(shape, ld));
    for (size_t j = 0; j < (size_t)shape.columns; j++)
        for (size_t i = 0; i < (size_t)shape.rows * (size_t)shape.element; i++)
            bytes[j * pitch + i] = (unsigned char)((7 * i + j) % 163);
    return bytes;
}

static void round_trip(struct shape s)
{
    const size_t host_bytes = span(s, s.host_ld), device_bytes = span(s, s.device_ld);
    unsigned char *host = image(s, s.host_ld, GAP), *wanted = image(s, s.device_ld, GAP + 1);
    unsigned char *found = test_malloc(host_bytes + device_bytes);
    void *device = NULL;
    memset(found, GAP + 1, device_bytes);
    assert_int_equal(rtcblas_malloc(native, &device, device_bytes), 0);
    assert_int_equal(rtcblas_upload(native, device, found, device_bytes), 0);

    assert_int_equal(
        s.rows == 1 ? rocblas_set_vector(s.columns, s.element, host, s.host_ld, device, s.device_ld)
                    : rocblas_set_matrix_async_64(s.rows, s.columns, s.element, host, s.host_ld,
                                                  device, s.device_ld, NULL),
        0);
    assert_int_equal(rtcblas_download(native, found, device, device_bytes), 0);
    assert_memory_equal(found, wanted, device_bytes);

    memset(found, GAP, host_bytes);
    assert_int_equal(s.rows == 1 ? rocblas_get_vector_async(s.columns, s.element, device,
                                                            s.device_ld, found, s.host_ld, NULL)
                                 : rocblas_get_matrix(s.rows, s.columns, s.element, device,
                                                      s.device_ld, found, s.host_ld),
                     0);
    assert_int_equal(rtcblas_synchronize(native), 0);
    assert_memory_equal(found, host, host_bytes);

    assert_int_equal(rtcblas_free(native, device), 0);
    test_free(host);
    test_free(wanted);
    test_free(found);
}

TEST(data_arrives_and_gaps_keep_their_bytes)
{
    static const struct shape shapes[] = {
        {1, 100, 4, 1, 1}, {1, 100, 8, 3, 1},   {1, 100, 2, 1, 5},     {1, 100, 3, 2, 7},
        {1, 1, 16, 9, 4},  {5, 7, 4, 5, 5},     {5, 7, 4, 6, 5},       {5, 7, 4, 5, 9},
        {5, 7, 16, 8, 8},  {3, 4, 8, 3, 20000}, {1, 1200001, 8, 2, 1}, {1000, 600, 8, 1001, 1003},
    };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        round_trip(shapes[i]);
}

TEST(checks_come_in_rocblas_s_order)
{
    char byte = 0;
    assert_int_equal(rocblas_set_vector(0, -1, NULL, 0, NULL, 0), 0);
    assert_int_equal(rocblas_get_matrix(-1, 0, 0, NULL, 0, NULL, 0), 0);
    assert_int_equal(rocblas_set_vector(-1, 1, NULL, 1, NULL, 1), 4);
    assert_int_equal(rocblas_set_vector(1, 0, NULL, 1, NULL, 1), 4);
    assert_int_equal(rocblas_get_vector(1, 1, NULL, 0, NULL, 1), 4);
    assert_int_equal(rocblas_get_vector(1, 1, NULL, 1, NULL, -1), 4);
    assert_int_equal(rocblas_set_matrix(3, 1, 1, NULL, 2, NULL, 3), 4);
    assert_int_equal(rocblas_set_matrix(3, 1, 1, NULL, 3, NULL, 2), 4);
    assert_int_equal(rocblas_set_vector_64(INT64_MAX, 8, &byte, 2, &byte, 1), 4);
    assert_int_equal(rocblas_set_vector(1, 1, NULL, 1, &byte, 1), 3);
    assert_int_equal(rocblas_get_matrix(1, 1, 1, &byte, 1, NULL, 1), 3);
}

/* How many handles it takes to copy on each of these devices in turn, three times over. */
static int handles_for(int first, int last)
{
    const int before = made_count;
    void *device = NULL;
    assert_int_equal(rtcblas_malloc(native, &device, 1), 0);
    for (int round = 0; round < 3; round++)
        for (current_device = first; current_device <= last; current_device++)
            assert_int_equal(rocblas_set_vector(1, 1, "", 1, device, 1), 0);
    current_device = 0;
    assert_int_equal(rtcblas_free(native, device), 0);
    return made_count - before;
}

TEST(copies_keep_one_handle_for_each_device)
{
    assert_int_equal(handles_for(1, 4), 4);
    assert_int_equal(handles_for(1, 4), 0);
    for (int gone = 5; gone < 25; gone++) /* contexts that come and go take no room for good */
        assert_int_equal(handles_for(gone, gone), 1);
    assert_int_equal(rtcblas_unload_kernels(native), 0);

    rocblas_handle handle = NULL; /* which may be on another back end */
    assert_true(!rocblas_create_handle(&handle) && !rocblas_destroy_handle(handle));
    assert_int_equal(handles_for(24, 24), 1);
}

TEST(an_address_tells_its_mode)
{
    char *device = NULL;
    assert_int_equal(rtcblas_malloc(native, (void **)&device, 100), 0);
    assert_int_equal(rocblas_pointer_to_mode(device + 99), rocblas_pointer_mode_device);
    assert_int_equal(rocblas_pointer_to_mode(&device), rocblas_pointer_mode_host);
    assert_int_equal(rtcblas_free(native, device), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_arrives_and_gaps_keep_their_bytes),
        cmocka_unit_test(checks_come_in_rocblas_s_order),
        cmocka_unit_test(copies_keep_one_handle_for_each_device),
        cmocka_unit_test(an_address_tells_its_mode),
    };
    if (rtcblas_create(&native) != rtcblas_status_success)
        return EXIT_FAILURE;
    return cmocka_run_group_tests(tests, NULL, NULL) || rtcblas_destroy(native);
}
