/* What a new process pays for a handle and its first call. */
#include "bench.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define MOST_PROCESSES 3
#define HANDLES 32
#define MIB 1048576.0

enum start {
    COLD,
    FROM_DISK,
    PEER
};

/* Each gets a new handle, in this order, in one process. */
static const char *const firsts[] = {"snrm2 n=2^20 host-result", "ddot n=2^20 host-result",
                                     "saxpy n=2^20"};

struct start_up {
    double seconds[COUNT(firsts)]; /* 0 after a failure */
    double bytes_per_handle;
};

static rtcblas_status create_and_call(const struct library *library, const struct problem *problem)
{
    void *handle = NULL;
    struct call call;
    TRY(library_create(library, &handle));
    TRY(call_prepare(library, handle, problem, &call));
    TRY(call_on(&call, 0));
    return rtcblas_synchronize(problem->device->handle);
}

/* In a new process. An earlier handle makes the context and the data, and loads no kernel. */
static rtcblas_status start_up(enum start start, struct start_up *cost)
{
    struct device device;
    struct library *libraries[MOST_PEERS + 2] = {NULL};
    if (start == COLD) { /* the vendors' compilers have caches of their own */
        setenv("CUDA_CACHE_DISABLE", "1", 1);
        setenv("AMD_COMGR_CACHE", "0", 1);
        TRY(rtcblas_configure("RTCBLAS_CACHE", "memory"));
    }
    TRY(device_open(&device));
    if (start == PEER)
        load_libraries(&device, libraries);
    const struct library *library = start == PEER ? libraries[1] : our_library(&device);
    if (!library)
        return fail(no_device, "none is installed");

    for (size_t i = 0; i < COUNT(firsts); i++) {
        struct bench_case c;
        struct problem problem;
        TRY(parse_case(firsts[i], &c));
        TRY(problem_create(&device, c, &problem));
        TRY(problem_reset(&problem));
        const double memory_before = free_device_memory(), began = seconds_now();
        TRY(create_and_call(library, &problem));
        const double seconds = seconds_now() - began;
        TRY(check_all(&problem, library));
        cost->seconds[i] = seconds;
        for (int more = 1; more < HANDLES && i == 0; more++)
            TRY(create_and_call(library, &problem));
        if (i == 0)
            cost->bytes_per_handle = (memory_before - free_device_memory()) / HANDLES;
    }
    return rtcblas_status_success;
}

static struct start_up start_up_in_child(enum start start)
{
    struct start_up cost = {0};
    int ends[2];
    if (fflush(NULL) != 0 || pipe(ends) != 0)
        return cost;
    const pid_t child = fork();
    if (child == 0) {
        if (start_up(start, &cost) != rtcblas_status_success)
            fprintf(stderr, "rtc-bench: starting %s: %s\n", start == PEER ? "the peer" : "rtcblas",
                    take_reason());
        _exit(write(ends[1], &cost, sizeof cost) != (ssize_t)sizeof cost);
    }
    close(ends[1]);
    if (child < 0 || read(ends[0], &cost, sizeof cost) != (ssize_t)sizeof cost)
        cost = (struct start_up){0};
    close(ends[0]);
    if (child > 0)
        waitpid(child, NULL, 0);
    return cost;
}

void report_start_up(enum effort effort)
{
    static const char *const labels[] = {"rtcblas, compiling", "rtcblas, from the disk cache",
                                         "the peer"};
    const size_t processes = effort == THOROUGH ? MOST_PROCESSES : 1;
    printf("Creating a handle and getting a first snrm2, then ddot, then saxpy, the context being "
           "there (median of %zu)\n",
           processes);
    for (enum start start = COLD; start <= PEER; start++) {
        struct start_up cost = {0};
        double samples[COUNT(firsts)][MOST_PROCESSES];
        if (start == FROM_DISK)
            (void)start_up_in_child(start); /* fills the cache */
        for (size_t process = 0; process < processes; process++) {
            cost = start_up_in_child(start);
            for (size_t i = 0; i < COUNT(firsts); i++)
                samples[i][process] = cost.seconds[i];
        }
        printf("  %-30s", labels[start]);
        for (size_t i = 0; i < COUNT(firsts); i++) {
            const double median = summarise(samples[i], processes).seconds;
            if (samples[i][0] > 0) /* the least, now that they are sorted */
                printf(" %8.2f ms,", 1e3 * median);
            else
                printf("  unmeasured,");
        }
        printf(" %5.2f MiB of device memory per handle\n", cost.bytes_per_handle / MIB);
    }
    printf("\n");
}
