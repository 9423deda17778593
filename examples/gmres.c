/* Solves a dense, unsymmetric system by restarted GMRES.
 *
 * The basis, the Hessenberg matrix and its rotations stay on the device. The host sees one number
 * for each restart: the residual. */
#include "check.h"

#include <math.h>

#define N 300
#define STEPS 10 /* between restarts */
#define MOST_RESTARTS 30

struct state {
    double one, minus_one, zero;
    double a[N][N], b[N], x[N]; /* matrices are arrays of columns */
    double basis[STEPS + 1][N], hessenberg[STEPS][STEPS + 1], again[STEPS];
    double c[STEPS], s[STEPS], g[STEPS + 1];
};

static rtcblas_handle handle;
static rtcblas_fused normalise;
static struct state *d; /* on the device */

static void add_to_basis(double *v, double *norm)
{
    const rtcblas_operand operands[] = {{v, 1, 0}, {norm, 0, 0}};
    CHECK(rtcblas_fused_run(handle, normalise, N, operands, 2));
}

/* Takes the first `count` basis vectors out of w, and puts their shares in h. */
static void project(int count, double *w, double *h)
{
    CHECK(rtcblas_dgemv(handle, rtcblas_operation_transpose, N, count, &d->one, d->basis[0], N, w,
                        1, &d->zero, h, 1));
    CHECK(rtcblas_dgemv(handle, rtcblas_operation_none, N, count, &d->minus_one, d->basis[0], N, h,
                        1, &d->one, w, 1));
}

static void rotate(double *column, int rows)
{
    CHECK(rtcblas_dlasr(handle, rtcblas_side_left, rtcblas_pivot_variable,
                        rtcblas_forward_direction, rows, 1, d->c, d->s, column, rows));
}

/* Improves x, and returns the norm of its residual. */
static double cycle(void)
{
    CHECK(rtcblas_dcopy(handle, N, d->b, 1, d->basis[0], 1));
    CHECK(rtcblas_dgemv(handle, rtcblas_operation_none, N, N, &d->minus_one, d->a[0], N, d->x, 1,
                        &d->one, d->basis[0], 1));
    CHECK(rtcblas_memset(handle, d->g, 0, sizeof d->g));
    add_to_basis(d->basis[0], d->g);

    for (int j = 0; j < STEPS; j++) {
        double *w = d->basis[j + 1], *h = d->hessenberg[j];
        CHECK(rtcblas_dgemv(handle, rtcblas_operation_none, N, N, &d->one, d->a[0], N, d->basis[j],
                            1, &d->zero, w, 1));
        project(j + 1, w, h);
        project(j + 1, w, d->again); /* twice is enough */
        CHECK(rtcblas_daxpy(handle, j + 1, &d->one, d->again, 1, h, 1));
        add_to_basis(w, h + j + 1);
        rotate(h, j + 1);
        CHECK(rtcblas_drotg(handle, h + j, h + j + 1, d->c + j, d->s + j));
    }

    rotate(d->g, STEPS + 1);
    CHECK(rtcblas_dtrsv(handle, rtcblas_fill_upper, rtcblas_operation_none,
                        rtcblas_diagonal_non_unit, STEPS, d->hessenberg[0], STEPS + 1, d->g, 1));
    CHECK(rtcblas_dgemv(handle, rtcblas_operation_none, N, STEPS, &d->one, d->basis[0], N, d->g, 1,
                        &d->one, d->x, 1));
    double residual = 0;
    CHECK(rtcblas_download(handle, &residual, d->g + STEPS, sizeof residual));
    return fabs(residual);
}

int main(void)
{
    static struct state host = {.one = 1, .minus_one = -1};
    for (int j = 0; j < N; j++)
        for (int i = 0; i < N; i++) {
            host.a[j][i] = i == j ? 3 : (i < j ? 1.0 : -0.5) / ((i - j) * (i - j));
            host.b[i] += host.a[j][i] * sin(j);
        }
    void *memory = NULL;
    CHECK(rtcblas_create(&handle));
    CHECK(rtcblas_set_pointer_mode(handle, rtcblas_pointer_mode_device));
    CHECK(rtcblas_fused_create(handle, rtcblas_datatype_f64_r,
                               "vector v;  scalar norm;  norm = nrm2(v);  v /= norm;", &normalise));
    CHECK(rtcblas_malloc(handle, &memory, sizeof host));
    CHECK(rtcblas_upload(handle, memory, &host, sizeof host));
    d = memory;

    int cycles = 1;
    while (cycle() > 1e-11 && cycles < MOST_RESTARTS)
        cycles++;

    CHECK(rtcblas_download(handle, host.x, d->x, sizeof host.x));
    CHECK(rtcblas_free(handle, memory));
    CHECK(rtcblas_fused_destroy(normalise));
    CHECK(rtcblas_destroy(handle));
    double error = 0;
    for (int i = 0; i < N; i++)
        error = hypot(error, host.x[i] - sin(i));
    printf("%d unknowns: %d cycles of %d steps, error %.1e\n", N, cycles, STEPS, error);
    return cycles < MOST_RESTARTS && error < 1e-10 ? EXIT_SUCCESS : EXIT_FAILURE;
}
