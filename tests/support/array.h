/* Test data: a batch of vectors or matrices with a host copy, surrounded by signalling NaNs. */
#ifndef TESTS_SUPPORT_ARRAY_H
#define TESTS_SUPPORT_ARRAY_H

#include "harness.h"

/* The formats as IEEE 754 and the bfloat16 definition give them. */
struct type {
    const char *name;
    rtcblas_datatype data, scalar, real;
    int real_bytes, width, scalar_width;
    int digits, min_exponent, max_exponent; /* normal numbers are in [2^min, 2^(max + 1)) */
};

extern const struct type F16, BF16, F32, F64, C32, C64, C32R, C64R;
/* Data with wider scalars: 16-bit numbers with an f32 alpha, and f32 with an f64 dot product. */
extern const struct type F16S, BF16S, F32D;
/* F16, but _ex calls name f16 as the execution type too. */
extern const struct type F16H;

/* The type that holds the reals of a scalar or a result. */
const struct type *scalar_type(const struct type *type);

/* The spacing of the type's numbers around `value`. */
long double ulp(const struct type *type, long double value);
long double round_to(const struct type *type, long double value);

enum form {
    PLAIN,
    BATCHED,
    STRIDED
};

/* How a call's operands are laid out. */
struct layout {
    const struct type *type;
    enum form form;
    int64_t batch;
    bool ex;     /* call the _ex entry point */
    bool ragged; /* draw alignments and strides at random */
};

struct layout plain(const struct type *type);
struct layout random_layout(const struct type *type, int64_t most_batch);

struct array {
    struct layout layout;
    int width;
    bool on_host;
    int64_t stride; /* in elements */
    size_t offset, bytes;
    char *before, *after; /* host copies: as filled, and as fetched */
    void *memory, *pointers;
};

/* Each item has `span` elements of `width` reals. Pointer arrays list the items backwards. */
struct array array_make(struct layout layout, int width, int64_t span, bool on_host);
/* `count` scalars that follow the pointer mode. */
struct array array_of_scalars(const struct type *type, int width, int64_t count);
/* A sent single vector with these reals. */
struct array array_from(const struct type *type, int width, bool on_host, size_t reals,
                        const double *values);
#define LIST(...) COUNT(((double[]){__VA_ARGS__})), ((double[]){__VA_ARGS__})
#define VECTOR(type, ...) array_from(type, (type)->width, false, LIST(__VA_ARGS__))
#define SCALARS(type, ...) array_from(type, 1, host_mode, LIST(__VA_ARGS__))

/* `real` counts reals from the start of the item. */
void array_set(struct array *array, int64_t item, int64_t real, long double value);
char *array_address(const struct array *array, int64_t item, int64_t real); /* in `before` */
long double array_before(const struct array *array, int64_t item, int64_t real);

/* Copies the filled data to where the call will find it, and returns the argument to pass. */
void *array_send(struct array *array);
void *array_argument(const struct array *array);
void array_fetch(struct array *array);

/* Returns a fetched real, and marks it as one that was allowed to change. */
long double array_take(struct array *array, int64_t item, int64_t real);
/* The same for an int64_t, in an array made as one of F64. */
int64_t array_take_index(struct array *array, int64_t at);
/* Checks that every byte that was not taken is as it was, and frees the array. */
void array_finish(struct array *array);
void array_free(struct array *array);

/* Fetches, compares the leading reals within `ulps`, and finishes. */
void array_expect(struct array *array, double ulps, size_t reals, const double *values);
#define EXPECT_ARRAY(array, ulps, ...) array_expect(array, ulps, LIST(__VA_ARGS__))
void array_expect_unchanged(struct array *array);

/* BLAS's addressing of a vector. */
int64_t vector_span(int64_t n, int64_t inc);
int64_t vector_index(int64_t n, int64_t inc, int64_t i);

/* A vector of random numbers below 2^exponent, or of the integers 1 to 10 with SMALL_INTEGERS. */
#define SMALL_INTEGERS 100000
struct array array_random_vector(struct layout layout, int64_t n, int64_t inc, int exponent);
long double random_value(int exponent);

#endif
