/* Fused programs in graphs that the application's own runtime captures. */
#include "runtime.h"

#include "fused/suites.h"

#include <stdlib.h>

#define LENGTH 300001 /* enough blocks to need scratch */

/* Two passes. From x = 1 it adds 1, 2, 4 and so on to x, until x is `limit`. */
#define DOUBLING                                                         \
    "vector x; scalar limit, total; top = maxabs(x); if (top >= limit) " \
    "return; x += top; total += sum(x);"

static stream_t begin_capture(void)
{
    stream_t stream = NULL;
    OK(rtcblas_synchronize(handle));
    RUN(StreamCreateWithFlags, &stream, GPU(StreamNonBlocking));
    OK(rtcblas_set_stream(handle, stream));
    RUN(StreamBeginCapture, stream, GPU(StreamCaptureModeGlobal));
    return stream;
}

/* Returns the graph's number of nodes. Before each replay, any workspace is filled with ones. */
static size_t end_and_replay(stream_t stream, int replays, void *workspace, size_t bytes)
{
    GPU(Graph_t) graph = NULL;
    GPU(GraphExec_t) executable = NULL;
    size_t nodes = 0;
    RUN(StreamEndCapture, stream, &graph);
    RUN(GraphGetNodes, graph, NULL, &nodes);
    RUN(GraphInstantiateWithFlags, &executable, graph, 0);
    for (int i = 0; i < replays; i++) {
        if (workspace)
            RUN(MemsetAsync, workspace, 0xff, bytes, stream);
        RUN(GraphLaunch, executable, stream);
    }
    RUN(StreamSynchronize, stream);
    OK(rtcblas_set_stream(handle, NULL));
    RUN(GraphExecDestroy, executable);
    RUN(GraphDestroy, graph);
    RUN(StreamDestroy, stream);
    return nodes;
}

static struct array filled(int64_t batch, int64_t n, double value, bool on_host)
{
    struct array array =
        array_make((struct layout){&F64, STRIDED, batch, false, false}, 1, n, on_host);
    for (int64_t i = 0; i < batch * n; i++)
        array_set(&array, i / n, i % n, value);
    array_send(&array);
    return array;
}

static void expect_items(struct array *array, int64_t n, const double values[])
{
    array_fetch(array);
    for (int64_t i = 0; i < array->layout.batch * n; i++)
        EXPECT_EXACTLY(array_take(array, i / n, i % n), values[i / n]);
    array_finish(array);
}

/* The program is made, run for the first time and destroyed inside the capture. */
static void replay_doubling(bool in_workspace)
{
    struct array arrays[] = {filled(2, LENGTH, 1, false), filled(2, 1, 8, false),
                             filled(2, 1, 0, false)};
    void *workspace = NULL;
    size_t bytes = 0;
    array_set(&arrays[1], 1, 0, 1000);
    array_send(&arrays[1]);
    if (in_workspace) {
        rtcblas_fused program = make_program(&F64, DOUBLING);
        OK(rtcblas_fused_get_workspace_size(program, &bytes));
        OK(rtcblas_fused_destroy(program));
        RUN(Malloc, &workspace, bytes);
    }
    OK(rtcblas_set_workspace(handle, workspace, bytes));
    stream_t stream = begin_capture();
    run_text(&F64, DOUBLING, LENGTH, arrays, COUNT(arrays));
    assert_in_range(end_and_replay(stream, 5, workspace, bytes), 2, 3); /* one may clear tickets */
    expect_items(&arrays[0], LENGTH, (double[]){8, 32});
    array_expect_unchanged(&arrays[1]);
    expect_items(&arrays[2], 1, (double[]){14.0 * LENGTH, 62.0 * LENGTH});
    OK(rtcblas_set_workspace(handle, NULL, 0));
    RUN(Free, workspace);
}

static void a_first_run_can_be_captured_and_replayed(void **state)
{
    replay_doubling(false);
}

static void a_dirty_workspace_of_the_stated_size_serves(void **state)
{
    replay_doubling(true);
}

static void a_graph_keeps_the_host_scalars_that_it_was_captured_with(void **state)
{
    struct array x = filled(2, 1000, 1, false);
    double factors[] = {2, 3};
    const rtcblas_operand operands[] = {{array_argument(&x), 1, x.stride}, {factors, 0, 1}};
    rtcblas_fused scale = make_program(&F64, "vector x; scalar a; x *= a;");
    rtcblas_fused norm = make_program(&F64, "vector x; scalar a; a = nrm2(x);");
    stream_t stream = begin_capture();
    OK(rtcblas_fused_run_strided_batched(handle, scale, 1000, operands, 2, 2));
    assert_int_not_equal(rtcblas_fused_run(handle, norm, 1000, operands, 2), 0);
    EXPECT_TEXT(rtcblas_last_error(), "writing a scalar in host pointer mode");
    factors[0] = factors[1] = 0;
    assert_int_equal(end_and_replay(stream, 2, NULL, 0), 2);
    expect_items(&x, 1000, (double[]){4, 9});
    OK(rtcblas_fused_destroy(scale));
    OK(rtcblas_fused_destroy(norm));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_DEVICE_MODE(a_first_run_can_be_captured_and_replayed),
        IN_DEVICE_MODE(a_dirty_workspace_of_the_stated_size_serves),
        IN_HOST_MODE(a_graph_keeps_the_host_scalars_that_it_was_captured_with),
    };
    setenv("RTCBLAS_BACKEND", RUNTIME_NAME, 1);
    harness_start();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return rtcblas_destroy(handle) != rtcblas_status_success || failures > 0;
}
