/* Translating between hipBLAS's enumerators and rocBLAS's. */
#ifndef RTC_COMPAT_HIPBLAS_ENUMS_H
#define RTC_COMPAT_HIPBLAS_ENUMS_H

#include <rtcblas-compat/hip_types.h> /* first, so that the _v2 forms are declared */

#include <hipblas/hipblas.h>
#include <rocblas/rocblas.h>

hipblasStatus_t rtc_hipblas_status(rocblas_status status);

/* What the three below give for a value that hipBLAS does not know. */
#define RTC_NO_ENUMERATOR 0

__attribute__((const)) rocblas_fill rtc_fill(hipblasFillMode_t fill);
/* hipBLAS 3 passes hipDataType values where hipBLAS 2 passed its own, so this takes both. */
__attribute__((const)) rocblas_datatype rtc_datatype(hipblasDatatype_t type);
__attribute__((const)) rocblas_datatype rtc_datatype_v2(hipDataType type);

#define RTC_REQUIRE_ENUM(translated)            \
    do {                                        \
        if ((translated) == RTC_NO_ENUMERATOR)  \
            return HIPBLAS_STATUS_INVALID_ENUM; \
    } while (0)

#endif
