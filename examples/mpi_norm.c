/* The norm of a vector that is spread over MPI ranks, with one handle each and one cache for all.
 *
 * Rank 0 loads the kernel first, so the others find it in the cache instead of all compiling it. */
#include "check.h"

#include <math.h>
#include <mpi.h>

#define PER_RANK 100000
#define SCALE 1e200 /* the squares overflow, and the norm does not */

/* Combines norms without squaring them. */
static void add_norms(void *in, void *inout, int *count, MPI_Datatype *type)
{
    (void)type;
    for (int i = 0; i < *count; i++)
        ((double *)inout)[i] = hypot(((double *)in)[i], ((double *)inout)[i]);
}

/* The whole vector is SCALE * (1, 2, 3, ...). */
static double local_norm(rtcblas_handle handle, int rank)
{
    static double x[PER_RANK];
    double norm = 0;
    void *device = NULL;
    for (int i = 0; i < PER_RANK; i++)
        x[i] = SCALE * ((double)rank * PER_RANK + i + 1);
    CHECK(rtcblas_malloc(handle, &device, sizeof x));
    CHECK(rtcblas_upload(handle, device, x, sizeof x));
    CHECK(rtcblas_dnrm2(handle, PER_RANK, device, 1, &norm));
    CHECK(rtcblas_free(handle, device));
    return norm;
}

int main(int argc, char **argv)
{
    const rtcblas_kernel_desc dnrm2 = {
        .routine = rtcblas_routine_nrm2, .type = rtcblas_datatype_f64_r, .incx = 1};
    int rank = 0, ranks = 0;
    rtcblas_handle handle = NULL;
    MPI_Op add = MPI_OP_NULL;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_Op_create(add_norms, 1, &add);

    CHECK(rtcblas_create(&handle)); /* on the device that the launcher made visible */
    if (rank == 0)
        CHECK(rtcblas_kernel_get(handle, &dnrm2, NULL));
    MPI_Barrier(MPI_COMM_WORLD);

    double mine = local_norm(handle, rank), norm = 0;
    rtcblas_counters counters;
    uint64_t compiles = 0;
    CHECK(rtcblas_get_counters(handle, &counters));
    CHECK(rtcblas_destroy(handle));
    MPI_Allreduce(&mine, &norm, 1, MPI_DOUBLE, add, MPI_COMM_WORLD);
    MPI_Reduce(&counters.compiles, &compiles, 1, MPI_UINT64_T, MPI_SUM, 0, MPI_COMM_WORLD);
    MPI_Op_free(&add);
    MPI_Finalize();

    const double n = (double)ranks * PER_RANK;
    const double error = fabs(norm / (SCALE * sqrt(n * (n + 1) * (2 * n + 1) / 6)) - 1);
    if (rank == 0)
        printf("norm %.15g, error %.1e, ranks %d, compiles %d\n", norm, error, ranks,
               (int)compiles);
    return error < 1e-14 ? EXIT_SUCCESS : EXIT_FAILURE;
}
