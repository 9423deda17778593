#include "routines.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define TYPES(...) ((const struct type *const[]){__VA_ARGS__, NULL})
#define SDCZ &F32, &F64, &C32, &C64
#define HALVES &F16, &F16H, &BF16

/* Defines a routine's row, and its call in terms of l, n and the operands o. */
#define ROUTINE(row, name, types, call, ...)                                                  \
    static rtcblas_status forward_##name(struct layout l, int64_t n, const struct operand *o) \
    {                                                                                         \
        return call;                                                                          \
    }                                                                                         \
    const struct routine row = {#name, rtcblas_routine_##name, types, forward_##name,         \
                                .operands = __VA_ARGS__}

/* clang-format off */
#define X(access) {"x", AS_VECTOR, access}
#define Y(access) {"y", AS_VECTOR, access}
#define SCALAR(name) {name, AS_SCALAR, READ}
#define RESULT(role) {"result", role, WRITTEN}
#define RANK2(hermitian) call_rank2(l, hermitian, rtcblas_fill_lower, n, o[0].data, o[1], o[2], o[3])

ROUTINE(NRM2, nrm2, TYPES(SDCZ, &F16, &BF16), call_nrm2(l, n, o[0], o[1].data),
        {X(READ), RESULT(AS_REAL_SUM)});
ROUTINE(ROT, rot, TYPES(SDCZ, &F16, &BF16, &C32R, &C64R),
        call_rot(l, n, o[0], o[1], o[2].data, o[3].data),
        {X(UPDATED), Y(UPDATED), SCALAR("c"), SCALAR("s")});
ROUTINE(ROTG, rotg, TYPES(SDCZ), call_rotg(l, o),
        {{"a", AS_NUMBER, UPDATED}, {"b", AS_NUMBER, UPDATED}, {"c", AS_REAL_NUMBER, WRITTEN},
         {"s", AS_NUMBER, WRITTEN}});
ROUTINE(ROTM, rotm, TYPES(&F32, &F64), call_rotm(l, n, o[0], o[1], o[2]),
        {X(UPDATED), Y(UPDATED), {"param", AS_PARAM, READ}});
ROUTINE(ROTMG, rotmg, TYPES(&F32, &F64), call_rotmg(l, o),
        {{"d1", AS_NUMBER, UPDATED}, {"d2", AS_NUMBER, UPDATED}, {"x1", AS_NUMBER, UPDATED},
         {"y1", AS_NUMBER, READ}, {"param", AS_PARAM, WRITTEN}});
ROUTINE(HER2, her2, TYPES(&C32, &C64), RANK2(true),
        {SCALAR("alpha"), X(READ), Y(READ), {"A", AS_TRIANGLE, UPDATED}});
ROUTINE(SYR2, syr2, TYPES(SDCZ), RANK2(false),
        {SCALAR("alpha"), X(READ), Y(READ), {"A", AS_TRIANGLE, UPDATED}});
ROUTINE(AXPY, axpy, TYPES(SDCZ, HALVES, &F16S, &BF16S), call_axpy(l, n, o[0].data, o[1], o[2]),
        {SCALAR("alpha"), X(READ), Y(UPDATED)});
ROUTINE(SCAL, scal, TYPES(SDCZ, HALVES, &F16S, &BF16S, &C32R, &C64R),
        call_scal(l, n, o[0].data, o[1]), {SCALAR("alpha"), X(UPDATED)}, .forwards_only = true);
ROUTINE(COPY, copy, TYPES(SDCZ), call_copy(l, n, o[0], o[1]), {X(READ), Y(WRITTEN)});
ROUTINE(SWAP, swap, TYPES(SDCZ), call_swap(l, n, o[0], o[1]), {X(UPDATED), Y(UPDATED)});
ROUTINE(DOT, dot, TYPES(SDCZ, HALVES, &F32D), call_dot(l, n, o[0], o[1], o[2].data),
        {X(READ), Y(READ), RESULT(AS_SUM)});
ROUTINE(DOTC, dotc, TYPES(&C32, &C64, &F32, &F64, HALVES, &F32D),
        call_dotc(l, n, o[0], o[1], o[2].data), {X(READ), Y(READ), RESULT(AS_SUM)});
ROUTINE(ASUM, asum, TYPES(SDCZ), call_asum(l, n, o[0], o[1].data),
        {X(READ), RESULT(AS_REAL_SUM)}, .forwards_only = true);
ROUTINE(AMAX, amax, TYPES(SDCZ), call_amax(l, n, o[0], o[1].data), {X(READ), RESULT(AS_INDEX)},
        .forwards_only = true);
