/* Conventions (increments, signs, flags, conjugation) against the reference BLAS itself. */
#include "suites.h"

#include "support/netlib.h"

/* Netlib works on the host copy, once the data has been sent. */
static double *host_copy(struct array *array)
{
    return (double *)(array->before + array->offset);
}

static void expect_as_host_copy(struct array *array, double tolerance)
{
    array_fetch(array);
    for (int64_t real = 0; real < array->stride * array->width; real++) {
        const long double wanted = array_before(array, 0, real);
        EXPECT_NEAR(array_take(array, 0, real), wanted, tolerance * (1 + fabsl(wanted)));
    }
    array_finish(array);
}

static struct array sent_vector(const struct type *type, int n, int inc)
{
    struct array array = array_random_vector(plain(type), n, inc, 0);
    array_send(&array);
    return array;
}

static void vector_routines_match_netlib(void **state)
{
    double (*dznrm2)(int *, double *, int *);
    void (*zdrot)(int *, double *, int *, double *, int *, double *, double *);
    void (*drotm)(int *, double *, int *, double *, int *, double *);
    netlib_find("dznrm2_", &dznrm2);
    netlib_find("zdrot_", &zdrot);
    netlib_find("drotm_", &drotm);
    for (int round = 0; round < rounds(100); round++) {
        int incx = (int)random_increment(true), incy = (int)random_increment(true);
        int n = (int)random_size(incx && incy ? 500 : 6);
        describe_case("n=%d incx=%d incy=%d", n, incx, incy);
        struct array x = sent_vector(&C64R, n, incx), y = sent_vector(&C64R, n, incy);
        struct array h = SCALARS(&F64, round % 4 - 2, random_unit(), random_unit(), random_unit(),
                                 random_unit());
        struct array norm = SCALARS(&F64, 0);
        const double *scalars = array_argument(&h);

        OK(rtcblas_dznrm2(handle, n, array_argument(&x), incx, array_argument(&norm)));
        *host_copy(&norm) = dznrm2(&n, host_copy(&x), &incx);
        OK(rtcblas_zdrot(handle, n, array_argument(&x), incx, array_argument(&y), incy, scalars + 1,
                         scalars + 2));
        zdrot(&n, host_copy(&x), &incx, host_copy(&y), &incy, host_copy(&h) + 1, host_copy(&h) + 2);
        expect_as_host_copy(&norm, 1e-13);
        expect_as_host_copy(&x, 1e-13);
        expect_as_host_copy(&y, 1e-13);

        x = sent_vector(&F64, n, incx), y = sent_vector(&F64, n, incy);
        OK(rtcblas_drotm(handle, n, array_argument(&x), incx, array_argument(&y), incy, scalars));
        drotm(&n, host_copy(&x), &incx, host_copy(&y), &incy, host_copy(&h));
        expect_as_host_copy(&x, 1e-13);
        expect_as_host_copy(&y, 1e-13);
        array_expect_unchanged(&h);
    }
}

static void vector_algebra_matches_netlib(void **state)
{
    void (*zaxpy)(int *, double *, double *, int *, double *, int *);
    void (*zscal)(int *, double *, double *, int *);
    void (*move[2])(int *, double *, int *, double *, int *);
    double complex (*dot[2])(int *, double *, int *, double *, int *);
    double (*dzasum)(int *, double *, int *);
    int (*izamax)(int *, double *, int *);
    netlib_find("zaxpy_", &zaxpy), netlib_find("zscal_", &zscal), netlib_find("dzasum_", &dzasum);
    netlib_find("zcopy_", &move[0]), netlib_find("zswap_", &move[1]),
        netlib_find("izamax_", &izamax);
    netlib_find("zdotu_", &dot[0]), netlib_find("zdotc_", &dot[1]);
    for (int round = 0; round < rounds(60); round++) {
        const struct layout l = plain(&C64);
        const bool other = round % 2;
        int incx = (int)random_increment(true), incy = (int)random_increment(true);
        int n = (int)random_size(200);
        describe_case("n=%d incx=%d incy=%d", n, incx, incy);
        struct array x = sent_vector(&C64, n, incx), y = sent_vector(&C64, n, incy);
        struct array alpha = SCALARS(&F64, random_unit(), random_unit());
        struct array sums = SCALARS(&F64, 0, 0, 0), index = SCALARS(&F64, -1);
        const struct operand ox = operand(&x, incx), oy = operand(&y, incy);
        double *hx = host_copy(&x), *hy = host_copy(&y), *results = array_argument(&sums);

        OK(call_amax(l, n, ox, array_argument(&index)));
        array_fetch(&index);
        EXPECT_EXACTLY(array_take_index(&index, 0), izamax(&n, hx, &incx));
        OK((other ? call_dotc : call_dot)(l, n, ox, oy, results));
        *(double complex *)host_copy(&sums) = dot[other](&n, hx, &incx, hy, &incy);
        OK(call_axpy(l, n, array_argument(&alpha), ox, oy));
        zaxpy(&n, host_copy(&alpha), hx, &incx, hy, &incy);
        OK(call_asum(l, n, oy, results + 2));
        host_copy(&sums)[2] = dzasum(&n, hy, &incy);
        OK(call_scal(l, n, array_argument(&alpha), ox));
        zscal(&n, host_copy(&alpha), hx, &incx);
        OK((other ? call_swap : call_copy)(l, n, ox, oy));
        move[other](&n, hx, &incx, hy, &incy);
        expect_as_host_copy(&sums, 1e-12);
        expect_as_host_copy(&x, 1e-12);
        expect_as_host_copy(&y, 1e-12);
        array_finish(&index);
        array_expect_unchanged(&alpha);
    }
}

