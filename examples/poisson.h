/* One iteration of preconditioned conjugate gradients on Poisson's equation, as four launches.
 *
 * The grid is stored row by row, with a zero after each row and a row of zeros at either end. A
 * point's neighbours are then the same vector at shifted addresses, and `inside` is 0 where those
 * zeros must stay. Once the residual is small enough, every program returns at once. */
#ifndef EXAMPLES_POISSON_H
#define EXAMPLES_POISSON_H

#include <rtcblas/fused.h>

#define UNTIL_SOLVED "scalar rr, goal;  if (rr <= goal) return;"

enum {
    PRECONDITION,
    TURN,
    APPLY,
    STEP,
    PROGRAM_COUNT
};

static const char *const poisson_programs[PROGRAM_COUNT] = {
    /* Two Jacobi sweeps from zero. */
    [PRECONDITION] = UNTIL_SOLVED "vector z, inside, r, west, east, south, north;  scalar next;"
                                  "z = inside * (r + 0.25 * (west + east + south + north));"
                                  "next = dot(r, z);",
    [TURN] = UNTIL_SOLVED "vector p, z;  scalar rz, next;"
                          "p = z + next / rz * p;  rz = next;",
    [APPLY] = UNTIL_SOLVED "vector q, inside, p, west, east, south, north;  scalar pq;"
                           "q = inside * (p - 0.25 * (west + east + south + north));"
                           "pq = dot(p, q);",
    [STEP] = UNTIL_SOLVED "vector x, r, p, q;  scalar rz, pq, steps;"
                          "alpha = rz / pq;  x += alpha * p;  r -= alpha * q;"
                          "rr = dot(r, r);  steps += 1;",
};

struct scalars {
    double rr, goal, next, rz, pq, steps;
};

struct poisson {
    rtcblas_handle handle;
    rtcblas_fused programs[PROGRAM_COUNT];
    int64_t pitch, n; /* from one row to the next, and in all of them */
    double *x, *r, *z, *p, *q, *inside;
    struct scalars *scalars; /* where the pointer mode says */
};

/* clang-format off */
#define AT(vector) {vector, 1, 0}
#define AROUND(v) AT(v), AT((v) - 1), AT((v) + 1), AT((v) - cg->pitch), AT((v) + cg->pitch)
#define ITS(scalar) {&cg->scalars->scalar, 0, 0}
/* clang-format on */

static inline rtcblas_status poisson_run(const struct poisson *cg, int program)
{
    const rtcblas_operand operands[PROGRAM_COUNT][10] = {
        [PRECONDITION] = {ITS(rr), ITS(goal), AT(cg->z), AT(cg->inside), AROUND(cg->r), ITS(next)},
        [TURN] = {ITS(rr), ITS(goal), AT(cg->p), AT(cg->z), ITS(rz), ITS(next)},
        [APPLY] = {ITS(rr), ITS(goal), AT(cg->q), AT(cg->inside), AROUND(cg->p), ITS(pq)},
        [STEP] = {ITS(rr), ITS(goal), AT(cg->x), AT(cg->r), AT(cg->p), AT(cg->q), ITS(rz), ITS(pq),
                  ITS(steps)},
    };
    static const size_t counts[] = {[PRECONDITION] = 10, [TURN] = 6, [APPLY] = 10, [STEP] = 9};
    return rtcblas_fused_run(cg->handle, cg->programs[program], cg->n, operands[program],
                             counts[program]);
}

#endif
