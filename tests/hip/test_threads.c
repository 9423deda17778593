/* Eight threads start cold, on handles of two devices. Meant for ThreadSanitizer too. */
#include "rig.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define THREADS 8
#define KERNELS 2
#define ROUNDS 20

static pthread_barrier_t start;

struct worker {
    pthread_t thread;
    rtcblas_counters counters;
    struct ihipStream_t stream;
    int right_norms;
    char error[512];
};

static rtcblas_status use(rtcblas_handle handle, struct worker *worker)
{
    const float c = 0.5F, s = 0.25F;
    void *bundle = NULL;
    size_t bytes = 0;
    RTC_TRY(rtcblas_set_stream(handle, &worker->stream));
    for (int round = 0; round < ROUNDS; round++) {
        float norm = 0;
        RTC_TRY(rtcblas_snrm2(handle, LONG_VECTOR, operand(1), 1, &norm));
        RTC_TRY(rtcblas_srot(handle, 1000, operand(1), 1, operand(2), 1, &c, &s));
        worker->right_norms += norm == KERNEL_RESULT;
    }
    RTC_TRY(rtcblas_cache_export(&bundle, &bytes));
    const rtcblas_status imported = rtcblas_cache_import(bundle, bytes);
    free(bundle);
    return imported ? imported : rtcblas_get_counters(handle, &worker->counters);
}

static void *work(void *argument)
{
    struct worker *worker = argument;
    const rtcblas_options options = {.select_device = 1, .device = worker->stream.device};
    rtcblas_handle handle = NULL;
    pthread_barrier_wait(&start);
    if (rtcblas_create_with(&handle, &options) || use(handle, worker) || rtcblas_destroy(handle))
        (void)snprintf(worker->error, sizeof worker->error, "%.500s", rtcblas_last_error());
    return NULL;
}

static void each_kernel_is_compiled_and_loaded_once_per_device(void **state)
{
    static struct worker workers[THREADS];
    uint64_t compiles = 0;
    (void)state;
    /* A folder that keeps nothing: the start is cold, and threads publish and evict at once. */
    char folder[] = "cold-XXXXXX";
    assert_non_null(mkdtemp(folder));
    assert_ok(rtcblas_configure("RTCBLAS_CACHE_DIR", folder));
    assert_ok(rtcblas_configure("RTCBLAS_CACHE_MAX_SIZE", "1"));
    pthread_barrier_init(&start, NULL, THREADS);
    for (int i = 0; i < THREADS; i++) {
        workers[i].stream.device = i % STAND_IN_DEVICES;
        assert_int_equal(pthread_create(&workers[i].thread, NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(workers[i].thread, NULL);
    assert_int_equal(rmdir(folder), 0);
    for (int i = 0; i < THREADS; i++) {
        assert_string_equal(workers[i].error, "");
        assert_int_equal(workers[i].right_norms, ROUNDS);
        compiles += workers[i].counters.compiles;
    }
    assert_int_equal(compiles, KERNELS * STAND_IN_DEVICES);
    assert_int_equal(hip->modules, KERNELS * STAND_IN_DEVICES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_kernel_is_compiled_and_loaded_once_per_device)};
    return rig_set_up() ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_SKIPPED;
}