static void updates_match_netlib(void **state)
{
    void (*update[2])(const char *, int *, double *, double *, int *, double *, int *, double *,
                      int *, size_t);
    netlib_find("dsyr2_", &update[0]);
    netlib_find("zher2_", &update[1]);
    for (int round = 0; round < rounds(60); round++) {
        const bool hermitian = round % 2, upper = round / 2 % 2;
        const struct type *type = hermitian ? &C64 : &F64;
        int n = (int)random_size(50), lda = n + round % 3;
        int incx = (int)random_increment(false), incy = (int)random_increment(false);
        describe_case("%s upper=%d n=%d incx=%d incy=%d", type->name, upper, n, incx, incy);
        struct array x = sent_vector(type, n, incx), y = sent_vector(type, n, incy);
        struct array a = sent_vector(type, n * lda, 1),
                     alpha = SCALARS(type, random_unit(), random_unit());
        OK(call_rank2(plain(type), hermitian, upper ? rtcblas_fill_upper : rtcblas_fill_lower, n,
                      array_argument(&alpha), operand(&x, incx), operand(&y, incy),
                      operand(&a, lda)));
        update[hermitian](upper ? "U" : "L", &n, host_copy(&alpha), host_copy(&x), &incx,
                          host_copy(&y), &incy, host_copy(&a), &lda, 1);
        expect_as_host_copy(&a, 1e-14);
        array_expect_unchanged(&x);
        array_expect_unchanged(&y);
        array_expect_unchanged(&alpha);
    }
}

static double sometimes_zero(void)
{
    return random_integer(0, 3) ? random_unit() : 0;
}

/* Weights stay near 1, where Netlib's rotmg does not rescale and is right. */
static void generators_match_netlib(void **state)
{
    void (*rotg[2])(double *, double *, double *, double *);
    void (*drotmg)(double *, double *, double *, double *, double *);
    netlib_find("drotg_", &rotg[0]);
    netlib_find("zrotg_", &rotg[1]);
    netlib_find("drotmg_", &drotmg);
    for (int round = 0; round < rounds(150); round++) {
        const int which = round % 3, count = which == 2 ? 5 : 4;
        struct array o[5];
        struct operand operands[5];
        for (int i = 0; i < count; i++) {
            const double first = which == 2 && i < 2 ? 0.75 + random_unit() : sometimes_zero();
            o[i] = SCALARS(&F64, first, sometimes_zero(), 7, 7, 7);
            operands[i] = operand(&o[i], 0);
        }
        describe_case("round %d", round);
        if (which == 2) {
            OK(call_rotmg(plain(&F64), operands));
            drotmg(host_copy(&o[0]), host_copy(&o[1]), host_copy(&o[2]), host_copy(&o[3]),
                   host_copy(&o[4]));
        } else {
            OK(call_rotg(plain(which ? &C64 : &F64), operands));
            rotg[which](host_copy(&o[0]), host_copy(&o[1]), host_copy(&o[2]), host_copy(&o[3]));
        }
        for (int i = 0; i < count; i++)
            expect_as_host_copy(&o[i], 1e-13);
    }
}

int test_netlib(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(vector_routines_match_netlib),
        IN_BOTH_MODES(vector_algebra_matches_netlib),
        IN_BOTH_MODES(updates_match_netlib),
        IN_BOTH_MODES(generators_match_netlib),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
