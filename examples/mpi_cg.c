/* poisson_cg.c with the rows dealt out to MPI ranks, which have a handle each and one cache.
 *
 * The programs are the same. The scalars are in host memory, where MPI adds up the ranks' dot
 * products, and each stencil first gets the neighbours' nearest rows. */
#include "poisson_problem.h"

#include <mpi.h>
#include <stdbool.h>

static int rank, ranks;

static void add_up(double *scalar)
{
    MPI_Allreduce(MPI_IN_PLACE, scalar, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

/* By way of the host, so that any MPI will do. */
static void swap_row(const struct poisson *cg, int neighbour, const double *own, double *halo)
{
    double row[SIDE];
    if (neighbour < 0 || neighbour >= ranks)
        return;
    CHECK(rtcblas_download(cg->handle, row, own, sizeof row));
    MPI_Sendrecv_replace(row, SIDE, MPI_DOUBLE, neighbour, 0, neighbour, 0, MPI_COMM_WORLD,
                         MPI_STATUS_IGNORE);
    CHECK(rtcblas_upload(cg->handle, halo, row, sizeof row));
}

static void fill_halo(const struct poisson *cg, double *vector)
{
    for (int turn = 0; turn < 2; turn++) /* in pairs, so that nobody waits for a chain */
        if ((rank + turn) % 2)
            swap_row(cg, rank - 1, vector, vector - cg->pitch);
        else
            swap_row(cg, rank + 1, vector + cg->n - cg->pitch, vector + cg->n);
}

static void solve(const struct poisson *cg, struct scalars *scalars)
{
    while (scalars->rr > scalars->goal && scalars->steps < MOST_STEPS) {
        fill_halo(cg, cg->r);
        CHECK(poisson_run(cg, PRECONDITION));
        add_up(&scalars->next);
        CHECK(poisson_run(cg, TURN));
        fill_halo(cg, cg->p);
        CHECK(poisson_run(cg, APPLY));
        add_up(&scalars->pq);
        CHECK(poisson_run(cg, STEP));
        add_up(&scalars->rr);
    }
}

/* Rank 0 goes first, so that the others find the kernels in the cache and compile nothing. */
static void let_rank_0_go_first(bool is_before)
{
    if (is_before == (rank != 0))
        MPI_Barrier(MPI_COMM_WORLD);
}

int main(int argc, char **argv)
{
    rtcblas_handle handle = NULL;
    struct scalars scalars = first_scalars;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    if (ranks > SIDE) {
        fprintf(stderr, "there are only %d rows to share\n", SIDE);
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
    const int first_row = SIDE * rank / ranks, rows = SIDE * (rank + 1) / ranks - first_row;

    CHECK(rtcblas_create(&handle)); /* on the device that the launcher made visible */
    let_rank_0_go_first(true);
    struct poisson cg = poisson_open(handle, first_row, rows);
    let_rank_0_go_first(false);
    cg.scalars = &scalars;
    solve(&cg, &scalars);
    let_rank_0_go_first(true);
    double error = poisson_close(&cg, first_row);
    let_rank_0_go_first(false);

    rtcblas_counters counters;
    CHECK(rtcblas_get_counters(handle, &counters));
    CHECK(rtcblas_destroy(handle));
    double compiles = (double)counters.compiles;
    add_up(&compiles);
    add_up(&error);
    MPI_Finalize();
    if (rank == 0)
        printf("%.0f steps, error %.1e, ranks %d, compiles %.0f\n", scalars.steps, error, ranks,
               compiles);
    return scalars.steps < MOST_STEPS && error < MOST_ERROR ? EXIT_SUCCESS : EXIT_FAILURE;
}
