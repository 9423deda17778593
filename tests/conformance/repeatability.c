/* The same call gives the same bits. */
#include "suites.h"

/* An accurate sum hides the order of its terms unless they cancel, so the second half of x undoes
 * the first, and what is left of a dot product is its rounding errors. */
static void fill(struct example *e, int which)
{
    struct array *array = &e->arrays[which];
    const int64_t half = array->stride / 2 * array->width;
    for (int64_t real = 0; real < half; real++) {
        const long double value = random_value(-(int)random_integer(0, 60));
        array_set(array, 0, real, value);
        array_set(array, 0, half + real, which == 0 ? -value : value);
    }
}

static void repeat(const struct routine *routine, const struct type *type)
{
    const int64_t size =
        least(element_budget() / 4, reduces(routine) && on_gpu() ? 1100000 : 150000) / 2 * 2;
    const int64_t few = least(size, 4000);
    const struct layout many = {type, STRIDED, few, false, false};
    struct example e = has_role(routine, AS_NUMBER) ? example_make(routine, many, 1, 1)
                       : has_role(routine, AS_TRIANGLE)
                           ? example_make(routine, plain(type), 70, 1)
                           : example_make(routine, plain(type), reduces(routine) ? size : few, 1);
    char *outcome[MOST_OPERANDS];
    for (int i = 0; i < e.count; i++)
        if (routine->operands[i].role <= AS_TRIANGLE)
            fill(&e, i);
    for (int round = 0; round <= rounds(on_gpu() ? 100 : 4); round++) {
        example_send(&e);
        OK(example_call(&e));
        if (round == 0)
            example_remember(&e, outcome);
        else
            example_expect(&e, outcome);
    }
    example_free(&e, outcome);
}

static void repeats_give_the_same_bits(void **state)
{
    for (const struct routine *const *routine = routines; *routine; routine++)
        for (int t = 0; t < 2; t++)
            repeat(*routine, (*routine)->types[t]);
}

int test_repeatability(void)
{
    const struct CMUnitTest tests[] = {IN_DEVICE_MODE(repeats_give_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
