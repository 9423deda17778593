/* Reduces a Hermitian matrix to a real tridiagonal one, A = Q T Q^H, as LAPACK's zhetd2 does.
 * Every scalar stays on the device, so the host never waits and the whole can be captured. */
#ifndef EXAMPLES_TRIDIAGONALIZE_H
#define EXAMPLES_TRIDIAGONALIZE_H

#include "check.h"

#include <rtcblas/fused.h>

typedef rtcblas_double_complex complex_t;

/* The pointers are to device memory. */
struct reduction {
    rtcblas_handle handle; /* in device pointer mode */
    int64_t n;
    /* Its lower triangle holds A, then T's diagonal above the reflectors' vectors. */
    complex_t *a;
    complex_t *tau, *w;
    double *subdiagonal;
    const complex_t *zero, *one, *minus_one;
    rtcblas_fused split, correct;
};

static void *allocate(rtcblas_handle handle, int64_t count, size_t size)
{
    void *memory = NULL;
    CHECK(rtcblas_malloc(handle, &memory, (size_t)count * size));
    return memory;
}

static struct reduction reduction_create(rtcblas_handle handle, int64_t n)
{
    static const complex_t constants[] = {{0, 0}, {1, 0}, {-1, 0}};
    complex_t *on_device = allocate(handle, 3, sizeof *constants);
    struct reduction r = {.handle = handle,
                          .n = n,
                          .a = allocate(handle, n * n, sizeof *r.a),
                          .tau = allocate(handle, n, sizeof *r.tau),
                          .w = allocate(handle, n, sizeof *r.w),
                          .subdiagonal = allocate(handle, n, sizeof *r.subdiagonal),
                          .zero = on_device,
                          .one = on_device + 1,
                          .minus_one = on_device + 2};
    CHECK(rtcblas_upload(handle, on_device, constants, sizeof constants));
    CHECK(rtcblas_set_pointer_mode(handle, rtcblas_pointer_mode_device));
    CHECK(rtcblas_fused_create(handle, rtcblas_datatype_f64_c,
                               "scalar first;  real beta;  beta = real(first);  first = 1;",
                               &r.split));
    CHECK(rtcblas_fused_create(handle, rtcblas_datatype_f64_c,
                               "vector w, v;  scalar tau;  w -= tau * dotc(w, v) / 2 * v;",
                               &r.correct));
    return r;
}

static void reduction_destroy(const struct reduction *r)
{
    void *const arrays[] = {r->a, r->tau, r->w, r->subdiagonal, (void *)r->zero};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        CHECK(rtcblas_free(r->handle, arrays[i]));
    CHECK(rtcblas_fused_destroy(r->split));
    CHECK(rtcblas_fused_destroy(r->correct));
}

/* The reflector I - tau v v^H clears column k below its subdiagonal, and takes the rest of the
 * matrix to A - v w^H - w v^H. */
static void tridiagonalize(const struct reduction *r)
{
    const rtcblas_fill lower = rtcblas_fill_lower;
    for (int64_t k = 0, n = r->n, m = n - 1; m > 0; k++, m--) {
        complex_t *v = r->a + (k + 1) + k * n, *rest = v + n, *tau = r->tau + k;
        const rtcblas_operand to_split[] = {{v, 0, 0}, {r->subdiagonal + k, 0, 0}};
        const rtcblas_operand to_correct[] = {{r->w, 1, 0}, {v, 1, 0}, {tau, 0, 0}};
        CHECK(rtcblas_zlarfg(r->handle, m, v, v + 1, 1, tau));
        CHECK(rtcblas_fused_run(r->handle, r->split, 0, to_split, 2));
        CHECK(rtcblas_zhemv(r->handle, lower, m, tau, rest, n, v, 1, r->zero, r->w, 1));
        CHECK(rtcblas_fused_run(r->handle, r->correct, m, to_correct, 3));
        CHECK(rtcblas_zher2(r->handle, lower, m, r->minus_one, v, 1, r->w, 1, rest, n));
    }
}

#endif
