/* The conventions (sides, pivots, directions and signs) against the reference LAPACK itself. */
#include "problems.h"
#include "reflectors.h"
#include "suites.h"

#include <dlfcn.h>
#include <glob.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Debian keeps it here; plain liblapack.so.3 may be any LAPACK. */
#define USUAL_PATH "/usr/lib/*/lapack/liblapack.so.3"

static void find(const struct type *type, const char *routine, void *function)
{
    static void *library;
    const char *named = getenv("RTCBLAS_TEST_LAPACK");
    glob_t paths = {0};
    if (!library && glob(named ? named : USUAL_PATH, 0, NULL, &paths) == 0)
        library = dlopen(paths.gl_pathv[0], RTLD_NOW | RTLD_LOCAL);
    globfree(&paths);
    if (!library)
        skip();
    char name[16];
    (void)snprintf(name, sizeof name, "%s%s_", type->name, routine);
    void *found = dlsym(library, name);
    assert_non_null(found);
    memcpy(function, &found, sizeof found);
}

/* LAPACK works on the host copy, once the data has been sent. */
static void apply_lapack_sweeps(struct problem *problem)
{
    const struct sweeps *call = &problem->call;
    void (*lasr)(const char *, const char *, const char *, const int *, const int *, void *, void *,
                 void *, const int *, size_t, size_t, size_t);
    const int m = (int)call->m, n = (int)call->n, lda = (int)call->a.ld;
    find(call->layout.type, "lasr", &lasr);
    for (int64_t item = 0; item < call->layout.batch; item++)
        for (int64_t j = 0; j < call->k; j++)
            lasr(call->side == LEFT ? "L" : "R", &"VTB"[call->pivot - VARIABLE],
                 call -> direct == FORWARD ? "F" : "B", &m, &n,
                 array_address(&problem->c, item, j * call->c.ld),
                 array_address(&problem->s, item, j * call->s.ld),
                 array_address(&problem->a, item, 0), &lda, 1, 1, 1);
}

static void sweeps_match_lapack(void **state)
{
    void (*present)(void);
    find(&F64, "lasr", &present);
    for (int round = 0; round < rounds(96); round++) {
        const struct type *type = all_types[round % 4];
        const int option = round / 4 % 24, length = (int)random_integer(2, 90);
        struct sweeps call = random_options(random_layout(type, 3), random_size(40), length,
                                            option < 12 ? 0 : random_size(40));
        if (call.side != (option % 2 ? LEFT : RIGHT)) {
            const int64_t rows = call.m;
            call.m = call.n, call.n = rows, call.side = option % 2 ? LEFT : RIGHT;
        }
        call.direct = option / 2 % 2 ? FORWARD : BACKWARD;
        call.pivot = call.many ? VARIABLE : (rtcblas_pivot)(VARIABLE + option / 4);
        struct problem problem = problem_make(call, 10);
        problem_send(&problem);
        OK(call_sweeps(&problem.call));
        apply_lapack_sweeps(&problem);
        problem_finish(&problem, 4 * ulp(type, 1) * (length + call.k));
    }
}

static void expect_as_host_copy(struct array *array, int64_t count, int64_t inc)
{
    array_fetch(array);
    for (int64_t real = 0; real < count * array->width; real++) {
        const int64_t at = real / array->width * inc * array->width + real % array->width;
        const long double wanted = array_before(array, 0, at);
        EXPECT_NEAR(array_take(array, 0, at), wanted,
                    16 * ulp(array->layout.type, 1 + fabsl(wanted)));
    }
    array_finish(array);
}

static void reflectors_match_lapack(void **state)
{
    for (int round = 0; round < rounds(100); round++) {
        const struct type *type = all_types[round % 4];
        const int n = (int)random_size(100), incx = (int)random_integer(1, 3);
        void (*larfg)(const int *, void *, void *, const int *, void *);
        find(type, "larfg", &larfg);
        struct reflectors problem = reflectors_make(plain(type), n, incx, 0, round % 5 ? 0 : -2000);
        reflectors_send(&problem);
        OK(call_larfg(&problem.call));
        larfg(&n, array_address(&problem.alpha, 0, 0), array_address(&problem.x, 0, 0), &incx,
              array_address(&problem.tau, 0, 0));
        expect_as_host_copy(&problem.alpha, 1, 1);
        expect_as_host_copy(&problem.x, n - 1, incx);
        expect_as_host_copy(&problem.tau, 1, 1);
    }
}

int test_lapack(void)
{
    const struct CMUnitTest tests[] = {
        IN_HOST_MODE(sweeps_match_lapack),
        IN_HOST_MODE(reflectors_match_lapack),
    };
    return cmocka_run_group_tests_name("lapack", tests, NULL, NULL);
}
