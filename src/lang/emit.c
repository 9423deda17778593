/* Writes a program's defines, and the functions that take an item through its passes. */
#include "lang/writer.h"

#include <stdlib.h>

static const char *const totals[] = {[RTC_SUMS] = "SUMS",
                                     [RTC_SQUARES] = "SQUARES",
                                     [RTC_INTEGER_SUMS] = "INTEGER_SUMS",
                                     [RTC_INTEGER_TOPS] = "INTEGER_TOPS",
                                     [RTC_TOPS] = "TOPS"};

/* The last pass is the default, so that a program of one needs no choosing. */
static void write_case(struct rtc_writer *w, int number)
{
    if (number + 1 < w->plan->pass_count)
        WRITE(w, "    case %d: {\n", number);
    else
        WRITE(w, "    default: {\n");
}

/* For kernels_src/fused/passes.h and map.h. */
static void write_steps(struct rtc_writer *w)
{
    const char *const first = "const args_t *args, const group_t *group";
    WRITE(w, "RTC_FN void begin(%s, scalars_t *s)\n{\n", first);
    rtc_write_stage(w, 0);
    WRITE(w,
          "}\n\nRTC_FN void make_pass(%s, rtc_u32 pass, const scalars_t *s, totals_t *t)\n{\n"
          "    switch (pass) {\n",
          first);
    for (int number = 0; number < w->plan->pass_count; number++) {
        write_case(w, number);
        WRITE(w, "        pass_%d(args, group, s, t);\n    } break;\n", number);
    }
    WRITE(w,
          "    }\n}\n\nRTC_PASS_FN void conclude(%s, rtc_u32 pass, scalars_t *s, const totals_t "
          "*t)\n{\n"
          "    switch (pass) {\n",
          first);
    for (int number = 0; number < w->plan->pass_count; number++) {
        write_case(w, number);
        rtc_write_stage(w, number + 1);
        WRITE(w, "    } break;\n");
    }
    WRITE(w, "    }\n}\n\nRTC_FN int merges(rtc_u32 pass)\n{\n    return 1");
    for (int number = 0; number < w->plan->pass_count; number++)
        if (!w->shape->merges[number])
            WRITE(w, " && pass != %d", number);
    WRITE(w, ";\n}\n");
}

/* A run that resumes skips to the head of the last loop. */
static const char *unless_resuming(const struct rtc_writer *w, int stage)
{
    const struct rtc_loop *last = rtc_last_loop(w->plan);
    return last && stage < last->head ? "if (!crew->resumes) " : "";
}

static void write_making(struct rtc_writer *w, int number)
{
    const struct rtc_pass *pass = &w->plan->passes[number];
    w->products = rtc_find_products(w->ir, w->plan, number);
    WRITE(w, "    *t = empty();\n    %s", unless_resuming(w, number));
    rtc_write_condition(w, pass->guard, RTC_ALWAYS);
    WRITE(w, "{\n");
    if (w->products.count > 0)
        WRITE(w, "        if (cuts_rows(args, group)) {\n");
    for (int i = 0; i < w->products.count; i++) {
        WRITE(w, "            leave_spills(");
        rtc_write_factors(w, i);
        WRITE(w, ", crew);\n");
    }
    if (w->products.count > 0)
        WRITE(w, "            meet(args, crew);\n        }\n");
    WRITE(w, "        RTC_MAKE_PASS(pass_%d", number);
    for (int kind = 0; kind < RTC_TOTAL_KINDS; kind++)
        WRITE(w, ", %d", pass->totals[kind]);
    WRITE(w, ");\n    }\n");
}

static void write_opening(struct rtc_writer *w, const struct rtc_loop *loop)
{
    const struct rtc_loop *last = rtc_last_loop(w->plan);
    WRITE(w, "    RTC_NO_UNROLL\n    while (%s s->s%d) {\n",
          loop->tail < last->head ? "!crew->resumes &&" : "crew->resumes ||",
          w->plan->homes[loop->cell].slot);
    if (loop == last)
        WRITE(w, "    if (pauses(args, crew, s))\n        return;\n");
}

