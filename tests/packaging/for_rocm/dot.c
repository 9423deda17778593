/* On the plain cpu back end any memory serves. */
#include <rocblas.h>
#include <rocblas/rocblas.h>
#include <stdio.h>
#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#endif

int main(void)
{
    const float x[] = {1, 2, 3};
    float sum = 0;
    rocblas_handle handle;
    if (rocblas_create_handle(&handle) || rocblas_sdot(handle, 3, x, 1, x, -1, &sum))
        return 1;
    printf("dot %g\n", sum);
#ifdef __HIP_PLATFORM_AMD__
    puts(hipGetErrorName(hipSuccess));
#endif
    return rocblas_destroy_handle(handle);
}
