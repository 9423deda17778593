// On the plain cpu back end any memory serves.
#include <cstdio>
#include <hipblas.h>
#include <hipblas/hipblas.h>

#if hipblasVersionMajor >= 3
using number = hipComplex;
#else
using number = hipblasComplex;
#endif

int main()
{
    number x = {1, 2};
    const number alpha = {0, 3};
    hipblasHandle_t handle;
    if (hipblasCreate(&handle) || hipblasCscal(handle, 1, &alpha, &x, 1))
        return 1;
    std::printf("hipBLAS %d: %g %g\n", hipblasVersionMajor, (float)x.x, (float)x.y);
    return hipblasDestroy(handle);
}
