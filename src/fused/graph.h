/* A checked program as a graph of values, each computed once from earlier ones. Temporaries leave
 * no trace in it, and neither do names.
 *
 * A return becomes a guard: a scalar that is true while no return has been taken. All that a return
 * can prevent is an assignment to an operand, so other values may be computed regardless. */
#ifndef RTC_FUSED_GRAPH_H
#define RTC_FUSED_GRAPH_H

#include "base/buffer.h"
#include "fused/operations.h"

#include <rtcblas/fused.h>

#define RTC_FUSED_MOST_OPERANDS 32

/* A node's index. 0 is no node, and as a guard it is always true. */
typedef int rtc_node_id;

enum rtc_node_kind {
    RTC_NODE_NUMBER,
    RTC_NODE_INPUT, /* an operand as the call finds it */
    RTC_NODE_OPERATION,
    RTC_NODE_REDUCTION,
    RTC_NODE_ASSIGNMENT /* an operand as a statement leaves it */
};

/* The inputs of an assignment. */
enum {
    RTC_ASSIGNED,
    RTC_FALLBACK, /* the operand's last assignment before the latest return, if any */
    RTC_GUARD     /* which chooses between those two */
};

struct rtc_node {
    enum rtc_node_kind kind;
    bool is_vector, is_complex;
    rtc_node_id inputs[RTC_MOST_INPUTS];
    rtc_node_id guard; /* of the statement that it is in; for a guard, the one before */
    int operand;
    const struct rtc_operation *operation;
    double number;
};

struct rtc_graph_operand {
    rtcblas_fused_kind kind;
    rtc_node_id input, latest; /* the same if it is never written */
};

/* Starts zeroed, but for `is_complex`. */
struct rtc_graph {
    bool is_complex;
    struct rtc_buffer nodes;
    rtc_node_id guard; /* of the next statement */
    int operand_count;
    struct rtc_graph_operand operands[RTC_FUSED_MOST_OPERANDS];
};

static inline const struct rtc_node *rtc_node(const struct rtc_graph *graph, rtc_node_id id)
{
    return (const struct rtc_node *)(const void *)graph->nodes.data + id;
}

static inline int rtc_node_count(const struct rtc_graph *graph)
{
    return (int)(graph->nodes.size / sizeof(struct rtc_node));
}

/* These add to the graph. A mistake of types or shapes gives invalid_value, with an error that does
 * not say where. */
rtcblas_status rtc_graph_start(struct rtc_graph *graph);
rtcblas_status rtc_graph_declare(struct rtc_graph *graph, rtcblas_fused_kind kind);
rtcblas_status rtc_graph_number(struct rtc_graph *graph, double number, rtc_node_id *result);
rtcblas_status rtc_graph_apply(struct rtc_graph *graph, const char *spelling,
                               const rtc_node_id *arguments, size_t count, rtc_node_id *result);
rtcblas_status rtc_graph_assign(struct rtc_graph *graph, int operand, rtc_node_id value);
rtcblas_status rtc_graph_return_if(struct rtc_graph *graph, rtc_node_id condition);

#endif
