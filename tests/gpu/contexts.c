/* CUDA contexts that the application made itself. The driver is reached through the runtime, so
 * that this links where there is none. */
#include "runtime.h"

#include <cuda.h>
#include <pthread.h>
#include <string.h>

#define DRIVER(name, version, ...)                                                           \
    do {                                                                                     \
        void *symbol = NULL;                                                                 \
        __typeof__(&(name)) function = NULL;                                                 \
        RUN(GetDriverEntryPointByVersion, #name, &symbol, version, cudaEnableDefault, NULL); \
        memcpy(&function, &symbol, sizeof symbol);                                           \
        assert_int_equal(function(__VA_ARGS__), CUDA_SUCCESS);                               \
    } while (0)

struct job {
    rtcblas_handle handle;
    void *x;
    float norm;
    rtcblas_status status;
};

static void *run_job(void *data)
{
    struct job *job = data;
    job->status = rtcblas_snrm2(job->handle, 2, job->x, 1, &job->norm);
    return NULL;
}

static void a_handle_stays_with_its_context(void **state)
{
    const float values[] = {3, 4};
    CUcontext primary = NULL, own = NULL, current = NULL;
    struct job job = {0};
    RUN(Free, NULL);
    DRIVER(cuCtxGetCurrent, 12000, &primary);

    for (int generation = 0; generation < 2; generation++) { /* the second may reuse the address */
        DRIVER(cuCtxCreate, 13000, &own, NULL, 0, 0);
        OK(rtcblas_create(&job.handle));
        RUN(Malloc, &job.x, sizeof values);
        OK(rtcblas_upload(job.handle, job.x, values, sizeof values));
        DRIVER(cuCtxPopCurrent, 12000, &current);

        run_job(&job);
        OK(job.status);
        EXPECT_EXACTLY(job.norm, 5);
        DRIVER(cuCtxGetCurrent, 12000, &current);
        assert_ptr_equal(current, primary);

        pthread_t thread;
        job.norm = 0;
        assert_int_equal(pthread_create(&thread, NULL, run_job, &job), 0);
        assert_int_equal(pthread_join(thread, NULL), 0);
        EXPECT_EXACTLY(job.norm, 5);
        OK(rtcblas_destroy(job.handle));
        DRIVER(cuCtxDestroy, 12000, own);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {IN_HOST_MODE(a_handle_stays_with_its_context)};
    OK(rtcblas_configure("RTCBLAS_BACKEND", RUNTIME_NAME));
    harness_start();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return rtcblas_destroy(handle) != rtcblas_status_success || failures > 0;
}
