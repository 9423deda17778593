#include "fused/source.h"

#include <inttypes.h>
#include <stdlib.h>

#define WRITE(w, ...) rtc_buffer_printf((w)->text, __VA_ARGS__)

struct writer {
    struct rtc_plan *plan;
    const struct rtc_graph *graph;
    struct rtc_buffer *text;
    bool *kept; /* by node: a scalar that is a member of scalars_t, and not a local variable */
};

static const char *const total_members[] = {
    [RTC_TOTAL_SUMS] = "sums", [RTC_TOTAL_SQUARES] = "squares", [RTC_TOTAL_TOPS] = "tops"};

static const char *type_of(const struct rtc_node *node)
{
    return node->is_complex ? "number_t" : "real_t";
}

/* A pass's operands take the places in their own order. */
static int place_of(const struct rtc_pass *pass, int operand)
{
    return __builtin_popcount((pass->reads | pass->writes) & ((1U << operand) - 1));
}

static void keep(struct writer *w, rtc_node_id id)
{
    const struct rtc_node *node = rtc_node(w->graph, id);
    w->kept[id] = !node->is_vector && node->kind != RTC_NODE_NUMBER;
}

static void choose_kept_scalars(struct writer *w)
{
    const struct rtc_placement *placements = w->plan->placements;
    for (rtc_node_id id = 1; id < rtc_node_count(w->graph); id++) {
        const struct rtc_node *node = rtc_node(w->graph, id);
        for (int i = 0; i < RTC_MOST_INPUTS && placements[id].is_live; i++) {
            const bool is_guard = node->kind == RTC_NODE_ASSIGNMENT && i == RTC_GUARD;
            if (node->is_vector || is_guard ||
                placements[node->inputs[i]].known_from != placements[id].known_from)
                keep(w, node->inputs[i]);
        }
    }
    for (int pass = 0; pass < w->plan->pass_count; pass++)
        keep(w, w->plan->passes[pass].guard);
    for (int i = 0; i < w->graph->operand_count; i++)
        if (w->graph->operands[i].latest != w->graph->operands[i].input)
            keep(w, w->graph->operands[i].latest);
}

/* A number goes in as its bits, which no locale and no compiler reads in another way. */
static void write_value(struct writer *w, rtc_node_id id)
{
    const struct rtc_node *node = rtc_node(w->graph, id);
    uint64_t bits = 0;
    memcpy(&bits, &node->number, sizeof bits);
    if (node->kind == RTC_NODE_NUMBER)
        WRITE(w, "(real_t)f64_from_bits(0x%" PRIx64 "ULL)", bits);
    else
        WRITE(w, "%sn%d", w->kept[id] ? "s->" : "", id);
}

static void write_truth(struct writer *w, rtc_node_id guard)
{
    if (guard)
        write_value(w, guard);
    WRITE(w, "%s", guard ? " != 0" : "1");
}

static void write_pattern(struct writer *w, const char *code, const rtc_node_id inputs[])
{
    for (const char *mark; (mark = strchr(code, '$')) != NULL; code = mark + 2) {
        WRITE(w, "%.*s", (int)(mark - code), code);
        write_value(w, inputs[mark[1] - '0']);
    }
    WRITE(w, "%s", code);
}

static void write_result(struct writer *w, const struct rtc_node *node, int total)
{
    const enum rtc_total kind = node->operation->total;
    const char *round = kind == RTC_TOTAL_SUMS      ? "sum_round"
                        : kind == RTC_TOTAL_SQUARES ? "squares_root"
                                                    : "";
    if (node->is_complex)
        WRITE(w, "complex_of(%s(t->sums[%d]), %s(t->sums[%d]))", round, total, round, total + 1);
    else
        WRITE(w, "%s(t->%s[%d])", round, total_members[kind], total);
}

static void write_element(struct writer *w, const struct rtc_pass *pass, int operand)
{
    WRITE(w, "v[%d][k]%s", place_of(pass, operand), w->graph->is_complex ? "" : ".part[0]");
}

