/* A problem through rtcblas's typed entry points, as an application would call them. */
#include "bench.h"

#define DATA(i) (p->c.form == POINTERS ? p->buffers[i].pointers : (void *)p->buffers[i].data)
#define STRIDE(i) p->buffers[i].stride
#define X DATA(0), c->incx
#define Y DATA(1), c->incy
#define A DATA(2), p->lda
#define UPLO (c->lower ? rtcblas_fill_lower : rtcblas_fill_upper)

/* P, B and S are the argument lists of the three forms. */
#define FORMS(type, name)                                         \
    case RTC_TYPE_##type:                                         \
        return c->form == PLAIN      ? rtcblas_##name P           \
               : c->form == POINTERS ? rtcblas_##name##_batched B \
                                     : rtcblas_##name##_strided_batched S

static rtcblas_status nrm2(const struct problem *p, const struct bench_case *c)
{
    const rtcblas_datatype type = rtc_types[c->type].data;
#define P (p->handle, c->n, X, p->result)
#define B (p->handle, c->n, X, c->batch, p->result)
#define S (p->handle, c->n, X, STRIDE(0), c->batch, p->result)
    switch (c->type) {
        FORMS(F32, snrm2);
        FORMS(F64, dnrm2);
        FORMS(C32, scnrm2);
        FORMS(C64, dznrm2);
    default:
        return rtcblas_nrm2_ex(p->handle, c->n, DATA(0), type, c->incx, p->result, type,
                               rtcblas_datatype_f32_r);
    }
#undef P
#undef B
#undef S
}

static rtcblas_status rot(const struct problem *p, const struct bench_case *c)
{
    const rtcblas_datatype type = rtc_types[c->type].data;
#define P (p->handle, c->n, X, Y, p->c_or_alpha, p->s)
#define B (p->handle, c->n, X, Y, p->c_or_alpha, p->s, c->batch)
#define S (p->handle, c->n, X, STRIDE(0), Y, STRIDE(1), p->c_or_alpha, p->s, c->batch)
    switch (c->type) {
        FORMS(F32, srot);
        FORMS(F64, drot);
        FORMS(C32, crot);
        FORMS(C64, zrot);
        FORMS(C32R, csrot);
        FORMS(C64R, zdrot);
    default:
        return rtcblas_rot_ex(p->handle, c->n, DATA(0), type, c->incx, DATA(1), type, c->incy,
                              p->c_or_alpha, p->s, type, rtcblas_datatype_f32_r);
    }
#undef P
#undef B
#undef S
}

static rtcblas_status rotm(const struct problem *p, const struct bench_case *c)
{
    return c->type == RTC_TYPE_F32 ? rtcblas_srotm(p->handle, c->n, X, Y, p->c_or_alpha)
                                   : rtcblas_drotm(p->handle, c->n, X, Y, p->c_or_alpha);
}

static rtcblas_status rotmg(const struct problem *p, const struct bench_case *c)
{
#define P (p->handle, DATA(0), DATA(1), DATA(2), DATA(3), DATA(4))
#define B (p->handle, DATA(0), DATA(1), DATA(2), DATA(3), DATA(4), c->batch)
#define S (p->handle, DATA(0), 1, DATA(1), 1, DATA(2), 1, DATA(3), 1, DATA(4), STRIDE(4), c->batch)
    switch (c->type) {
        FORMS(F32, srotmg);
        FORMS(F64, drotmg);
    default:
        return rtcblas_status_not_implemented;
    }
#undef P
#undef B
#undef S
}

#define P (p->handle, UPLO, c->n, p->c_or_alpha, X, Y, A)
#define B (p->handle, UPLO, c->n, p->c_or_alpha, X, Y, A, c->batch)
#define S (p->handle, UPLO, c->n, p->c_or_alpha, X, STRIDE(0), Y, STRIDE(1), A, STRIDE(2), c->batch)

static rtcblas_status her2(const struct problem *p, const struct bench_case *c)
{
    switch (c->type) {
        FORMS(C32, cher2);
        FORMS(C64, zher2);
    default:
        return rtcblas_status_not_implemented;
    }
}

static rtcblas_status syr2(const struct problem *p, const struct bench_case *c)
{
    switch (c->type) {
        FORMS(F32, ssyr2);
        FORMS(F64, dsyr2);
        FORMS(C32, csyr2);
        FORMS(C64, zsyr2);
    default:
        return rtcblas_status_not_implemented;
    }
}

rtcblas_status call_ours(const struct problem *problem)
{
    static rtcblas_status (*const calls[RTC_ROUTINE_COUNT])(const struct problem *,
                                                            const struct bench_case *) = {
        [rtcblas_routine_nrm2] = nrm2, [rtcblas_routine_rot] = rot,
        [rtcblas_routine_rotm] = rotm, [rtcblas_routine_rotmg] = rotmg,
        [rtcblas_routine_her2] = her2, [rtcblas_routine_syr2] = syr2,
    };
    return calls[problem->c.routine](problem, &problem->c);
}
