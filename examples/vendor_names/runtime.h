/* Where the samples get memory and a stream, as AMD's get them from HIP: from CUDA's runtime with
 * WITH_CUDA_RUNTIME, and otherwise from rtcblas. The samples are valid C and C++. */
#ifndef SAMPLES_RUNTIME_H
#define SAMPLES_RUNTIME_H

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)

static inline void expect(int holds, const char *condition, int line)
{
    if (!holds) {
        fprintf(stderr, "line %d: not true: %s\n", line, condition);
        exit(EXIT_FAILURE);
    }
}

#ifdef WITH_CUDA_RUNTIME

#include <cuda_runtime_api.h>

#define SKIPPED 77

static cudaStream_t own_stream;

/* The stream is non-blocking, so work that goes to any other is not ordered with it. */
static inline void *runtime_start(void)
{
    int count = 0;
    if (cudaGetDeviceCount(&count) != cudaSuccess || count == 0) {
        puts("skipped: no NVIDIA GPU");
        exit(SKIPPED);
    }
    EXPECT(cudaStreamCreateWithFlags(&own_stream, cudaStreamNonBlocking) == cudaSuccess);
    return own_stream;
}

static inline void *device_malloc(size_t bytes)
{
    void *memory = NULL;
    EXPECT(cudaMalloc(&memory, bytes) == cudaSuccess);
    return memory;
}

#define device_free(memory) EXPECT(cudaFree(memory) == cudaSuccess)
#define runtime_wait() EXPECT(cudaStreamSynchronize(own_stream) == cudaSuccess)
#define runtime_stop() EXPECT(cudaStreamDestroy(own_stream) == cudaSuccess)
#define copy_on_stream(to, from, bytes, kind) \
    EXPECT(cudaMemcpyAsync(to, from, bytes, kind, own_stream) == cudaSuccess)
#define to_device(to, from, bytes) copy_on_stream(to, from, bytes, cudaMemcpyHostToDevice)
#define to_host(to, from, bytes) \
    (copy_on_stream(to, from, bytes, cudaMemcpyDeviceToHost), runtime_wait())

#else

#include <rtcblas/handle.h>

static rtcblas_handle runtime;

static inline void *runtime_start(void)
{
    EXPECT(rtcblas_create(&runtime) == rtcblas_status_success);
    return NULL;
}

static inline void *device_malloc(size_t bytes)
{
    void *memory = NULL;
    EXPECT(rtcblas_malloc(runtime, &memory, bytes) == rtcblas_status_success);
    return memory;
}

#define device_free(memory) EXPECT(!rtcblas_free(runtime, memory))
#define runtime_wait() EXPECT(!rtcblas_synchronize(runtime))
#define runtime_stop() EXPECT(!rtcblas_destroy(runtime))
#define to_device(to, from, bytes) EXPECT(!rtcblas_upload(runtime, to, from, bytes))
#define to_host(to, from, bytes) EXPECT(!rtcblas_download(runtime, to, from, bytes))

#endif

#endif
