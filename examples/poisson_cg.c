/* Solves Poisson's equation by preconditioned conjugate gradients, with the programs of poisson.h.
 *
 * The scalars stay on the device, and the programs stop by themselves once they have converged. So
 * the host queues every step without looking, and waits once. */
#include "poisson_problem.h"

int main(void)
{
    rtcblas_handle handle = NULL;
    struct scalars scalars = first_scalars;
    void *on_device = NULL;
    CHECK(rtcblas_create(&handle));
    CHECK(rtcblas_set_pointer_mode(handle, rtcblas_pointer_mode_device));
    CHECK(rtcblas_malloc(handle, &on_device, sizeof scalars));
    CHECK(rtcblas_upload(handle, on_device, &scalars, sizeof scalars));
    struct poisson cg = poisson_open(handle, 0, SIDE);
    cg.scalars = on_device;

    for (int step = 0; step < MOST_STEPS; step++)
        for (int program = 0; program < PROGRAM_COUNT; program++)
            CHECK(poisson_run(&cg, program));

    CHECK(rtcblas_download(handle, &scalars, on_device, sizeof scalars));
    const double error = poisson_close(&cg, 0);
    CHECK(rtcblas_free(handle, on_device));
    CHECK(rtcblas_destroy(handle));
    printf("%d x %d points: %.0f steps, residual %.1e, error %.1e\n", SIDE, SIDE, scalars.steps,
           sqrt(scalars.rr), error);
    return scalars.steps < MOST_STEPS && error < MOST_ERROR ? EXIT_SUCCESS : EXIT_FAILURE;
}
