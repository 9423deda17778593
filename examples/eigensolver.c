/* eigensolver [N]: all eigenvalues and eigenvectors of a Hermitian matrix of order N.
 *
 * The matrix never leaves the device. larfg, hemv and her2 reduce it to two diagonals, on which the
 * host runs the QR algorithm, and lasr_sweeps applies the host's rotations to the vectors. */
#include "tridiagonalize.h"

#include <complex.h>
#include <float.h>
#include <math.h>

#define SWEEPS 64 /* that the host collects for one call */

static void *allocate_on_host(int64_t count, size_t size)
{
    void *memory = calloc((size_t)count, size);
    if (!memory) {
        perror("eigensolver");
        exit(EXIT_FAILURE);
    }
    return memory;
}

/* F diag(1, ..., n) F^H, where F is the unitary Fourier matrix. Its diagonals are constant. */
static void upload_matrix(rtcblas_handle handle, int64_t n, complex_t *a)
{
    double complex *column = allocate_on_host(n, sizeof *column);
    column[0] = (double)(n + 1) / 2;
    for (int64_t i = 1; i < n; i++)
        column[i] = -0.5 - 0.5 * I / tan(acos(-1) * (double)(2 * i > n ? i - n : i) / (double)n);
    for (int64_t j = 0; j < n; j++)
        CHECK(rtcblas_upload(handle, a + j + j * n, column, (size_t)(n - j) * sizeof *a));
    free(column);
}

/* Multiplies the reflectors together, from the last to the first. */
static void form_q(const struct reduction *r, complex_t *q)
{
    const int64_t n = r->n;
    CHECK(rtcblas_zcopy(r->handle, n * n, r->zero, 0, q, 1));
    CHECK(rtcblas_zcopy(r->handle, n, r->one, 0, q, n + 1));
    for (int64_t k = n - 2, m = 1; k >= 0; k--, m++) {
        const complex_t *v = r->a + (k + 1) + k * n;
        complex_t *rest = q + (k + 1) * (n + 1);
        CHECK(rtcblas_zgemv(r->handle, rtcblas_operation_conjugate_transpose, m, m, r->minus_one,
                            rest, n, v, 1, r->zero, r->w, 1));
        CHECK(rtcblas_zgerc(r->handle, m, m, r->tau + k, v, 1, r->w, 1, rest, n));
    }
}

static int is_negligible(const double *d, const double *e, int64_t i)
{
    return fabs(e[i]) <= DBL_EPSILON / 2 * (fabs(d[i]) + fabs(d[i + 1]));
}

/* One QR step with Wilkinson's shift, which chases a bulge down the block that ends at `last`. */
static void chase_bulge(double *d, double *e, int64_t last, double *cosines, double *sines)
{
    int64_t first = last - 1;
    while (first > 0 && !is_negligible(d, e, first - 1))
        first--;
    const double gap = (d[last - 1] - d[last]) / (2 * e[last - 1]);
    const double shift = d[last] - e[last - 1] / (gap + copysign(hypot(gap, 1), gap));
    double x = d[first] - shift, bulge = e[first];
    for (int64_t i = first; i < last; i++) {
        const double norm = hypot(x, bulge), c = norm > 0 ? x / norm : 1,
                     s = norm > 0 ? bulge / norm : 0;
        const double mixed = s * (d[i + 1] - d[i]) + 2 * c * e[i];
        if (i > first)
            e[i - 1] = norm;
        d[i] += s * mixed;
        d[i + 1] -= s * mixed;
        x = e[i] = c * mixed - e[i];
        if (i + 1 < last) {
            bulge = s * e[i + 1];
            e[i + 1] *= c;
        }
        cosines[i] = c;
        sines[i] = s;
    }
}

/* Leaves the eigenvalues in d, and turns Q into their vectors. Returns the number of sweeps. */
static int64_t iterate(rtcblas_handle handle, int64_t n, double *d, double *e, complex_t *q)
{
    double *host = allocate_on_host(2 * n * SWEEPS, sizeof *host);
    double *device = allocate(handle, 2 * n * SWEEPS, sizeof *device);
    int64_t total = 0;
    for (int64_t last = n - 1; last > 0 && total < 30 * n;) {
        /* A sweep's cosines and sines lie together. A short sweep is filled out with identities. */
        const int64_t columns = last + 1, ld = 2 * last;
        int64_t k = 0;
        while (last > 0 && k < SWEEPS) {
            if (is_negligible(d, e, last - 1)) {
                last--;
                continue;
            }
            double *cosines = host + k++ * ld, *sines = cosines + ld / 2;
            for (int64_t i = 0; i < ld / 2; i++)
                cosines[i] = 1, sines[i] = 0;
            chase_bulge(d, e, last, cosines, sines);
        }
        CHECK(rtcblas_upload(handle, device, host, (size_t)(k * ld) * sizeof *host));
        CHECK(rtcblas_zlasr_sweeps(handle, rtcblas_side_right, rtcblas_forward_direction, n,
                                   columns, k, device, ld, device + ld / 2, ld, q, n));
        total += k;
    }
    CHECK(rtcblas_free(handle, device));
    free(host);
    return total;
}

