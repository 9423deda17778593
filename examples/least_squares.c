/* Fits a cubic by least squares with modified Givens rotations, which take no square roots.
 *
 * Each observation is rotated into a triangle R with row weights D. In device pointer mode rotmg's
 * result goes straight to rotm, so the host waits only once, at the end. */
#include "check.h"

#include <math.h>

#define POINTS 200
#define TERMS 4

static const double truth[TERMS] = {1, -2, 0.5, 3};

struct problem {
    double rows[POINTS][TERMS + 1], weights[POINTS]; /* a row ends with its right-hand side */
    double r[TERMS][TERMS + 1], d[TERMS];
    double param[5];
};

/* The noise is a fourth difference. That is orthogonal to every cubic, so the best fit is `truth`.
 */
static void observe(struct problem *problem)
{
    static const double noise[] = {0.1, -0.4, 0.6, -0.4, 0.1};
    for (int i = 0; i < POINTS; i++) {
        double *row = problem->rows[i];
        row[TERMS] = noise[i % 5];
        for (int j = 0; j < TERMS; j++) {
            row[j] = pow(2.0 * i / POINTS - 1, j);
            row[TERMS] += truth[j] * row[j];
        }
        problem->weights[i] = 1;
    }
}

static void triangularize(rtcblas_handle handle, struct problem *device)
{
    CHECK(rtcblas_set_pointer_mode(handle, rtcblas_pointer_mode_device));
    for (int i = 0; i < POINTS; i++) {
        for (int j = 0; j < TERMS; j++) {
            double *pivot = &device->r[j][j], *entry = &device->rows[i][j];
            CHECK(rtcblas_drotmg(handle, &device->d[j], &device->weights[i], pivot, entry,
                                 device->param));
            CHECK(rtcblas_drotm(handle, TERMS - j, pivot + 1, 1, entry + 1, 1, device->param));
        }
    }
}

int main(void)
{
    static struct problem problem;
    rtcblas_handle handle = NULL;
    void *device = NULL;
    observe(&problem);
    CHECK(rtcblas_create(&handle));
    CHECK(rtcblas_malloc(handle, &device, sizeof problem));
    CHECK(rtcblas_upload(handle, device, &problem, sizeof problem));
    triangularize(handle, device);
    CHECK(rtcblas_download(handle, &problem, device, sizeof problem));
    CHECK(rtcblas_free(handle, device));
    CHECK(rtcblas_destroy(handle));

    double fit[TERMS], error = 0;
    for (int j = TERMS - 1; j >= 0; j--) {
        fit[j] = problem.r[j][TERMS];
        for (int k = j + 1; k < TERMS; k++)
            fit[j] -= problem.r[j][k] * fit[k];
        fit[j] /= problem.r[j][j];
        error += fabs(fit[j] - truth[j]);
    }
    printf("fit: %g %+g t %+g t^2 %+g t^3, error %.1e\n", fit[0], fit[1], fit[2], fit[3], error);
    return error < 1e-11 ? EXIT_SUCCESS : EXIT_FAILURE;
}
