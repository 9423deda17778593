/* Every typed entry point behind one function per routine. Written by hand from rocBLAS's argument
 * lists, so a wrong row in the generator's table fails here instead of approving itself. */
#ifndef TESTS_SUPPORT_CALLS_H
#define TESTS_SUPPORT_CALLS_H

#include "array.h"

struct operand {
    void *data;
    int64_t inc, stride;
};

static inline struct operand operand(const struct array *array, int64_t inc)
{
    return (struct operand){array_argument(array), inc, array->stride};
}

rtcblas_status call_nrm2(struct layout l, int64_t n, struct operand x, void *result);
rtcblas_status call_rot(struct layout l, int64_t n, struct operand x, struct operand y,
                        const void *c, const void *s);
rtcblas_status call_rotm(struct layout l, int64_t n, struct operand x, struct operand y,
                         struct operand param);
rtcblas_status call_rotg(struct layout l, const struct operand o[4]);
rtcblas_status call_rotmg(struct layout l, const struct operand o[5]);
rtcblas_status call_rank2(struct layout l, bool hermitian, rtcblas_fill uplo, int64_t n,
                          const void *alpha, struct operand x, struct operand y, struct operand a);

/* These take the _ex entry point also where the type has no other, and never where none exists. */
rtcblas_status call_axpy(struct layout l, int64_t n, const void *alpha, struct operand x,
                         struct operand y);
rtcblas_status call_scal(struct layout l, int64_t n, const void *alpha, struct operand x);
rtcblas_status call_copy(struct layout l, int64_t n, struct operand x, struct operand y);
rtcblas_status call_swap(struct layout l, int64_t n, struct operand x, struct operand y);
rtcblas_status call_dot(struct layout l, int64_t n, struct operand x, struct operand y,
                        void *result);
rtcblas_status call_dotc(struct layout l, int64_t n, struct operand x, struct operand y,
                         void *result);
rtcblas_status call_asum(struct layout l, int64_t n, struct operand x, void *result);
rtcblas_status call_amax(struct layout l, int64_t n, struct operand x, int64_t *result);
rtcblas_status call_amin(struct layout l, int64_t n, struct operand x, int64_t *result);

#endif
