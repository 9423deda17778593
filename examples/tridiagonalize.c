/* Reduces a Hermitian matrix to tridiagonal form with Householder reflections.
 *
 * nrm2 sizes each reflection and her2 applies it. The product A v between them is hemv, which
 * rtcblas lacks, so here the host does it. The eigenvalues, 1 to N, must survive. */
#include "check.h"

#include <complex.h>
#include <math.h>

#define N 48
#define Z(pointer) ((rtcblas_double_complex *)(pointer))

struct work {
    double complex a[N][N]; /* a[column][row]; only the lower triangle is used */
    double complex v[N], w[N];
};

/* F diag(1, ..., N) F^H, where F is the unitary Fourier matrix. */
static void make_matrix(struct work *host)
{
    const double turn = 2 * acos(-1) / N;
    for (int j = 0; j < N; j++)
        for (int i = j; i < N; i++)
            for (int k = 0; k < N; k++)
                host->a[j][i] += (k + 1.0) / N * cexp(I * turn * k * (i - j));
}

/* The reflection I - v v^H clears column k below its subdiagonal, and takes the rest of the matrix
 * to A - v w^H - w v^H. */
static void make_reflection(struct work *host, int k, double norm)
{
    double complex *v = host->v, *w = host->w, v_a_v = 0;
    const double complex first = host->a[k][k + 1], shift = norm * cexp(I * carg(first));
    for (int i = k + 1; i < N; i++)
        v[i] = (host->a[k][i] + (i == k + 1 ? shift : 0)) / sqrt(norm * (norm + cabs(first)));
    for (int i = k + 1; i < N; i++) {
        w[i] = 0;
        for (int j = k + 1; j < N; j++)
            w[i] += (j <= i ? host->a[j][i] : conj(host->a[i][j])) * v[j];
        v_a_v += conj(v[i]) * w[i];
    }
    for (int i = k + 1; i < N; i++)
        w[i] -= v_a_v / 2 * v[i];
}

/* Sturm's count of the eigenvalues below `bound`. */
static int count_below(const struct work *host, const double *subdiagonal, double bound)
{
    int count = 0;
    double pivot = 1;
    for (int k = 0; k < N; k++) {
        pivot = creal(host->a[k][k]) - bound - (k ? pow(subdiagonal[k - 1], 2) / pivot : 0);
        count += pivot < 0;
    }
    return count;
}

int main(void)
{
    static struct work host;
    const rtcblas_double_complex minus_one = {-1, 0};
    double subdiagonal[N - 1];
    rtcblas_handle handle = NULL;
    void *memory = NULL;
    CHECK(rtcblas_create(&handle));
    CHECK(rtcblas_malloc(handle, &memory, sizeof host));
    struct work *device = memory;
    make_matrix(&host);
    CHECK(rtcblas_upload(handle, device->a, host.a, sizeof host.a));

    for (int k = 0, next = 1; next < N; k++, next++) {
        CHECK(rtcblas_dznrm2(handle, N - next, Z(&device->a[k][next]), 1, &subdiagonal[k]));
        make_reflection(&host, k, subdiagonal[k]);
        CHECK(rtcblas_upload(handle, device->v, host.v, sizeof host.v));
        CHECK(rtcblas_upload(handle, device->w, host.w, sizeof host.w));
        CHECK(rtcblas_zher2(handle, rtcblas_fill_lower, N - next, &minus_one, Z(&device->v[next]),
                            1, Z(&device->w[next]), 1, Z(&device->a[next][next]), N));
        CHECK(rtcblas_download(handle, host.a, device->a, sizeof host.a));
    }
    CHECK(rtcblas_free(handle, device));
    CHECK(rtcblas_destroy(handle));

    int found = 0;
    for (int value = 1; value <= N; value++)
        found += count_below(&host, subdiagonal, value + 1e-10) -
                 count_below(&host, subdiagonal, value - 1e-10);
    printf("%d of %d eigenvalues are within 1e-10 of their places\n", found, N);
    return found == N ? EXIT_SUCCESS : EXIT_FAILURE;
}
