/* The shapes of call on which each vector routine is checked. */
#ifndef TESTS_CONFORMANCE_SHAPES_H
#define TESTS_CONFORMANCE_SHAPES_H

#include "suites.h"

struct shape {
    const struct routine *routine;
    struct layout layout;
    int64_t n, inc[2];
    int shift[2]; /* reals past an aligned address, unless the layout is ragged */
};

/* Vector 0 is x and vector 1 is y. It is made with no numbers in it. */
struct array shape_vector(struct shape shape, int vector);
/* Where element i of a vector starts, in reals. */
int64_t shape_real(struct shape shape, int vector, int64_t i);

typedef void shape_check(struct shape shape);

/* Every type, form and entry point; random sizes, increments, strides and batches; all alignments;
 * and the sizes at which a kernel changes its way. */
void check_on_all_shapes(const struct routine *routine, shape_check *check);
/* `count` random ones. */
void check_on_random_shapes(const struct routine *routine, int count, shape_check *check);

#endif
