/* A child can use the cpu back end, whatever the parent's other threads were doing. */
#include "preload/twins.h"

#include <rtcblas/rtcblas.h>

#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

#define FORKS 100
#define PATIENCE_SECONDS 30

static atomic_bool stop;
static atomic_uint rounds, failures;
static sem_t inside, may_go_on;
static _Thread_local bool watched;
static _Thread_local unsigned locks_taken;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
__typeof__(pthread_mutex_lock) __real_pthread_mutex_lock, __wrap_pthread_mutex_lock;
__typeof__(waitpid) __real_waitpid, __wrap_waitpid;

int __wrap_pthread_mutex_lock(pthread_mutex_t *lock)
{
    locks_taken++;
    return __real_pthread_mutex_lock(lock);
}

pid_t __wrap_waitpid(pid_t child, int *outcome, int options)
{
    if (watched) {
        sem_post(&inside);
        sem_wait(&may_go_on);
    }
    return __real_waitpid(child, outcome, options);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static rtcblas_handle open_cpu(int wave)
{
    rtcblas_handle handle = NULL;
    const rtcblas_options options = {.backend = rtcblas_backend_cpu, .cpu_wave = wave};
    return rtcblas_create_with(&handle, &options) ? NULL : handle;
}

static bool norm_is_right(rtcblas_handle handle)
{
    void *x = NULL;
    float norm = 0;
    return !rtcblas_malloc(handle, &x, 2 * sizeof norm) &&
           !rtcblas_upload(handle, x, (const float[]){3, 4}, 2 * sizeof norm) &&
           !rtcblas_snrm2(handle, 2, x, 1, &norm) && !rtcblas_free(handle, x) && norm == 5;
}

static bool works_with_waves_of(int wave)
{
    rtcblas_handle handle = open_cpu(wave);
    return norm_is_right(handle) && !rtcblas_destroy(handle);
}

static bool works(void)
{
    return works_with_waves_of(1) && works_with_waves_of(32);
}

static void assert_in_child(bool (*check)(void))
{
    int outcome = -1;
    const pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        _exit(!check());
    }
    waitpid(child, &outcome, 0);
    assert_int_equal(outcome, 0);
}

static void *keep_calling(void *unused)
{
    for (; !stop; rounds++)
        failures += !works_with_waves_of(32);
    return unused;
}

static void *keep_reloading(void *unused)
{
    rtcblas_handle handle = open_cpu(1);
    for (; !stop; rounds++)
        failures += !norm_is_right(handle) || rtcblas_unload_kernels(handle);
    (void)rtcblas_destroy(handle);
    return unused;
}

static void fork_beside(void *(*activity)(void *))
{
    pthread_t thread;
    assert_true(works());
    stop = false;
    assert_int_equal(pthread_create(&thread, NULL, activity, NULL), 0);
    for (int i = 0; i < FORKS; i++) {
        for (const unsigned seen = rounds; rounds == seen;)
            usleep(100);
        assert_in_child(works);
    }
    stop = true;
    pthread_join(thread, NULL);
    assert_int_equal(failures, 0);
}

static void while_a_thread_makes_handles_and_calls(void **state)
{
    (void)state;
    fork_beside(keep_calling);
}

static void while_a_thread_loads_and_unloads(void **state)
{
    (void)state;
    fork_beside(keep_reloading);
}

static bool compiles_rotation(void)
{
    float x = 1, y = 4, c = 0.5F, s = 0.25F;
    rtcblas_handle handle = open_cpu(1);
    return !rtcblas_srot(handle, 1, &x, 1, &y, 1, &c, &s) && !rtcblas_destroy(handle) && x == 1.5F;
}

static void *compile_and_pause(void *unused)
{
    watched = true;
    failures += !compiles_rotation();
    return unused;
}

static void *lock_twin_and_pause(void *key)
{
    struct rtc_twin *twin = rtc_twin_lock(key);
    sem_post(&inside);
    sem_wait(&may_go_on);
    rtc_twin_unlock(twin);
    return NULL;
}

static void fork_during(void *(*pausing)(void *), bool (*check)(void))
{
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, pausing, &inside), 0);
    sem_wait(&inside);
    assert_in_child(check);
    sem_post(&may_go_on);
    pthread_join(thread, NULL);
    assert_int_equal(failures, 0);
}

static void while_a_thread_compiles_the_same_kernel(void **state)
{
    (void)state;
    assert_int_equal(rtcblas_configure("RTCBLAS_CACHE", "memory"), rtcblas_status_success);
    fork_during(compile_and_pause, compiles_rotation);
}

static bool locks_twin(void)
{
    return rtc_twin_lock(&inside) != NULL;
}

static void while_a_thread_is_in_a_preloaded_call(void **state)
{
    (void)state;
    assert_true(rtc_twin_add(&inside, &(struct rtc_twin){0}));
    fork_during(lock_twin_and_pause, locks_twin);
}

static void a_plain_launch_takes_no_lock(void **state)
{
    (void)state;
    rtcblas_handle handle = open_cpu(1);
    assert_true(norm_is_right(handle));
    assert_int_not_equal(locks_taken, 0);
    locks_taken = 0;
    assert_true(norm_is_right(handle));
    assert_int_equal(locks_taken, 0);
    assert_int_equal(rtcblas_destroy(handle), rtcblas_status_success);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_plain_launch_takes_no_lock),
                                       cmocka_unit_test(while_a_thread_makes_handles_and_calls),
                                       cmocka_unit_test(while_a_thread_loads_and_unloads),
                                       cmocka_unit_test(while_a_thread_compiles_the_same_kernel),
                                       cmocka_unit_test(while_a_thread_is_in_a_preloaded_call)};
    if (getenv("RTCBLAS_TEST_FILTER"))
        cmocka_set_test_filter(getenv("RTCBLAS_TEST_FILTER"));
    sem_init(&inside, 0, 0);
    sem_init(&may_go_on, 0, 0);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