static void write_definition(struct writer *w, const struct rtc_pass *pass, rtc_node_id id)
{
    const struct rtc_node *node = rtc_node(w->graph, id);
    const rtc_node_id *in = node->inputs;
    WRITE(w, "%*s", node->is_vector ? 12 : 8, "");
    if (!w->kept[id])
        WRITE(w, "const %s ", type_of(node));
    write_value(w, id);
    WRITE(w, " = ");
    if (node->is_vector && pass->held[node->operand] == id)
        write_element(w, pass, node->operand);
    else if (node->kind == RTC_NODE_INPUT && node->is_complex)
        WRITE(w, "complex_of(read_real(args, %d, item, 0), read_real(args, %d, item, 1))",
              node->operand, node->operand);
    else if (node->kind == RTC_NODE_INPUT)
        WRITE(w, "read_real(args, %d, item, 0)", node->operand);
    else if (node->kind == RTC_NODE_OPERATION)
        write_pattern(w, node->operation->code, in);
    else if (node->kind == RTC_NODE_REDUCTION)
        write_result(w, node, w->plan->placements[id].total);
    else if (rtc_needs_fallback(node, pass->held))
        write_pattern(w, rtc_operation_for("?", node->is_complex ? "rcc" : "rrr")->code,
                      (rtc_node_id[]){in[RTC_GUARD], in[RTC_ASSIGNED], in[RTC_FALLBACK]});
    else
        write_value(w, in[RTC_ASSIGNED]);
    WRITE(w, ";\n");
}

static void write_scalars_known_from(struct writer *w, int pass)
{
    for (rtc_node_id id = 1; id < rtc_node_count(w->graph); id++) {
        const struct rtc_node *node = rtc_node(w->graph, id);
        const struct rtc_placement *place = &w->plan->placements[id];
        if (place->is_live && place->known_from == pass && !node->is_vector &&
            node->kind != RTC_NODE_NUMBER)
            write_definition(w, w->plan->passes, id);
    }
}

static void write_begin(struct writer *w, int index)
{
    const struct rtc_pass *pass = &w->plan->passes[index];
    WRITE(w, "        state->reads = 0");
    for (int i = 0; i < w->graph->operand_count; i++)
        if (pass->reads >> i & 1U)
            WRITE(w, " | 1U << %d", place_of(pass, i));
    WRITE(w, ";\n        state->writes = 0");
    for (int i = 0; i < w->graph->operand_count; i++) {
        if (!pass->stored[i])
            continue;
        WRITE(w, " | (rtc_u32)(");
        write_truth(w, pass->store_guards[i] == pass->guard ? 0 : pass->store_guards[i]);
        WRITE(w, ") << %d", place_of(pass, i));
    }
    WRITE(w, ";\n        has_work = %s", pass->reads | pass->writes ? "" : "0 && ");
    write_truth(w, pass->guard);
    WRITE(w, ";\n");
}

/* A spare place repeats the first, so that it has no say in the alignment. */
static void write_places(struct writer *w, int index)
{
    const struct rtc_pass *pass = &w->plan->passes[index];
    int place = 0;
    for (int i = 0; i < w->graph->operand_count; i++) {
        if ((pass->reads | pass->writes) >> i & 1U) {
            WRITE(w, "        place_vector(args, %d, item, at + %d, inc + %d);\n", i, place, place);
            place++;
        }
    }
    for (; place > 0 && place < w->plan->most_vectors; place++)
        WRITE(w, "        at[%d] = at[0], inc[%d] = 0;\n", place, place);
}

static bool is_marked_reduction(const struct writer *w, rtc_node_id id)
{
    return w->plan->marks[id] && rtc_node(w->graph, id)->kind == RTC_NODE_REDUCTION;
}

/* The terms of the pass's reductions are gathered for a whole step, and then added. */
static void write_terms(struct writer *w, bool declares)
{
    for (rtc_node_id id = 1; id < rtc_node_count(w->graph); id++) {
        const rtc_node_id *in = rtc_node(w->graph, id)->inputs;
        for (int i = 0; is_marked_reduction(w, id) && in[i]; i++)
            if (declares)
                WRITE(w, "        %s t%d_%d[RTC_STEP];\n", type_of(rtc_node(w->graph, in[i])), id,
                      i);
            else
                WRITE(w, "            t%d_%d[k] = n%d;\n", id, i, in[i]);
    }
}

static void write_additions(struct writer *w)
{
    for (rtc_node_id id = 1; id < rtc_node_count(w->graph); id++) {
        const struct rtc_node *node = rtc_node(w->graph, id);
        if (!is_marked_reduction(w, id))
            continue;
        WRITE(w, "        %s(t->%s + %d", node->operation->code,
              total_members[node->operation->total], w->plan->placements[id].total);
        for (int i = 0; node->inputs[i]; i++)
            WRITE(w, ", (const real_t *)t%d_%d", id, i);
        WRITE(w, ", count, %d);\n", *node->operation->takes == 'c' ? 2 : 1);
    }
}