/* For kernels_src/fused/persistent.h. */
static void write_program(struct rtc_writer *w)
{
    const struct rtc_plan *plan = w->plan;
    WRITE(w, "RTC_LONG_FN void run_program(const args_t *args, crew_t *crew, scalars_t *s, "
             "totals_t *t)\n"
             "{\n    group_t *const group = &crew->group;\n");
    for (int stage = 0; stage <= plan->pass_count; stage++) {
        if (rtc_loop_from(plan, stage))
            write_opening(w, rtc_loop_from(plan, stage));
        WRITE(w, "    %s{\n", unless_resuming(w, stage));
        rtc_write_stage(w, stage);
        WRITE(w, "%s    }\n", w->shape->meets_after[stage] ? "        meet(args, crew);\n" : "");
        if (rtc_loop_to(plan, stage))
            WRITE(w, "    }\n");
        if (stage < plan->pass_count && plan->passes[stage].guard != RTC_NEVER)
            write_making(w, stage);
    }
    WRITE(w, "}\n");
}

static void write_defines(struct rtc_writer *w)
{
    const struct rtc_shape_of_kernel *shape = w->shape;
    const struct rtc_stored_type *real = rtc_computed_type(w->ir->type, RTC_REAL);
    const struct {
        const char *name;
        size_t value;
    } numbers[] = {
        {real->bytes == sizeof(double) ? "F64" : "F32", 1},
        {"REAL_BYTES", real->bytes},
        {"WIDTH", rtc_width(w->ir->type->kind)},
        {"SCALAR_BYTES", real->bytes},
        {"SCALAR_WIDTH", rtc_width(w->ir->type->kind)},
        {"OPERANDS", (size_t)(w->ir->operands->count ? w->ir->operands->count : 1)},
        {"PARAMETERS", w->ir->operands->parameters},
        {"MATRICES", (size_t)__builtin_popcount(w->ir->operands->matrices)},
        {"PERSISTENT", shape->is_persistent},
        {"TAKES_RUNS", shape->is_map && shape->has_costly_start},
        {"PASSES", (size_t)shape->pass_count},
        {"PER_PACK", 1U << shape->pack_bits},
        {"DEPTH", 1U << shape->depth_bits},
        {"RESIDENT", shape->resident},
        {"SERIAL_STEP", shape->serial_step},
        {"CALLS_PASSES", shape->calls_passes},
        {"CALLS_FUNCTIONS", shape->calls_functions},
        {"SCRATCH_BYTES", shape->scratch_bytes},
        {"TOTALS_BYTES", shape->totals_bytes},
        {"SCALARS_BYTES", shape->scalars_bytes},
    };
    for (size_t i = 0; i < RTC_COUNT(numbers); i++)
        WRITE(w, "#define RTC_%s %zu\n", numbers[i].name, numbers[i].value);
    for (int kind = 0; kind < RTC_TOTAL_KINDS; kind++)
        WRITE(w, "#define RTC_%s %d\n", totals[kind], shape->most_totals[kind]);
    WRITE(w, "#define RTC_SCALARS%s", w->plan->slots.size ? "" : " int none;");
    for (size_t slot = 0; slot < w->plan->slots.size; slot++)
        WRITE(w, " %s_t s%zu;", rtc_word_for((enum rtc_kind)w->plan->slots.data[slot]), slot);
    WRITE(w, "\n#define RTC_KEEP(to, from)");
    for (int i = 0; i < RTC_ITEM_COUNT(int, w->plan->kept); i++)
        WRITE(w, " (to).s%d = (from).s%d;", RTC_ITEMS(int, w->plan->kept)[i],
              RTC_ITEMS(int, w->plan->kept)[i]);
    WRITE(w, "\n");
}

void rtc_emit(const struct rtc_ir *ir, const struct rtc_plan *plan,
              const struct rtc_shape_of_kernel *shape, struct rtc_buffer *defines,
              struct rtc_buffer *text)
{
    const size_t values = (size_t)RTC_VALUE_COUNT(ir);
    int *blocks = calloc(2 * values + (size_t)RTC_VARIABLE_COUNT(ir), sizeof *blocks);
    if (!blocks) {
        text->failed = true;
        return;
    }
    struct rtc_writer w = {ir,
                           plan,
                           shape,
                           defines,
                           RTC_NOWHERE,
                           .value_blocks = blocks,
                           .variable_blocks = blocks + 2 * values,
                           .numbers = blocks + values};
    write_defines(&w);
    w.text = text;
    for (int number = 0; number < plan->pass_count; number++)
        if (!shape->is_persistent || plan->passes[number].guard != RTC_NEVER)
            rtc_write_pass(&w, number);
    if (shape->is_persistent)
        write_program(&w);
    else
        write_steps(&w);
    free(blocks);
}
