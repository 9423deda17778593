/* Threads that want one kernel share one compile, and other work goes on meanwhile. */
#include <rtcblas/rtcblas.h>

#include <pthread.h>
#include <semaphore.h>
#include <setjmp.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cmocka.h>

#define THREADS 8

static sem_t about_to_call, compiling, may_compile;
static atomic_int compilers_to_hold, compilers_started;

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
__typeof__(posix_spawn) __real_posix_spawn, __wrap_posix_spawn;

int __wrap_posix_spawn(pid_t *child, const char *path, const posix_spawn_file_actions_t *actions,
                       const posix_spawnattr_t *attributes, char *const argv[], char *const envp[])
{
    compilers_started++;
    if (atomic_exchange(&compilers_to_hold, 0)) {
        sem_post(&compiling);
        sem_wait(&may_compile);
    }
    return __real_posix_spawn(child, path, actions, attributes, argv, envp);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static rtcblas_status load(rtcblas_handle handle, rtcblas_datatype type, int64_t incx)
{
    const rtcblas_kernel_desc desc = {.routine = rtcblas_routine_nrm2, .type = type, .incx = incx};
    return rtcblas_kernel_get(handle, &desc, NULL);
}

struct worker {
    pthread_t thread;
    rtcblas_handle handle;
    float x;
};

static void *rotate(void *argument)
{
    struct worker *worker = argument;
    float y = 4, c = 0.5F, s = 0.25F;
    sem_post(&about_to_call);
    (void)rtcblas_srot(worker->handle, 1, &worker->x, 1, &y, 1, &c, &s);
    return NULL;
}

static rtcblas_counters finish(rtcblas_handle handle)
{
    rtcblas_counters counters;
    assert_int_equal(rtcblas_get_counters(handle, &counters), rtcblas_status_success);
    assert_int_equal(rtcblas_destroy(handle), rtcblas_status_success);
    return counters;
}

static void put_on_disk_only(rtcblas_datatype type)
{
    int outcome = -1;
    rtcblas_handle handle = NULL;
    const pid_t child = fork();
    if (child == 0)
        _exit(rtcblas_create(&handle) || load(handle, type, 1));
    waitpid(child, &outcome, 0);
    assert_int_equal(outcome, 0);
}

/* If anything waited for the held compile, this would hang. */
static void one_compile_blocks_nothing_else(void **state)
{
    struct worker workers[THREADS];
    rtcblas_handle handle = NULL;
    float norm = 0;
    (void)state;
    assert_int_equal(rtcblas_configure("RTCBLAS_BACKEND", "cpu"), rtcblas_status_success);
    assert_int_equal(rtcblas_configure("RTCBLAS_CACHE", "disk"), rtcblas_status_success);
    put_on_disk_only(rtcblas_datatype_f64_r);
    assert_int_equal(rtcblas_create(&handle), rtcblas_status_success);
    assert_int_equal(load(handle, rtcblas_datatype_f32_r, 1), rtcblas_status_success);

    assert_int_equal(rtcblas_configure("RTCBLAS_CACHE", "memory"), rtcblas_status_success);
    compilers_started = 0;
    compilers_to_hold = 1;
    for (struct worker *worker = workers; worker < workers + THREADS; worker++) {
        worker->x = 1;
        assert_int_equal(rtcblas_create(&worker->handle), rtcblas_status_success);
        assert_int_equal(pthread_create(&worker->thread, NULL, rotate, worker), 0);
        sem_wait(&about_to_call);
    }
    sem_wait(&compiling);

    assert_int_equal(rtcblas_snrm2(handle, 2, (const float[]){3, 4}, 1, &norm),
                     rtcblas_status_success);
    assert_true(norm == 5);
    assert_int_equal(load(handle, rtcblas_datatype_f64_r, 1), rtcblas_status_success);
    assert_true(finish(handle).disk_hits >= 1);
    assert_int_equal(rtcblas_create(&handle), rtcblas_status_success);
    assert_int_equal(load(handle, rtcblas_datatype_f32_r, 7), rtcblas_status_success);
    assert_int_equal(finish(handle).compiles, 1);

    sem_post(&may_compile);
    uint64_t compiles = 0;
    for (struct worker *worker = workers; worker < workers + THREADS; worker++) {
        pthread_join(worker->thread, NULL);
        assert_true(worker->x == 1.5F);
        compiles += finish(worker->handle).compiles;
    }
    assert_int_equal(compiles, 1);
    assert_int_equal(compilers_started, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(one_compile_blocks_nothing_else)};
    sem_init(&about_to_call, 0, 0);
    sem_init(&compiling, 0, 0);
    sem_init(&may_compile, 0, 0);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
