/* rtcblas in hipBLAS's place, with the interface that comes with this HIP: ROCm 7 has hipBLAS 3. */
#if __has_include(<hip/hip_version.h>)
#include <hip/hip_version.h>
#if HIP_VERSION_MAJOR >= 7 && !defined(HIPBLAS_V2)
#define HIPBLAS_V2
#endif
#endif

#include "../rtcblas-hipblas/hipblas/hipblas.h"
