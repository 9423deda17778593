/* hipblasSetMatrix, hipblasCher2 and hipblasGetMatrix. Small integers make the answer exact. */
#define ROCM_MATHLIBS_API_USE_HIP_COMPLEX
#include <hipblas/hipblas.h>

#include "runtime.h"

#define N 267
#define DEVICE_LDA 272
#define EXPECT_SUCCESS(call) EXPECT((call) == HIPBLAS_STATUS_SUCCESS)

static hipFloatComplex small(int seed)
{
    return make_hipFloatComplex((float)(seed % 7 - 3), (float)(seed % 5 - 2));
}

/* sum + factor u conj(v) */
static hipFloatComplex add_term(hipFloatComplex sum, hipFloatComplex factor, hipFloatComplex u,
                                hipFloatComplex v)
{
    const float re = u.x * v.x + u.y * v.y, im = u.y * v.x - u.x * v.y;
    return make_hipFloatComplex(sum.x + factor.x * re - factor.y * im,
                                sum.y + factor.x * im + factor.y * re);
}

int main(void)
{
    static hipFloatComplex a[N][N], x[N], y[N];
    const hipFloatComplex alpha = make_hipFloatComplex(2, -1),
                          conjugate = make_hipFloatComplex(2, 1);
    const int size = (int)sizeof alpha;
    for (int j = 0; j < N; j++) {
        x[j] = small(j);
        y[j] = small(3 * j + 1);
        for (int i = 0; i < N; i++)
            a[j][i] = small(i + 11 * j);
    }

    hipblasHandle_t handle;
    hipStream_t stream = (hipStream_t)runtime_start();
    hipFloatComplex *device_a = (hipFloatComplex *)device_malloc(sizeof alpha * DEVICE_LDA * N);
    hipFloatComplex *device_x = (hipFloatComplex *)device_malloc(sizeof x);
    hipFloatComplex *device_y = (hipFloatComplex *)device_malloc(2 * sizeof y);
    EXPECT_SUCCESS(hipblasCreate(&handle));
    EXPECT_SUCCESS(hipblasSetStream(handle, stream));
    EXPECT_SUCCESS(hipblasSetMatrix(N, N, size, a, N, device_a, DEVICE_LDA));
    EXPECT_SUCCESS(hipblasSetVector(N, size, x, 1, device_x, 1));
    EXPECT_SUCCESS(hipblasSetVectorAsync(N, size, y, 1, device_y, 2, stream));
    EXPECT_SUCCESS(hipblasCher2(handle, HIPBLAS_FILL_MODE_UPPER, N, &alpha, device_x, 1, device_y,
                                2, device_a, DEVICE_LDA));
    runtime_wait();
    EXPECT_SUCCESS(hipblasGetMatrix(N, N, size, device_a, DEVICE_LDA, a, N));

    for (int j = 0; j < N; j++) {
        for (int i = 0; i < N; i++) {
            hipFloatComplex wanted = small(i + 11 * j);
            if (i <= j)
                wanted = add_term(add_term(wanted, alpha, x[i], y[j]), conjugate, y[i], x[j]);
            EXPECT(a[j][i].x == wanted.x && a[j][i].y == (i == j ? 0 : wanted.y));
        }
    }
    printf("all %d entries are right\n", N * N);

    device_free(device_a);
    device_free(device_x);
    device_free(device_y);
    EXPECT_SUCCESS(hipblasDestroy(handle));
    runtime_stop();
    return EXIT_SUCCESS;
}
