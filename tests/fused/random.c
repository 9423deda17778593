/* Seeded random programs, on random shapes, against an evaluator in higher precision. */
#include "model.h"
#include "suites.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define RUNS_PER_PROGRAM 6
/* With fewer, the tally depends on the seed too much to be held to anything. */
#define EXHAUSTIVE_PROGRAMS 48

static struct model model;

/* What shows that the test has teeth. */
static struct {
    int64_t numbers, known_closely, items, returns, runs, runs_of_several_launches;
} tally;

struct run {
    struct layout layout;
    int64_t n;
    struct array arrays[MOST_VARIABLES];
    rtcblas_operand operands[MOST_VARIABLES];
};

static int64_t length_of(const struct run *run, int operand)
{
    return model.variables[operand].is_vector ? run->n : 1;
}

/* Of the element's real part, in its item of the array. */
static int64_t place(const struct run *run, int operand, int64_t i)
{
    return vector_index(length_of(run, operand), run->operands[operand].inc, i) *
           run->arrays[operand].width;
}

static bool is_shared(const struct run *run, int operand)
{
    return run->arrays[operand].layout.batch < run->layout.batch;
}

static void make_operand(struct run *run, int operand, int64_t inc)
{
    const struct variable *variable = &model.variables[operand];
    struct layout layout = run->layout;
    if (!variable->is_vector && layout.form == BATCHED)
        layout.form = STRIDED;
    if (!variable->is_written && layout.form == STRIDED && random_integer(0, 3) == 0)
        layout.batch = 1;
    struct array *array = &run->arrays[operand];
    *array =
        array_make(layout, variable->is_complex ? 2 : 1, vector_span(length_of(run, operand), inc),
                   !variable->is_vector && host_mode);
    run->operands[operand].inc = inc;
    for (int64_t item = 0; item < layout.batch; item++)
        for (int64_t i = 0; i < length_of(run, operand); i++)
            for (int part = 0; part < array->width; part++)
                array_set(array, item, place(run, operand, i) + part, 2 * random_unit());
    run->operands[operand].data = array_send(array);
    run->operands[operand].stride = is_shared(run, operand) ? 0 : array->stride;
}

static void check_operand(struct run *run, int operand, int64_t item, const struct ball *wanted)
{
    struct array *array = &run->arrays[operand];
    for (int64_t i = 0; i < length_of(run, operand); i++) {
        for (int part = 0; part < array->width; part++) {
            const long double got = array_take(array, item, place(run, operand, i) + part);
            const long double centre = part ? cimagl(wanted[i].centre) : creall(wanted[i].centre);
            if (isfinite(wanted[i].radius) && !(fabsl(got - centre) <= wanted[i].radius)) {
                printf("%s\n", model.text);
                FAIL("element %ld of op_%d in item %ld is %.21Lg, not %.21Lg within %.3Lg", (long)i,
                     operand, (long)item, got, centre, wanted[i].radius);
            }
        }
        tally.numbers++;
        tally.known_closely +=
            wanted[i].radius <= ldexpl(cabsl(wanted[i].centre), 10 - model.type->digits);
    }
}

static void check_item(struct run *run, int64_t item)
{
    struct ball *values[MOST_VARIABLES];
    for (int k = 0; k < model.operand_count; k++) {
        const struct array *array = &run->arrays[k];
        const int64_t own = is_shared(run, k) ? 0 : item;
        values[k] = must_allocate((size_t)(run->n + 1) * sizeof **values);
        for (int64_t i = 0; i < length_of(run, k); i++) {
            const int64_t at = place(run, k, i);
            values[k][i] =
                (struct ball){array_before(array, own, at) +
                                  (array->width == 2 ? array_before(array, own, at + 1) * I : 0),
                              0};
        }
    }
    bool returned = false;
    const bool is_decided = model_evaluate(&model, run->n, values, &returned);
    for (int k = 0; k < model.operand_count; k++) {
        for (int64_t i = 0; i < length_of(run, k) && !is_decided; i++)
            values[k][i].radius = INFINITY;
        if (model.variables[k].is_written)
            check_operand(run, k, item, values[k]);
        free(values[k]);
    }
    tally.items++;
    tally.returns += is_decided && returned;
}

/* The runs of a program go from no elements to enough for several blocks. */
static void draw_sizes(struct run *run, int index)
{
    const int64_t large = on_gpu() || device.wave_size > 1 ? 6000 : 12000;
    const int64_t most[RUNS_PER_PROGRAM] = {2, 40, 300, 3000, large, large};
    run->n = index == 0   ? random_integer(0, most[0])
             : index >= 4 ? large / 2 + random_integer(0, large / 2)
                          : random_size(most[index]);
    run->layout = random_layout(model.type, index >= 4 ? 2 : index == 3 ? 3 : 40);
}

static void run_once(rtcblas_fused program, int number, int index)
{
    static const int64_t increments[] = {1, 1, -1, 2, -3, 0};
    struct run run;
    draw_sizes(&run, index);
    host_mode = random_integer(0, 2) == 0;
    OK(rtcblas_set_pointer_mode(handle, host_mode ? rtcblas_pointer_mode_host
                                                  : rtcblas_pointer_mode_device));
    const int64_t style = random_integer(0, 5);
    for (int k = 0; k < model.operand_count; k++) {
        const int64_t inc = style > 3 ? RANDOM_ITEM(increments) : style == 3 ? -1 : 1;
        make_operand(&run, k, inc == 0 && model.variables[k].is_written ? 5 : inc);
    }
    describe_case("program %d in %s, n=%ld, form %d of %ld, %s mode, increments of style %ld",
                  number, model.type->name, (long)run.n, (int)run.layout.form,
                  (long)run.layout.batch, host_mode ? "host" : "device", (long)style);
    OK(run_in_form(program, run.layout, run.n, run.operands, (size_t)model.operand_count));

    for (int k = 0; k < model.operand_count; k++)
        array_fetch(&run.arrays[k]);
    for (int64_t item = 0; item < run.layout.batch; item++)
        check_item(&run, item);
    for (int k = 0; k < model.operand_count; k++)
        array_finish(&run.arrays[k]);
    tally.runs++;
    tally.runs_of_several_launches += count_launches(program, run.n, run.layout.batch) > 1;
}

static void random_programs_agree_with_the_evaluator(void **state)
{
    const struct type *const types[] = {&F64, &C32, &F32, &C64};
    const int count = rounds(getenv("RTCBLAS_TEST_EXHAUSTIVE") ? EXHAUSTIVE_PROGRAMS : 12);
    for (int number = 0; number < count; number++) {
        model_draw(&model, types[(size_t)number % COUNT(types)]);
        describe_case("%s", model.text);
        rtcblas_fused program = make_program(model.type, model.text);
        for (int index = 0; index < RUNS_PER_PROGRAM; index++)
            run_once(program, number, index);
        OK(rtcblas_fused_destroy(program));
    }
    printf("%d programs; %ld of %ld numbers known to 1024 ulps; %ld of %ld items returned early; "
           "%ld of %ld runs took several launches\n",
           count, (long)tally.known_closely, (long)tally.numbers, (long)tally.returns,
           (long)tally.items, (long)tally.runs_of_several_launches, (long)tally.runs);
    assert_true(count < EXHAUSTIVE_PROGRAMS ||
                (tally.known_closely > tally.numbers / 2 && tally.returns > 0 &&
                 tally.runs_of_several_launches > 0));
}

int test_random(void)
{
    const struct CMUnitTest tests[] = {IN_DEVICE_MODE(random_programs_agree_with_the_evaluator)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
