#include "fused/graph.h"

static rtcblas_status add(struct rtc_graph *graph, struct rtc_node node, rtc_node_id *id)
{
    node.guard = graph->guard;
    *id = rtc_node_count(graph);
    rtc_buffer_append(&graph->nodes, &node, sizeof node);
    return graph->nodes.failed ? rtc_out_of_memory() : rtcblas_status_success;
}

rtcblas_status rtc_graph_start(struct rtc_graph *graph)
{
    rtc_node_id none = 0;
    return rtc_graph_number(graph, 1, &none);
}

rtcblas_status rtc_graph_declare(struct rtc_graph *graph, rtcblas_fused_kind kind)
{
    const struct rtc_node node = {.kind = RTC_NODE_INPUT,
                                  .is_vector = kind == rtcblas_fused_kind_vector,
                                  .is_complex =
                                      graph->is_complex && kind != rtcblas_fused_kind_real,
                                  .operand = graph->operand_count};
    rtc_node_id id = 0;
    RTC_TRY(add(graph, node, &id));
    graph->operands[graph->operand_count++] = (struct rtc_graph_operand){kind, id, id};
    return rtcblas_status_success;
}

rtcblas_status rtc_graph_number(struct rtc_graph *graph, double number, rtc_node_id *result)
{
    return add(graph, (struct rtc_node){.kind = RTC_NODE_NUMBER, .number = number}, result);
}

static rtcblas_status promote(struct rtc_graph *graph, bool to_complex, rtc_node_id *value)
{
    if (!to_complex || rtc_node(graph, *value)->is_complex)
        return rtcblas_status_success;
    const struct rtc_node node = {.kind = RTC_NODE_OPERATION,
                                  .is_vector = rtc_node(graph, *value)->is_vector,
                                  .is_complex = true,
                                  .inputs = {*value},
                                  .operation = rtc_operation_for(RTC_OPERATION_PROMOTE, "r")};
    return add(graph, node, value);
}

rtcblas_status rtc_graph_apply(struct rtc_graph *graph, const char *spelling,
                               const rtc_node_id *arguments, size_t count, rtc_node_id *result)
{
    char types[RTC_MOST_INPUTS + 1] = {0};
    size_t vectors = 0;
    for (size_t i = 0; i < count; i++) {
        types[i] = rtc_node(graph, arguments[i])->is_complex ? 'c' : 'r';
        vectors += rtc_node(graph, arguments[i])->is_vector;
    }
    const struct rtc_operation *operation = rtc_operation_for(spelling, types);
    if (!operation)
        return rtc_fail(rtcblas_status_invalid_value,
                        "expected real values for '%s', found a complex one; take its real, imag "
                        "or abs",
                        spelling);
    if (operation->total && vectors < count)
        return rtc_fail(rtcblas_status_invalid_value, "expected a vector in '%s', found a scalar",
                        spelling);

    struct rtc_node node = {.kind = operation->total ? RTC_NODE_REDUCTION : RTC_NODE_OPERATION,
                            .is_vector = vectors > 0 && !operation->total,
                            .is_complex = operation->gives == 'c',
                            .operation = operation};
    for (size_t i = 0; i < count; i++) {
        node.inputs[i] = arguments[i];
        RTC_TRY(promote(graph, operation->takes[i] == 'c', &node.inputs[i]));
    }
    return add(graph, node, result);
}

rtcblas_status rtc_graph_assign(struct rtc_graph *graph, int operand, rtc_node_id value)
{
    rtc_node_id *latest = &graph->operands[operand].latest;
    struct rtc_node node = *rtc_node(graph, *latest);
    if (rtc_node(graph, value)->is_vector && !node.is_vector)
        return rtc_fail(rtcblas_status_invalid_value, "expected a scalar, found a vector");
    if (rtc_node(graph, value)->is_complex && !node.is_complex)
        return rtc_fail(rtcblas_status_invalid_value, "expected a real value, found a complex one");
    RTC_TRY(promote(graph, node.is_complex, &value));

    if (node.kind == RTC_NODE_ASSIGNMENT && node.guard != graph->guard)
        node.inputs[RTC_FALLBACK] = *latest;
    node.kind = RTC_NODE_ASSIGNMENT;
    node.inputs[RTC_ASSIGNED] = value;
    node.inputs[RTC_GUARD] = graph->guard;
    return add(graph, node, latest);
}

rtcblas_status rtc_graph_return_if(struct rtc_graph *graph, rtc_node_id condition)
{
    if (rtc_node(graph, condition)->is_vector)
        return rtc_fail(rtcblas_status_invalid_value,
                        "expected a scalar condition after 'if', found a vector");
    rtc_node_id goes_on = 0;
    RTC_TRY(rtc_graph_apply(graph, "!", &condition, 1, &goes_on));
    if (graph->guard)
        RTC_TRY(rtc_graph_apply(graph, "&&", (rtc_node_id[]){graph->guard, goes_on}, 2, &goes_on));
    graph->guard = goes_on;
    return rtcblas_status_success;
}
