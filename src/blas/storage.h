/* The host's side of kernels_src/storage.h: which elements of a matrix a call references, and where
 * they lie. All of it needs sizes that are not negative. */
#ifndef RTC_BLAS_STORAGE_H
#define RTC_BLAS_STORAGE_H

#include "blas/extents.h"
#include "blas/grid.h"

static inline enum rtc_storage rtc_storage_of(const struct rtc_call *call, size_t operand)
{
    return rtc_info_of(call, operand)->storage;
}

/* So many diagonals on each side of the main one. */
struct rtc_band {
    int64_t below, above;
};

/* Those that have slots, even beyond the matrix. Without a band, a side that is stored is endless.
 */
static inline struct rtc_band rtc_stored_band(const rtcblas_problem *problem,
                                              const struct rtc_operand_info *info)
{
    const bool is_banded = info->storage == RTC_STORAGE_BANDED;
    const int64_t k = is_banded ? problem->k : INT64_MAX;
    if (info->shape != RTC_SHAPE_TRIANGLE)
        return is_banded ? (struct rtc_band){problem->kl, problem->ku} : (struct rtc_band){k, k};
    return problem->uplo == rtcblas_fill_upper ? (struct rtc_band){0, k} : (struct rtc_band){k, 0};
}

/* How many diagonals it has. */
static inline uint64_t rtc_band_height(struct rtc_band band)
{
    return (uint64_t)band.below + (uint64_t)band.above + 1;
}

/* The slots that a column needs in a matrix that is not packed. */
static inline uint64_t rtc_least_ld(const rtcblas_problem *problem,
                                    const struct rtc_operand_info *info)
{
    return info->storage == RTC_STORAGE_BANDED ? rtc_band_height(rtc_stored_band(problem, info))
                                               : (uint64_t)rtc_extent(problem, info->rows);
}

/* From the lowest element of an item of any operand to its highest, or further. */
static inline uint64_t rtc_most_elements(const rtcblas_problem *problem,
                                         const struct rtc_operand_info *info, int64_t inc)
{
    if (info->shape > RTC_SHAPE_TRIANGLE)
        return info->shape == RTC_SHAPE_PARAM ? RTC_PARAM_LENGTH : 1;
    const uint64_t rows = (uint64_t)rtc_extent(problem, info->rows);
    if (!rtc_is_matrix(info))
        return info->shape == RTC_SHAPE_VECTOR ? (rows - 1) * rtc_magnitude(inc) + 1 : rows;
    if (info->storage == RTC_STORAGE_PACKED)
        return rows * (rows + 1) / 2;
    return ((uint64_t)rtc_extent(problem, info->columns) - 1) * (uint64_t)inc +
           rtc_least_ld(problem, info);
}

/* Those that the call references. A side has -1 if that leaves out a unit diagonal. */
static inline struct rtc_band rtc_used_band(const struct rtc_call *call, size_t operand)
{
    const int64_t rows = rtc_rows(call, operand), columns = rtc_columns(call, operand);
    struct rtc_band band = rtc_stored_band(&call->arguments, rtc_info_of(call, operand));
    band.below = band.below < rows ? band.below : rows - 1;
    band.above = band.above < columns ? band.above : columns - 1;
    if (call->arguments.diag == rtcblas_diagonal_unit)
        *(call->arguments.uplo == rtcblas_fill_upper ? &band.below : &band.above) = -1;
    return band;
}

/* The most elements that a column of the matrix has in its storage. */
static inline uint64_t rtc_column_length(const struct rtc_call *call, size_t operand)
{
    const uint64_t rows = (uint64_t)rtc_rows(call, operand);
    if (rtc_storage_of(call, operand) != RTC_STORAGE_BANDED)
        return rows;
    return rtc_min(rows, rtc_band_height(rtc_used_band(call, operand)));
}

/* The terms of the formula in kernels_src/storage.h. */
struct rtc_addressing {
    int64_t origin, ld, bend;
};

static inline struct rtc_addressing rtc_addressing_of(const struct rtc_call *call, size_t operand)
{
    const int64_t lda = call->arguments.operands[operand].inc, n = call->arguments.n;
    switch (rtc_storage_of(call, operand)) {
    case RTC_STORAGE_PACKED:
        return call->arguments.uplo == rtcblas_fill_upper ? (struct rtc_addressing){0, 0, 1}
                                                          : (struct rtc_addressing){0, n, -1};
    case RTC_STORAGE_BANDED: /* with one column, lda may be too large to compute with */
        return (struct rtc_addressing){
            rtc_stored_band(&call->arguments, rtc_info_of(call, operand)).above,
            n > 1 ? lda - 1 : 0, 0};
    default:
        return (struct rtc_addressing){0, lda, 0};
    }
}

/* How far the last element of a square matrix lies from the first. */
static inline int64_t rtc_last_place(struct rtc_addressing at, int64_t n)
{
    return (int64_t)(((uint64_t)n - 1) * ((uint64_t)at.ld + 1)) +
           (at.bend ? at.bend * (n * (n - 1) / 2) : 0);
}

#endif
