/* rtcblas in rocBLAS's place. */
#include "../rtcblas-rocblas/rocblas/rocblas.h"
