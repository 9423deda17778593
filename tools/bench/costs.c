/* What the library costs apart from its kernels. */
#include "bench.h"

#include "backend/gpu/gpu.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define PROCESSES 3
#define HANDLES 32
#define LENGTH (1 << 20)
#define MIB 1048576.0

enum start {
    COLD,
    FROM_DISK,
    PEER
};

struct start_up {
    double seconds, bytes_per_handle;
};

/* 0 where the runtime cannot say. */
static double free_device_memory(rtcblas_backend backend)
{
    char *hip = backend == rtcblas_backend_hip ? rtc_hip_find_runtime() : NULL;
    void *runtime = backend == rtcblas_backend_cpu
                        ? NULL
                        : dlopen(hip ? hip : "libcuda.so.1", RTLD_LAZY | RTLD_NOLOAD);
    void *symbol = runtime ? dlsym(runtime, hip ? "hipMemGetInfo" : "cuMemGetInfo_v2") : NULL;
    int (*get_info)(size_t *, size_t *) = NULL;
    size_t available = 0, total = 0;
    memcpy(&get_info, &symbol, sizeof get_info);
    free(hip);
    return get_info && get_info(&available, &total) == 0 ? (double)available : 0;
}

static rtcblas_status create_and_call(enum start start, struct problem problem)
{
    if (start == PEER)
        return peer_create() && peer_prepare(&problem) ? call_peer(&problem)
                                                       : rtcblas_status_no_device;
    RTC_TRY(rtcblas_create(&problem.handle));
    return call_ours(&problem);
}

/* In a new process. An earlier handle makes the context and the data, and loads no kernel. */
static rtcblas_status start_up(enum start start, struct start_up *cost)
{
    const struct bench_case nrm2 = {rtcblas_routine_nrm2, RTC_TYPE_F32, LENGTH,
                                    .host_result = true};
    rtcblas_handle earlier = NULL;
    struct problem problem;
    if (start == COLD) { /* the vendors' compilers have caches of their own */
        setenv("CUDA_CACHE_DISABLE", "1", 1);
        setenv("AMD_COMGR_CACHE", "0", 1);
        RTC_TRY(rtcblas_configure("RTCBLAS_CACHE", "memory"));
    }
    RTC_TRY(rtcblas_create(&earlier));
    RTC_TRY(problem_create(earlier, nrm2, &problem));
    RTC_TRY(problem_reset(&problem));
    const rtcblas_backend backend = earlier->dispatcher.device.target.backend->id;
    if (start == PEER && !peer_load(backend))
        return rtcblas_status_no_device;

    const double memory_before = free_device_memory(backend), began = rtc_seconds();
    RTC_TRY(create_and_call(start, problem));
    cost->seconds = rtc_seconds() - began;
    for (int i = 1; i < HANDLES; i++)
        RTC_TRY(create_and_call(start, problem));
    cost->bytes_per_handle = (memory_before - free_device_memory(backend)) / HANDLES;
    return verify(&problem, start != PEER);
}

static bool start_up_in_child(enum start start, struct start_up *cost)
{
    int ends[2];
    if (fflush(NULL) != 0 || pipe(ends) != 0)
        return false;
    const pid_t child = fork();
    if (child == 0)
        _exit(start_up(start, cost) != 0 || rtc_write_all(ends[1], cost, sizeof *cost) != 0);
    close(ends[1]);
    const bool answered = child > 0 && read(ends[0], cost, sizeof *cost) == (ssize_t)sizeof *cost;
    close(ends[0]);
    if (child > 0)
        waitpid(child, NULL, 0);
    return answered;
}

void report_start_up_costs(void)
{
    static const char *const labels[] = {"rtcblas, compiling", "rtcblas, from the disk cache",
                                         "the peer"};
    printf("Creating a handle and getting a first snrm2, the context being there (median of %d "
           "processes)\n",
           PROCESSES);
    for (enum start start = COLD; start <= PEER; start++) {
        struct start_up cost = {0};
        double samples[PROCESSES];
        bool measured = start != FROM_DISK || start_up_in_child(start, &cost); /* fills the cache */
        for (int i = 0; i < PROCESSES && measured; i++) {
            measured = start_up_in_child(start, &cost);
            samples[i] = cost.seconds;
        }
        if (measured)
            printf("  %-30s %8.2f ms, %5.2f MiB of device memory per handle\n", labels[start],
                   1e3 * summarise(samples, PROCESSES).seconds, cost.bytes_per_handle / MIB);
        else
            printf("  %-30s could not be measured\n", labels[start]);
    }
    printf("\n");
}

static rtcblas_status skip_launch(const struct rtc_device *device, const struct rtc_launch *launch)
{
    (void)device, (void)launch;
    return rtcblas_status_success;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the vendors' prototype */
static gpu_result skip_gpu_launch(gpu_function function, unsigned grid_x, unsigned grid_y,
                                  unsigned grid_z, unsigned block_x, unsigned block_y,
                                  unsigned block_z, unsigned shared, gpu_stream stream,
                                  void **parameters, void **extra)
{
    (void)function, (void)grid_x, (void)grid_y, (void)grid_z, (void)block_x, (void)block_y;
    (void)block_z, (void)shared, (void)stream, (void)parameters, (void)extra;
    return 0;
}

/* What a call adds to a bare launch is far below the noise of one, so it is timed directly: the
 * whole call, the runtime's context checks included, with only the launch itself left out. */
static rtcblas_status time_without_launch(const struct problem *problem, double *seconds)
{
    enum {
        CALLS = 20000
    };
    struct rtc_device *device = &problem->handle->dispatcher.device;
    const struct rtc_device real = *device;
    struct rtc_device_ops ops = *real.ops;
    struct rtc_gpu gpu = real.gpu ? *real.gpu : (struct rtc_gpu){0};
    double samples[9];
    RTC_TRY(problem_reset(problem));
    RTC_TRY(call_ours(problem));
    gpu.call.launch = skip_gpu_launch;
    ops.launch = real.gpu ? ops.launch : skip_launch;
    device->gpu = &gpu;
    device->ops = &ops;
    for (size_t round = 0; round < RTC_COUNT(samples); round++) {
        const double start = rtc_seconds();
        for (int i = 0; i < CALLS; i++)
            (void)call_ours(problem);
        samples[round] = (rtc_seconds() - start) / CALLS;
    }
    *device = real;
    *seconds = summarise(samples, RTC_COUNT(samples)).seconds;
    return rtcblas_status_success;
}

rtcblas_status report_call_costs(rtcblas_handle handle)
{
    const struct bench_case cases[] = {{rtcblas_routine_nrm2, RTC_TYPE_F32, .n = LENGTH},
                                       {rtcblas_routine_rot, RTC_TYPE_F32, .n = 1024},
                                       {rtcblas_routine_her2, RTC_TYPE_C32, .n = 267}};
    printf("\nWhat a warm call adds to a bare launch\n");
    for (size_t i = 0; i < RTC_COUNT(cases); i++) {
        struct problem problem;
        double seconds = 0;
        rtcblas_status status = problem_create(handle, cases[i], &problem);
        if (!status)
            status = time_without_launch(&problem, &seconds);
        problem_destroy(&problem);
        RTC_TRY(status);
        printf("  %-8s %5.0f ns\n", blas_name(&cases[i]).text, 1e9 * seconds);
    }
    return rtcblas_status_success;
}
