/* A kernel that is launched by hand does what the typed call does. */
#include "suites.h"

static rtcblas_status launch(rtcblas_kernel kernel, const struct example *e)
{
    rtcblas_arguments arguments = {e->n, e->layout.batch, rtcblas_fill_lower,
                                   .pointer_arrays = e->layout.form == BATCHED};
    for (int i = 0; i < e->count; i++)
        arguments.operands[i] =
            (rtcblas_operand){e->operands[i].data, e->operands[i].inc, e->operands[i].stride};
    return rtcblas_kernel_launch(handle, kernel, &arguments);
}

/* Sums of small integers are exact, so different kernels must agree on every bit. */
static void check(const struct routine *routine, const struct type *type, enum form form,
                  int64_t baked)
{
    const rtcblas_kernel_desc desc = {
        routine->number, type->data,
        type->scalar == type->data ? rtcblas_datatype_default : type->scalar, baked, baked};
    const struct layout l = {type, form, form == PLAIN ? 1 : 3, plain(type).ex, true};
    struct example e = example_make(routine, l, 19, baked == RTCBLAS_INC_ANY ? 3 : baked);
    rtcblas_kernel kernel = NULL;
    char *outcome[MOST_OPERANDS];
    OK(rtcblas_kernel_get(handle, &desc, &kernel));
    if (baked != RTCBLAS_INC_ANY && has_role(routine, AS_VECTOR)) {
        struct example spaced = example_make(routine, l, 19, 2);
        EXPECT(invalid_value, launch(kernel, &spaced));
        example_expect_unchanged(&spaced);
    }
    OK(example_call(&e));
    example_remember(&e, outcome);
    example_send(&e);
    OK(launch(kernel, &e));
    example_expect(&e, outcome);
    example_free(&e, outcome);
}

static void every_routine_can_be_launched(void **state)
{
    for (const struct routine *const *routine = routines; *routine; routine++)
        for (int t = 0; t < count_types(*routine); t++)
            for (enum form form = PLAIN; form <= STRIDED; form++)
                check(*routine, (*routine)->types[t], form,
                      (t + (int)form) % 2 ? 1 : RTCBLAS_INC_ANY);
}

/* Routines that are not in the tests' table have suites of their own. */
static bool lacks_type(rtcblas_kernel_desc desc)
{
    bool lacks = false;
    for (const struct routine *const *routine = routines; *routine; routine++) {
        lacks |= (*routine)->number == desc.routine;
        for (const struct type *const *type = (*routine)->types; *type; type++)
            if ((*routine)->number == desc.routine && (*type)->data == desc.type &&
                (!desc.scalar_type || (*type)->scalar == desc.scalar_type))
                return false;
    }
    return lacks;
}

static void every_listed_kernel_loads_and_its_type_is_tested(void **state)
{
    rtcblas_kernel_desc desc;
    rtcblas_kernel kernel = NULL;
    size_t count = 0;
    for (; rtcblas_kernel_list(count, &desc) == rtcblas_status_success; count++) {
        OK(rtcblas_kernel_get(handle, &desc, &kernel));
        if (desc.routine == rtcblas_routine_memset)
            EXPECT(not_implemented,
                   rtcblas_kernel_launch(handle, kernel,
                                         &(rtcblas_arguments){.n = 1, .batch_count = 1}));
        if (lacks_type(desc))
            FAIL("tests/support/routines.c lacks %s", rtcblas_kernel_name(kernel));
    }
    assert_in_range(count, 60, 400);
}

int test_dispatcher(void)
{
    const struct CMUnitTest tests[] = {
        IN_BOTH_MODES(every_routine_can_be_launched),
        IN_HOST_MODE(every_listed_kernel_loads_and_its_type_is_tested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
