/* The same call gives the same bits. */
#include "suites.h"

enum routine {
    NRM2,
    ROT,
    ROTM,
    ROTG,
    ROTMG,
    HER2,
    SYR2
};

#define OPERANDS 5

static rtcblas_status call(enum routine routine, struct layout l, int64_t n,
                           const struct operand *o)
{
    const int64_t order = (int64_t)sqrt((double)n);
    const struct layout many = {l.type, STRIDED, n / 5, false, false};
    switch (routine) {
    case NRM2:
        return call_nrm2(l, n, o[0], o[1].data);
    case ROT:
        return call_rot(l, n, o[0], o[1], o[2].data, o[3].data);
    case ROTM:
        return call_rotm(l, n, o[0], o[1], o[2]);
    case ROTG:
        return call_rotg(many, o);
    case ROTMG:
        return call_rotmg(many, o);
    default:
        return call_rank2(l, routine == HER2, rtcblas_fill_lower, order, o[3].data, o[0], o[1],
                          (struct operand){o[2].data, order, 0});
    }
}

static void repeat(enum routine routine, const struct type *type, int64_t n)
{
    const int used = routine == NRM2 ? 2 : OPERANDS;
    struct array arrays[OPERANDS];
    struct operand operands[OPERANDS];
    char *first[OPERANDS] = {NULL};
    bool changed = false;
    describe_case("routine %d, %s", routine, type->name);
    for (int i = 0; i < used; i++)
        arrays[i] = array_random_vector(plain(type), routine == NRM2 && i ? 1 : n, 1, 0);
    for (int round = 0; round < rounds(100) + 1; round++) {
        for (int i = 0; i < used; i++)
            operands[i] = (struct operand){array_send(&arrays[i]), 1, 5};
        OK(call(routine, plain(type), n, operands));
        for (int i = 0; i < used; i++) {
            array_fetch(&arrays[i]);
            changed |= memcmp(arrays[i].after, arrays[i].before, arrays[i].bytes) != 0;
            if (!first[i]) {
                first[i] = arrays[i].after;
                arrays[i].after = NULL;
            } else if (memcmp(first[i], arrays[i].after, arrays[i].bytes) != 0) {
                FAIL("operand %d differs in repeat %d", i, round);
            }
        }
    }
    assert_true(changed);
    for (int i = 0; i < used; i++) {
        free(arrays[i].before);
        arrays[i].before = first[i];
        array_finish(&arrays[i]);
    }
}

static void a_hundred_repeats_give_the_same_bits(void **state)
{
    const int64_t long_n = least(element_budget() / 4, 1100000), n = least(long_n, 10000);
    repeat(NRM2, &F32, long_n);
    repeat(NRM2, &F64, long_n);
    repeat(ROT, &C32, n);
    repeat(ROTM, &F64, n);
    repeat(ROTG, &C64, n);
    repeat(ROTMG, &F32, n);
    repeat(HER2, &C32, n);
    repeat(SYR2, &F64, n);
}

int test_repeatability(void)
{
    const struct CMUnitTest tests[] = {IN_DEVICE_MODE(a_hundred_repeats_give_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
