#include "calls.h"

/* Returns from the caller if the layout has this type. P, B and S are the three argument lists. */
#define FORMS(wanted, name)                                 \
    if (l.type == &(wanted))                                \
    return l.form == PLAIN     ? rtcblas_##name P           \
           : l.form == BATCHED ? rtcblas_##name##_batched B \
                               : rtcblas_##name##_strided_batched S

static rtcblas_datatype execution(const struct type *type, rtcblas_datatype usual)
{
    if (type == &F32D)
        return rtcblas_datatype_f64_r;
    return type->real_bytes == 2 && type != &F16H ? rtcblas_datatype_f32_r : usual;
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
#undef P
#undef B
#undef S

/* The same three lists for the _ex entry points. */
#define EX_FORMS(name)                                         \
    return l.form == PLAIN     ? rtcblas_##name##_ex P         \
           : l.form == BATCHED ? rtcblas_##name##_batched_ex B \
                               : rtcblas_##name##_strided_batched_ex S

#define X x.data, x.inc
#define Y y.data, y.inc
#define X_EX x.data, l.type->data, x.inc
#define Y_EX y.data, l.type->data, y.inc
#define HOW execution(l.type, l.type->data)

rtcblas_status call_axpy(struct layout l, int64_t n, const void *alpha, struct operand x,
                         struct operand y)
{
#define P (handle, n, alpha, X, Y)
#define B (handle, n, alpha, X, Y, l.batch)
#define S (handle, n, alpha, X, x.stride, Y, y.stride, l.batch)
    if (!l.ex) {
        FORMS(F16H, haxpy);
        FORMS(F32, saxpy);
        FORMS(F64, daxpy);
        FORMS(C32, caxpy);
        FORMS(C64, zaxpy);
    }
#undef P
#undef B
#undef S
#define P (handle, n, alpha, l.type->scalar, X_EX, Y_EX, HOW)
#define B (handle, n, alpha, l.type->scalar, X_EX, Y_EX, l.batch, HOW)
#define S (handle, n, alpha, l.type->scalar, X_EX, x.stride, Y_EX, y.stride, l.batch, HOW)
    EX_FORMS(axpy);
#undef P
#undef B
#undef S
}

rtcblas_status call_scal(struct layout l, int64_t n, const void *alpha, struct operand x)
{
#define P (handle, n, alpha, X)
#define B (handle, n, alpha, X, l.batch)
#define S (handle, n, alpha, X, x.stride, l.batch)
    if (!l.ex) {
        FORMS(F32, sscal);
        FORMS(F64, dscal);
        FORMS(C32, cscal);
        FORMS(C64, zscal);
        FORMS(C32R, csscal);
        FORMS(C64R, zdscal);
    }
#undef P
#undef B
#undef S
#define P (handle, n, alpha, l.type->scalar, X_EX, HOW)
#define B (handle, n, alpha, l.type->scalar, X_EX, l.batch, HOW)
#define S (handle, n, alpha, l.type->scalar, X_EX, x.stride, l.batch, HOW)
    EX_FORMS(scal);
#undef P
#undef B
#undef S
}

#define P (handle, n, X, Y)
#define B (handle, n, X, Y, l.batch)
#define S (handle, n, X, x.stride, Y, y.stride, l.batch)

rtcblas_status call_copy(struct layout l, int64_t n, struct operand x, struct operand y)
{
    FORMS(F32, scopy);
    FORMS(F64, dcopy);
    FORMS(C32, ccopy);
    FORMS(C64, zcopy);
    FAIL("there is no copy for %s", l.type->name);
}

rtcblas_status call_swap(struct layout l, int64_t n, struct operand x, struct operand y)
{
    FORMS(F32, sswap);
    FORMS(F64, dswap);
    FORMS(C32, cswap);
    FORMS(C64, zswap);
    FAIL("there is no swap for %s", l.type->name);
}

#undef P
#undef B
#undef S
#define P (handle, n, X_EX, Y_EX, result, l.type->scalar, HOW)
#define B (handle, n, X_EX, Y_EX, l.batch, result, l.type->scalar, HOW)
#define S (handle, n, X_EX, x.stride, Y_EX, y.stride, l.batch, result, l.type->scalar, HOW)

static rtcblas_status call_dot_ex(struct layout l, bool conjugates, int64_t n, struct operand x,
                                  struct operand y, void *result)
{
    if (conjugates)
        EX_FORMS(dotc);
    EX_FORMS(dot);
}

#undef P
#undef B
#undef S
#define P (handle, n, X, Y, result)
#define B (handle, n, X, Y, l.batch, result)
#define S (handle, n, X, x.stride, Y, y.stride, l.batch, result)

rtcblas_status call_dot(struct layout l, int64_t n, struct operand x, struct operand y,
                        void *result)
{
    if (!l.ex) {
        FORMS(F16H, hdot);
        FORMS(BF16, bfdot);
        FORMS(F32, sdot);
        FORMS(F64, ddot);
        FORMS(C32, cdotu);
        FORMS(C64, zdotu);
    }
    return call_dot_ex(l, false, n, x, y, result);
}

rtcblas_status call_dotc(struct layout l, int64_t n, struct operand x, struct operand y,
                         void *result)
{
    if (!l.ex) {
        FORMS(C32, cdotc);
        FORMS(C64, zdotc);
    }
    return call_dot_ex(l, true, n, x, y, result);
}

#undef P
#undef B
#undef S
#define P (handle, n, X, result)
#define B (handle, n, X, l.batch, result)
#define S (handle, n, X, x.stride, l.batch, result)

rtcblas_status call_asum(struct layout l, int64_t n, struct operand x, void *result)
{
    FORMS(F32, sasum);
    FORMS(F64, dasum);
    FORMS(C32, scasum);
    FORMS(C64, dzasum);
    FAIL("there is no asum for %s", l.type->name);
}

rtcblas_status call_amax(struct layout l, int64_t n, struct operand x, int64_t *result)
{
    FORMS(F32, isamax);
    FORMS(F64, idamax);
    FORMS(C32, icamax);
    FORMS(C64, izamax);
    FAIL("there is no amax for %s", l.type->name);
}

rtcblas_status call_amin(struct layout l, int64_t n, struct operand x, int64_t *result)
{
    FORMS(F32, isamin);
    FORMS(F64, idamin);
    FORMS(C32, icamin);
    FORMS(C64, izamin);
    FAIL("there is no amin for %s", l.type->name);
}