static void write_step(struct writer *w, int index)
{
    const struct rtc_pass *pass = &w->plan->passes[index];
    rtc_plan_mark_pass(w->plan, index);
    write_terms(w, true);
    WRITE(w, "        RTC_EACH (k, count) {\n");
    for (rtc_node_id id = 1; id < rtc_node_count(w->graph); id++)
        if (w->plan->marks[id] && rtc_node(w->graph, id)->is_vector)
            write_definition(w, pass, id);
    write_terms(w, false);
    for (int i = 0; i < w->graph->operand_count; i++) {
        if (!pass->stored[i])
            continue;
        WRITE(w, "            ");
        if (pass->store_guards[i] != pass->guard)
            WRITE(w, "if (RTC_IS_WRITTEN(state, %d)) ", place_of(pass, i));
        write_element(w, pass, i);
        WRITE(w, " = n%d;\n", pass->stored[i]);
    }
    WRITE(w, "        }\n");
    write_additions(w);
}

static void write_conclusion(struct writer *w, int index)
{
    write_scalars_known_from(w, index + 1);
}

/* The last pass is the default, so that a program of one needs no choosing. */
static void write_for_each_pass(struct writer *w, void (*write)(struct writer *, int))
{
    WRITE(w, "    switch (state->pass) {\n");
    for (int index = 0; index < w->plan->pass_count; index++) {
        if (index + 1 < w->plan->pass_count)
            WRITE(w, "    case %d: {\n", index);
        else
            WRITE(w, "    default: {\n");
        write(w, index);
        WRITE(w, "    } break;\n");
    }
    WRITE(w, "    }\n");
}

static void write_scalar_stores(struct writer *w)
{
    int posted = 0;
    for (int i = 0; i < w->graph->operand_count; i++) {
        const struct rtc_graph_operand *operand = &w->graph->operands[i];
        const struct rtc_node *node = rtc_node(w->graph, operand->latest);
        if (node->is_vector || operand->latest == operand->input)
            continue;
        for (int part = 0; part <= node->is_complex; part++) {
            WRITE(w, "    write_real(args, %d, item, %d, %d, ", i, part, posted++);
            write_truth(w, rtc_store_guard(w->graph, operand->input, operand->latest));
            WRITE(w, ", s->n%d", operand->latest);
            if (node->is_complex)
                WRITE(w, ".part[%d]", part);
            WRITE(w, ");\n");
        }
    }
}

static void write_functions(struct writer *w)
{
    const char *const locals = "    scalars_t *s = &state->scalars;\n"
                               "    totals_t *t = &state->totals;\n";
    WRITE(w, "RTC_FN void load_scalars(const walk_args_t *args, rtc_i64 item, scalars_t *s)\n{\n");
    write_scalars_known_from(w, 0);
    WRITE(w, "}\n\nRTC_FN int begin_pass(state_t *state)\n{\n"
             "    const scalars_t *s = &state->scalars;\n    int has_work;\n");
    write_for_each_pass(w, write_begin);
    WRITE(w, "    return has_work;\n}\n\n"
             "RTC_FN void place_vectors(const walk_args_t *args, rtc_i64 item, "
             "const state_t *state, element_t *at[], rtc_i64 inc[])\n{\n");
    write_for_each_pass(w, write_places);
    WRITE(w, "}\n\nRTC_FN void step_pass(state_t *state, element_t *const v[], int count)\n{\n%s",
          locals);
    write_for_each_pass(w, write_step);
    WRITE(w, "}\n\nRTC_FN void conclude_pass(state_t *state)\n{\n%s", locals);
    write_for_each_pass(w, write_conclusion);
    WRITE(w, "}\n\nRTC_FN void store_scalars(const walk_args_t *args, rtc_i64 item, "
             "const scalars_t *s)\n{\n");
    write_scalar_stores(w);
    WRITE(w, "}\n");
}

int rtc_write_source(struct rtc_plan *plan, struct rtc_buffer *text, struct rtc_buffer *members)
{
    const int node_count = rtc_node_count(plan->graph);
    struct writer w = {plan, plan->graph, text, calloc((size_t)node_count, sizeof(bool))};
    int member_count = 0;
    if (!w.kept) {
        text->failed = true;
        return 0;
    }
    choose_kept_scalars(&w);
    for (rtc_node_id id = 1; id < node_count; id++) {
        if (w.kept[id])
            rtc_buffer_printf(members, " %s n%d;", type_of(rtc_node(w.graph, id)), id);
        member_count += w.kept[id];
    }
    if (member_count == 0)
        rtc_buffer_printf(members, " int none;");
    write_functions(&w);
    free(w.kept);
    return member_count ? member_count : 1;
}
