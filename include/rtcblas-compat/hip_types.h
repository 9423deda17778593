/* HIP's complex types and hipDataType: HIP's own where its headers are usable, else equivalents. */
#ifndef RTCBLAS_COMPAT_HIP_TYPES_H
#define RTCBLAS_COMPAT_HIP_TYPES_H

#include <rtcblas-compat/hip_stream.h>

#ifdef RTCBLAS_HIP_HEADERS

#include <hip/hip_complex.h>
#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>

#else

typedef struct hipFloatComplex {
    float x, y;
} hipFloatComplex, hipComplex;

typedef struct hipDoubleComplex {
    double x, y;
} hipDoubleComplex;

static inline hipFloatComplex make_hipFloatComplex(float real, float imaginary)
{
    const hipFloatComplex number = {real, imaginary};
    return number;
}

static inline hipDoubleComplex make_hipDoubleComplex(double real, double imaginary)
{
    const hipDoubleComplex number = {real, imaginary};
    return number;
}

typedef enum hipDataType {
    HIP_R_32F = 0,
    HIP_R_64F = 1,
    HIP_R_16F = 2,
    HIP_R_8I = 3,
    HIP_C_32F = 4,
    HIP_C_64F = 5,
    HIP_C_16F = 6,
    HIP_C_8I = 7,
    HIP_R_8U = 8,
    HIP_C_8U = 9,
    HIP_R_32I = 10,
    HIP_C_32I = 11,
    HIP_R_32U = 12,
    HIP_C_32U = 13,
    HIP_R_16BF = 14,
    HIP_C_16BF = 15
} hipDataType;

#endif

#endif
