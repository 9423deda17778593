/* The examples' error handling: say why, and stop. */
#ifndef EXAMPLES_CHECK_H
#define EXAMPLES_CHECK_H

#include <rtcblas/rtcblas.h>

#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                           \
    do {                                                                      \
        if ((call) != rtcblas_status_success) {                               \
            fprintf(stderr, "line %d: %s\n", __LINE__, rtcblas_last_error()); \
            exit(EXIT_FAILURE);                                               \
        }                                                                     \
    } while (0)

#endif
