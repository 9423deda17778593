/* Streams and graphs for the tests' handle. */
#ifndef TESTS_GPU_GRAPHS_H
#define TESTS_GPU_GRAPHS_H

#include "runtime.h"

#include <stdlib.h>

static inline stream_t new_stream(void)
{
    stream_t stream = NULL;
    RUN(StreamCreateWithFlags, &stream, GPU(StreamNonBlocking));
    OK(rtcblas_set_stream(handle, stream));
    return stream;
}

static inline size_t count_memsets(GPU(Graph_t) graph)
{
    size_t count = 0, memsets = 0;
    RUN(GraphGetNodes, graph, NULL, &count);
    assert_true(count > 0);
    GPU(GraphNode_t) *nodes = must_allocate(count * sizeof *nodes);
    RUN(GraphGetNodes, graph, nodes, &count);
    for (size_t i = 0; i < count; i++) {
        enum GPU(GraphNodeType) type = GPU(GraphNodeTypeKernel);
        RUN(GraphNodeGetType, nodes[i], &type);
        memsets += type == GPU(GraphNodeTypeMemset);
    }
    free(nodes);
    return memsets;
}

/* Some runtimes replay a memset node wrongly, so no graph may have one. */
static inline GPU(GraphExec_t) end_capture(stream_t stream)
{
    GPU(Graph_t) graph = NULL;
    GPU(GraphExec_t) executable = NULL;
    RUN(StreamEndCapture, stream, &graph);
    assert_int_equal(count_memsets(graph), 0);
    RUN(GraphInstantiateWithFlags, &executable, graph, 0);
    RUN(GraphDestroy, graph);
    return executable;
}

/* Takes the status of the captured call, and ends the capture even if that failed, so that the
 * tests that follow can run. */
static inline GPU(GraphExec_t) finish_capture(stream_t stream, rtcblas_status status)
{
    GPU(Graph_t) abandoned = NULL;
    if (status)
        (void)GPU(StreamEndCapture)(stream, &abandoned);
    OK(status);
    return end_capture(stream);
}

#endif