ROUTINE(AMIN, amin, TYPES(SDCZ), call_amin(l, n, o[0], o[1].data), {X(READ), RESULT(AS_INDEX)},
        .forwards_only = true);
/* clang-format on */

const struct routine *const routines[] = {&NRM2, &ROT,  &ROTG, &ROTM, &ROTMG, &HER2,
                                          &SYR2, &AXPY, &SCAL, &COPY, &SWAP,  &DOT,
                                          &DOTC, &ASUM, &AMAX, &AMIN, NULL};

int count_operands(const struct routine *routine)
{
    int count = 0;
    while (count < MOST_OPERANDS && routine->operands[count].name)
        count++;
    return count;
}

int count_types(const struct routine *routine)
{
    int count = 0;
    while (routine->types[count])
        count++;
    return count;
}

bool has_role(const struct routine *routine, enum role role)
{
    for (int i = 0; i < count_operands(routine); i++)
        if (routine->operands[i].role == role)
            return true;
    return false;
}

bool reduces(const struct routine *routine)
{
    return routine->operands[count_operands(routine) - 1].role >= AS_SUM;
}

static struct array make_operand(struct parameter p, struct layout l, int64_t n, int64_t inc)
{
    const int width = l.type->width;
    switch (p.role) {
    case AS_VECTOR:
        return p.access == WRITTEN ? array_make(l, width, vector_span(n, inc), false)
                                   : array_random_vector(l, n, inc, SMALL_INTEGERS);
    case AS_TRIANGLE:
        return array_random_vector(l, n * n, 1, SMALL_INTEGERS);
    case AS_SCALAR:
        return SCALARS(scalar_type(l.type), 2, 1);
    case AS_SUM:
    case AS_REAL_SUM:
        return array_of_scalars(scalar_type(l.type), p.role == AS_SUM ? width : 1, l.batch);
    case AS_INDEX:
        return array_of_scalars(&F64, 1, l.batch);
    default:
        break;
    }
    const int reals = p.role == AS_PARAM ? 5 : p.role == AS_NUMBER ? width : 1;
    struct array array =
        array_make(l, p.role == AS_NUMBER ? width : 1, p.role == AS_PARAM ? 5 : 1, host_mode);
    for (int64_t item = 0; item < l.batch && (p.access & READ); item++)
        for (int real = 0; real < reals; real++) /* a flag of -1 uses all of H */
            array_set(&array, item, real,
                      p.role == AS_PARAM && real == 0 ? -1 : random_value(SMALL_INTEGERS));
    return array;
}

struct example example_make(const struct routine *routine, struct layout l, int64_t n, int64_t inc)
{
    struct example e = {routine, l, n, .count = count_operands(routine)};
    describe_case("%s %s n=%" PRId64 " inc=%" PRId64 " form=%d batch=%" PRId64 " ex=%d",
                  routine->name, l.type->name, n, inc, l.form, l.batch, l.ex);
    for (int i = 0; i < e.count; i++) {
        e.arrays[i] = make_operand(routine->operands[i], l, n, inc);
        array_send(&e.arrays[i]);
        e.operands[i] = operand(&e.arrays[i], routine->operands[i].role == AS_TRIANGLE ? n : inc);
    }
    return e;
}

void example_send(struct example *example)
{
    for (int i = 0; i < example->count; i++)
        array_send(&example->arrays[i]);
}

rtcblas_status example_call(const struct example *example)
{
    return example->routine->call(example->layout, example->n, example->operands);
}

void example_remember(struct example *example, char *outcome[MOST_OPERANDS])
{
    bool changed = false;
    for (int i = 0; i < example->count; i++) {
        struct array *array = &example->arrays[i];
        array_fetch(array);
        changed |= memcmp(array->after, array->before, array->bytes) != 0;
        outcome[i] = array->after;
        array->after = NULL;
    }
    if (!changed)
        FAIL("the call changed nothing");
}

void example_expect(struct example *example, char *const outcome[MOST_OPERANDS])
{
    for (int i = 0; i < example->count; i++) {
        array_fetch(&example->arrays[i]);
        if (memcmp(example->arrays[i].after, outcome[i], example->arrays[i].bytes) != 0)
            FAIL("%s differs from the first outcome", example->routine->operands[i].name);
    }
}

void example_expect_unchanged(struct example *example)
{
    for (int i = 0; i < example->count; i++)
        array_expect_unchanged(&example->arrays[i]);
}

void example_free(struct example *example, char *outcome[MOST_OPERANDS])
{
    for (int i = 0; i < example->count; i++) {
        array_free(&example->arrays[i]);
        free(outcome ? outcome[i] : NULL);
    }
}
