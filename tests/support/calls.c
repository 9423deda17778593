#include "calls.h"

/* Returns from the caller if the layout has this type. P, B and S are the three argument lists. */
#define FORMS(wanted, name)                                 \
    if (l.type == &(wanted))                                \
    return l.form == PLAIN     ? rtcblas_##name P           \
           : l.form == BATCHED ? rtcblas_##name##_batched B \
                               : rtcblas_##name##_strided_batched S

static rtcblas_datatype execution(const struct type *type, rtcblas_datatype usual)
{
    return type->real_bytes == 2 ? rtcblas_datatype_f32_r : usual;
}

rtcblas_status call_nrm2(struct layout l, int64_t n, struct operand x, void *result)
{
    const rtcblas_datatype data = l.type->data, real = l.type->real, how = execution(l.type, real);
    if (l.ex && l.form == PLAIN)
        return rtcblas_nrm2_ex(handle, n, x.data, data, x.inc, result, real, how);
    if (l.ex && l.form == BATCHED)
        return rtcblas_nrm2_batched_ex(handle, n, x.data, data, x.inc, l.batch, result, real, how);
    if (l.ex)
        return rtcblas_nrm2_strided_batched_ex(handle, n, x.data, data, x.inc, x.stride, l.batch,
                                               result, real, how);
#define P (handle, n, x.data, x.inc, result)
#define B (handle, n, x.data, x.inc, l.batch, result)
#define S (handle, n, x.data, x.inc, x.stride, l.batch, result)
    FORMS(F32, snrm2);
    FORMS(F64, dnrm2);
    FORMS(C32, scnrm2);
    FORMS(C64, dznrm2);
    FAIL("there is no nrm2 for %s", l.type->name);
#undef P
#undef B
#undef S
}

rtcblas_status call_rot(struct layout l, int64_t n, struct operand x, struct operand y,
                        const void *c, const void *s)
{
    const rtcblas_datatype data = l.type->data, cs = l.type->scalar, how = execution(l.type, data);
    if (l.ex && l.form == PLAIN)
        return rtcblas_rot_ex(handle, n, x.data, data, x.inc, y.data, data, y.inc, c, s, cs, how);
    if (l.ex && l.form == BATCHED)
        return rtcblas_rot_batched_ex(handle, n, x.data, data, x.inc, y.data, data, y.inc, c, s, cs,
                                      l.batch, how);
    if (l.ex)
        return rtcblas_rot_strided_batched_ex(handle, n, x.data, data, x.inc, x.stride, y.data,
                                              data, y.inc, y.stride, c, s, cs, l.batch, how);
#define P (handle, n, x.data, x.inc, y.data, y.inc, c, s)
#define B (handle, n, x.data, x.inc, y.data, y.inc, c, s, l.batch)
#define S (handle, n, x.data, x.inc, x.stride, y.data, y.inc, y.stride, c, s, l.batch)
    FORMS(F32, srot);
    FORMS(F64, drot);
    FORMS(C32, crot);
    FORMS(C64, zrot);
    FORMS(C32R, csrot);
    FORMS(C64R, zdrot);
    FAIL("there is no rot for %s", l.type->name);
#undef P
#undef B
#undef S
}

rtcblas_status call_rotm(struct layout l, int64_t n, struct operand x, struct operand y,
                         struct operand param)
{
#define P (handle, n, x.data, x.inc, y.data, y.inc, param.data)
#define B (handle, n, x.data, x.inc, y.data, y.inc, param.data, l.batch)
#define S \
    (handle, n, x.data, x.inc, x.stride, y.data, y.inc, y.stride, param.data, param.stride, l.batch)
    FORMS(F32, srotm);
    FORMS(F64, drotm);
    FAIL("there is no rotm for %s", l.type->name);
#undef P
#undef B
#undef S
}

#define WITH_STRIDE(i) o[i].data, o[i].stride

rtcblas_status call_rotg(struct layout l, const struct operand o[4])
{
#define P (handle, o[0].data, o[1].data, o[2].data, o[3].data)
#define B (handle, o[0].data, o[1].data, o[2].data, o[3].data, l.batch)
#define S (handle, WITH_STRIDE(0), WITH_STRIDE(1), WITH_STRIDE(2), WITH_STRIDE(3), l.batch)
    FORMS(F32, srotg);
    FORMS(F64, drotg);
    FORMS(C32, crotg);
    FORMS(C64, zrotg);
    FAIL("there is no rotg for %s", l.type->name);
#undef P
#undef B
#undef S
}

rtcblas_status call_rotmg(struct layout l, const struct operand o[5])
{
#define P (handle, o[0].data, o[1].data, o[2].data, o[3].data, o[4].data)
#define B (handle, o[0].data, o[1].data, o[2].data, o[3].data, o[4].data, l.batch)
#define S                                                                                    \
    (handle, WITH_STRIDE(0), WITH_STRIDE(1), WITH_STRIDE(2), WITH_STRIDE(3), WITH_STRIDE(4), \
     l.batch)
    FORMS(F32, srotmg);
    FORMS(F64, drotmg);
    FAIL("there is no rotmg for %s", l.type->name);
#undef P
#undef B
#undef S
}

rtcblas_status call_rank2(struct layout l, bool hermitian, rtcblas_fill uplo, int64_t n,
                          const void *alpha, struct operand x, struct operand y, struct operand a)
{
#define P (handle, uplo, n, alpha, x.data, x.inc, y.data, y.inc, a.data, a.inc)
#define B (handle, uplo, n, alpha, x.data, x.inc, y.data, y.inc, a.data, a.inc, l.batch)
#define S                                                                                     \
    (handle, uplo, n, alpha, x.data, x.inc, x.stride, y.data, y.inc, y.stride, a.data, a.inc, \
     a.stride, l.batch)
    if (hermitian) {
        FORMS(C32, cher2);
        FORMS(C64, zher2);
    } else {
        FORMS(F32, ssyr2);
        FORMS(F64, dsyr2);
        FORMS(C32, csyr2);
        FORMS(C64, zsyr2);
    }
    FAIL("there is no such update for %s", l.type->name);
}
