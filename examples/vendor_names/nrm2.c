/* rocblas_snrm2 with a host result. */
#include <rocblas/rocblas.h>

#include "runtime.h"

#define N 100000

int main(void)
{
    static float x[N];
    rocblas_handle handle;
    hipStream_t stream = (hipStream_t)runtime_start();
    EXPECT(rocblas_create_handle(&handle) == rocblas_status_success);
    EXPECT(rocblas_set_stream(handle, stream) == rocblas_status_success);
    EXPECT(rocblas_set_pointer_mode(handle, rocblas_pointer_mode_host) == rocblas_status_success);

    float *device_x = (float *)device_malloc(sizeof x), norm = 0;
    for (int i = 0; i < N; i++)
        x[i] = (float)(i + 1);
    to_device(device_x, x, sizeof x);
    EXPECT(rocblas_snrm2(handle, N, device_x, 1, &norm) == rocblas_status_success);

    const double error = (double)norm * norm / (N * (N + 1.0) * (2.0 * N + 1) / 6) - 1;
    printf("norm of 1..%d = %.8g\n", N, norm);
    EXPECT(error < 2 * FLT_EPSILON && error > -2 * FLT_EPSILON);

    device_free(device_x);
    EXPECT(rocblas_destroy_handle(handle) == rocblas_status_success);
    runtime_stop();
    return EXIT_SUCCESS;
}
