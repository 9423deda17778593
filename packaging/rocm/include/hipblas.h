/* The name that this header had before ROCm 5.2. */
#include "hipblas/hipblas.h"
