/* The checks of level 2, which recompute one element of the output from its definition. */
#include "values.h"

/* A += alpha x y', and for rank 2 also its transpose. y is x for a symmetric update of rank 1. */
static rtcblas_status expect_update(const struct problem *p, struct sample s, int rank,
                                    bool conjugates)
{
    const int vectors = count_arguments(p->c.routine, VECTOR), x = 3, y = 2 + vectors, a = y + 1;
    const bool is_triangle = count_arguments(p->c.routine, TRIANGLE);
    const struct place place = offset(p, a, s.item, s.i + s.j * p->operands[a].inc);
    number wanted = before(p, place), alpha = scalar(p, 2);
    const bool is_inside = !is_triangle || (p->c.lower ? s.i >= s.j : s.i <= s.j);
    for (int term = 0; term < rank && is_inside; term++) {
        const number left = before(p, element(p, term ? y : x, s.item, s.i));
        const number right = before(p, element(p, term ? x : y, s.item, s.j));
        wanted += alpha * left * (conjugates ? conj(right) : right);
        alpha = conjugates ? conj(alpha) : alpha;
    }
    return compare(after(p, place),
                   conjugates && is_triangle && s.i == s.j ? creal(wanted) : wanted,
                   8 * ulp(p, a, fmax(cabs(wanted), 1)));
}

rtcblas_status check_her2(const struct problem *p, struct sample s)
{
    return expect_update(p, s, 2, true);
}

rtcblas_status check_syr2(const struct problem *p, struct sample s)
{
    return expect_update(p, s, 2, false);
}

rtcblas_status check_conjugated_rank1(const struct problem *p, struct sample s)
{
    return expect_update(p, s, 1, true);
}

rtcblas_status check_rank1(const struct problem *p, struct sample s)
{
    return expect_update(p, s, 1, false);
}

enum structure {
    GENERAL,
    SYMMETRIC,
    HERMITIAN,
    TRIANGULAR
};

/* Element (i, j) of op(A). */
static number entry(const struct problem *p, int a, enum structure structure, int64_t item,
                    int64_t i, int64_t j)
{
    const int64_t row = p->c.trans ? j : i, column = p->c.trans ? i : j, lda = p->operands[a].inc;
    const bool is_stored = structure == GENERAL || (p->c.lower ? row >= column : row <= column);
    number value =
        before(p, offset(p, a, item, is_stored ? row + column * lda : column + row * lda));
    if (structure == HERMITIAN)
        return i == j ? creal(value) : is_stored ? value : conj(value);
    if (structure == TRIANGULAR)
        value = i == j ? (p->c.unit ? 1 : -1) : is_stored * off_diagonal_scale(p) * value;
    return p->c.trans == CONJUGATED ? conj(value) : value;
}

/* What a sum of `count` terms in the working precision may be off by, if their sizes add to `size`.
 */
static double tolerance(const struct problem *p, int output, int64_t count, double size)
{
    const bool is_summed_wider = p->operands[output].format.real < SINGLE;
    return (is_summed_wider ? 2 : 16 + 4 * sqrt((double)count)) * ulp(p, output, size);
}

static double size_of(number z)
{
    return fabs(creal(z)) + fabs(cimag(z));
}

/* The operands are alpha, A, x, beta and y, from position `first`. */
static rtcblas_status expect_product(const struct problem *p, struct sample s, int first,
                                     enum structure structure)
{
    const int a = first + 1, x = first + 2, y = first + 4;
    const struct place place = element(p, y, s.item, s.i);
    number sum = scalar(p, first + 3) * before(p, place);
    const number alpha = scalar(p, first);
    double size = size_of(sum);
    for (int64_t j = 0; j < p->operands[x].rows; j++) {
        const number term =
            alpha * entry(p, a, structure, s.item, s.i, j) * before(p, element(p, x, s.item, j));
        sum += term;
        size += size_of(term);
    }
    return compare(after(p, place), sum, tolerance(p, y, p->operands[x].rows, size));
}

rtcblas_status check_gemv(const struct problem *p, struct sample s)
{
    return expect_product(p, s, 3, GENERAL);
}

rtcblas_status check_symv(const struct problem *p, struct sample s)
{
    return expect_product(p, s, 2, SYMMETRIC);
}

rtcblas_status check_hemv(const struct problem *p, struct sample s)
{
    return expect_product(p, s, 2, HERMITIAN);
}

/* That row i of op(A) times the old x gives the new one or, for a solution, the other way round. */
static rtcblas_status expect_triangular(const struct problem *p, struct sample s, bool solves)
{
    const int a = 4, x = 5;
    const struct operand *vector = &p->operands[x];
    const size_t bytes = bytes_of(vector->format);
    char *fetched = malloc((size_t)vector->stride * bytes);
    if (!fetched)
        return fail(memory_error, "out of host memory");
    const rtcblas_status status =
        rtcblas_download(p->device->handle, fetched, address(p, offset(p, x, s.item, 0)),
                         (size_t)vector->stride * bytes);
    number sum = 0, wanted = NAN;
    double size = 0;
    for (int64_t j = 0; j < p->c.n && !status; j++) {
        const number given = before(p, element(p, x, s.item, j));
        const number found =
            decode(vector->format, fetched + (size_t)element(p, x, 0, j).at * bytes);
        const number term = entry(p, a, TRIANGULAR, s.item, s.i, j) * (solves ? found : given);
        sum += term;
        size += size_of(term);
        wanted = j != s.i ? wanted : solves ? given : found;
    }
    free(fetched);
    return status ? status : compare(wanted, sum, tolerance(p, x, p->c.n, size));
}

rtcblas_status check_trmv(const struct problem *p, struct sample s)
{
    return expect_triangular(p, s, false);
}

rtcblas_status check_trsv(const struct problem *p, struct sample s)
{
    return expect_triangular(p, s, true);
}
