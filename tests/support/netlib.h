/* The reference BLAS, loaded when a test first asks for it. */
#ifndef TESTS_SUPPORT_NETLIB_H
#define TESTS_SUPPORT_NETLIB_H

#include "harness.h"

#include <dlfcn.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>

/* Debian keeps it here; plain libblas.so.3 may be any BLAS. RTCBLAS_TEST_NETLIB names another. */
#define USUAL_PATH "/usr/lib/*/blas/libblas.so.3"

/* Stores the address in the function pointer, or skips the test if there is no library. */
static inline void netlib_find(const char *name, void *function)
{
    static void *library;
    const char *named = getenv("RTCBLAS_TEST_NETLIB");
    glob_t paths = {0};
    if (!library && glob(named ? named : USUAL_PATH, 0, NULL, &paths) == 0)
        library = dlopen(paths.gl_pathv[0], RTLD_NOW | RTLD_LOCAL);
    globfree(&paths);
    if (!library)
        skip();
    void *found = dlsym(library, name);
    assert_non_null(found);
    memcpy(function, &found, sizeof found);
}

#endif