/* The largest |A z - lambda z| and the largest |Z^H z - e| over the columns z of Z, where e is that
 * column of the identity. The reduction's matrix must hold A again. */
static void measure_errors(const struct reduction *r, const complex_t *z, const double *eigenvalues,
                           double errors[2])
{
    const int64_t n = r->n;
    rtcblas_handle handle = r->handle;
    rtcblas_fused compare = NULL;
    double *lambda = allocate(handle, n + 2, sizeof *lambda), *worst = lambda + n;
    complex_t *unit = allocate(handle, 2 * n, sizeof *unit); /* zeros around a one */
    CHECK(rtcblas_fused_create(handle, rtcblas_datatype_f64_c,
                               "vector w, z;  real lambda, worst;"
                               "worst = max(worst, nrm2(w - lambda * z));",
                               &compare));
    CHECK(rtcblas_upload(handle, lambda, eigenvalues, (size_t)n * sizeof *lambda));
    CHECK(rtcblas_upload(handle, worst, (double[]){0, 0}, 2 * sizeof *worst));
    CHECK(rtcblas_zcopy(handle, 2 * n, r->zero, 0, unit, 1));
    CHECK(rtcblas_zcopy(handle, 1, r->one, 1, unit + n, 1));
    for (int64_t j = 0; j < n; j++) {
        const complex_t *z_j = z + j * n;
        const rtcblas_operand operands[2][4] = {
            {{r->w, 1, 0}, {z_j, 1, 0}, {lambda + j, 0, 0}, {worst, 0, 0}},
            {{r->w, 1, 0}, {unit + n - j, 1, 0}, {r->one, 0, 0}, {worst + 1, 0, 0}}};
        CHECK(rtcblas_zhemv(handle, rtcblas_fill_lower, n, r->one, r->a, n, z_j, 1, r->zero, r->w,
                            1));
        CHECK(rtcblas_fused_run(handle, compare, n, operands[0], 4));
        CHECK(rtcblas_zgemv(handle, rtcblas_operation_conjugate_transpose, n, n, r->one, z, n, z_j,
                            1, r->zero, r->w, 1));
        CHECK(rtcblas_fused_run(handle, compare, n, operands[1], 4));
    }
    CHECK(rtcblas_download(handle, errors, worst, 2 * sizeof *worst));
    CHECK(rtcblas_free(handle, lambda));
    CHECK(rtcblas_free(handle, unit));
    CHECK(rtcblas_fused_destroy(compare));
}

static int in_order(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    char *end = "";
    const int64_t n = argc > 1 ? strtol(argv[1], &end, 10) : 100;
    if (argc > 2 || *end || n < 1 || n > 1 << 20) {
        fprintf(stderr, "usage: eigensolver [N], where the order N is from 1 to 2^20\n");
        return EXIT_FAILURE;
    }
    rtcblas_handle handle = NULL;
    CHECK(rtcblas_create(&handle));
    const struct reduction r = reduction_create(handle, n);
    complex_t *z = allocate(handle, n * n, sizeof *z);
    double *d = allocate_on_host(2 * n, sizeof *d), *e = d + n, errors[3] = {0};

    upload_matrix(handle, n, r.a);
    tridiagonalize(&r);
    CHECK(rtcblas_dcopy(handle, n, (const double *)r.a, 2 * (n + 1), (double *)r.w, 1));
    CHECK(rtcblas_download(handle, d, r.w, (size_t)n * sizeof *d));
    CHECK(rtcblas_download(handle, e, r.subdiagonal, (size_t)(n - 1) * sizeof *e));
    form_q(&r, z);
    const int64_t sweeps = iterate(handle, n, d, e, z);

    upload_matrix(handle, n, r.a);
    measure_errors(&r, z, d, errors);
    qsort(d, (size_t)n, sizeof *d, in_order);
    for (int64_t i = 0; i < n; i++)
        errors[2] = fmax(errors[2], fabs(d[i] - (double)(i + 1)));
    free(d);
    CHECK(rtcblas_free(handle, z));
    reduction_destroy(&r);
    CHECK(rtcblas_destroy(handle));

    /* The matrix's norm is n. */
    const double unit = (double)n * DBL_EPSILON, residual = errors[0] / (double)n / unit;
    const double orthogonality = errors[1] / unit, eigenvalues = errors[2] / (double)n / unit;
    printf("order %lld, %lld sweeps; errors in units of n * epsilon: residual %.2f, "
           "orthogonality %.2f, eigenvalues %.2f\n",
           (long long)n, (long long)sweeps, residual, orthogonality, eigenvalues);
    return residual < 10 && orthogonality < 10 && eigenvalues < 10 ? EXIT_SUCCESS : EXIT_FAILURE;
}
