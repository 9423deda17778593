/* The application's own GPU runtime, HIP's or CUDA's, under one set of names. */
#ifndef TESTS_GPU_RUNTIME_H
#define TESTS_GPU_RUNTIME_H

#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#define GPU(name) hip##name
#else
#include <cuda_runtime_api.h>
#define GPU(name) cuda##name
#endif

#include "support/routines.h"

#define RUN(name, ...) assert_int_equal(GPU(name)(__VA_ARGS__), GPU(Success))

typedef GPU(Stream_t) stream_t;

#endif
