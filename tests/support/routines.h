/* What the headers say of each routine's operands, for the tests that treat all routines alike. */
#ifndef TESTS_SUPPORT_ROUTINES_H
#define TESTS_SUPPORT_ROUTINES_H

#include "calls.h"

#define MOST_OPERANDS 5

enum role {
    AS_VECTOR,
    AS_TRIANGLE, /* the lower one */
    AS_NUMBER,   /* one for each item, following the pointer mode */
    AS_REAL_NUMBER,
    AS_PARAM,
    AS_SCALAR,
    AS_SUM,
    AS_REAL_SUM,
    AS_INDEX
};

enum access {
    READ = 1,
    WRITTEN = 2,
    UPDATED = READ | WRITTEN
};

struct routine {
    const char *name;
    rtcblas_routine number;
    const struct type *const *types; /* ends with null */
    rtcblas_status (*call)(struct layout l, int64_t n, const struct operand *o);
    struct parameter {
        const char *name;
        enum role role;
        enum access access;
    } operands[MOST_OPERANDS]; /* the pointer arguments, in order */
    bool forwards_only;        /* incx <= 0 does nothing */
};

extern const struct routine NRM2, ROT, ROTG, ROTM, ROTMG, HER2, SYR2;
extern const struct routine AXPY, SCAL, COPY, SWAP, DOT, DOTC, ASUM, AMAX, AMIN;
extern const struct routine *const routines[]; /* ends with null */

int count_operands(const struct routine *routine);
int count_types(const struct routine *routine);
bool reduces(const struct routine *routine);
bool has_role(const struct routine *routine, enum role role);

/* A call whose inputs are small integers. What it only writes holds signalling NaNs. */
struct example {
    const struct routine *routine;
    struct layout layout;
    int64_t n;
    int count;
    struct array arrays[MOST_OPERANDS];
    struct operand operands[MOST_OPERANDS];
};

struct example example_make(const struct routine *routine, struct layout l, int64_t n, int64_t inc);
/* Sends the arrays again, after a call or a change. */
void example_send(struct example *example);
rtcblas_status example_call(const struct example *example);
/* The first fetches the outcome, which must differ from the inputs; the second compares with it. */
void example_remember(struct example *example, char *outcome[MOST_OPERANDS]);
void example_expect(struct example *example, char *const outcome[MOST_OPERANDS]);
/* Each frees it. The first checks that no operand has changed; `outcome` may be null. */
void example_expect_unchanged(struct example *example);
void example_free(struct example *example, char *outcome[MOST_OPERANDS]);

#endif
