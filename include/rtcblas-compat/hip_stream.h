/* hipStream_t, for programs that include HIP's headers earlier, later or never. */
#ifndef RTCBLAS_COMPAT_HIP_STREAM_H
#define RTCBLAS_COMPAT_HIP_STREAM_H

#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__) || defined(__CUDACC__)
#define RTCBLAS_HIP_ON_NVIDIA 1
#endif

/* HIP's headers compile only once a platform is chosen, so their presence alone is not enough. */
#if defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_HCC__) || defined(__HIP__) || \
    defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_PLATFORM_NVCC__)
#if __has_include(<hip/hip_runtime_api.h>)
#define RTCBLAS_HIP_HEADERS 1
#endif
#endif

#if defined(HIP_INCLUDE_HIP_HIP_RUNTIME_API_H)
/* HIP has declared it. */
#elif defined(RTCBLAS_HIP_ON_NVIDIA)
typedef struct CUstream_st *hipStream_t;
#else
typedef struct ihipStream_t *hipStream_t;
#endif

#endif
