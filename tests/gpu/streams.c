/* Streams, graphs and memory that the application's own runtime made. */
#include "graphs.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

#define LENGTH (1 << 22) /* enough blocks to need scratch */
#define ROOT 2048
#define STREAMS 20

static void set(float *vector, size_t count, float value)
{
    float *host = must_allocate(count * sizeof *host);
    for (size_t i = 0; i < count; i++)
        host[i] = value;
    RUN(Memcpy, vector, host, count * sizeof *host, GPU(MemcpyHostToDevice));
    assert_int_equal(GPU(DeviceSynchronize)(), GPU(Success));
    free(host);
}

static float *new_vector(size_t count, float value)
{
    void *vector = NULL;
    RUN(Malloc, &vector, count * sizeof(float));
    set(vector, count, value);
    return vector;
}

static float get(const float *at)
{
    float value = 0;
    assert_int_equal(GPU(DeviceSynchronize)(), GPU(Success));
    RUN(Memcpy, &value, at, sizeof value, GPU(MemcpyDeviceToHost));
    return value;
}

/* Runs first, so that the kernels are loaded and the scratch is allocated during the capture. */
static void a_first_call_can_be_captured_and_replayed(void **state)
{
    float *x = new_vector(LENGTH, 3), *y = new_vector(LENGTH, 4), *out = new_vector(16, 0);
    float *zero = new_vector(1, 0), *one = new_vector(2, 1), *weights = new_vector(4, 1);
    rtcblas_counters counters;
    stream_t stream = new_stream();
    OK(rtcblas_set_check_numerics(handle, rtcblas_check_numerics_mode_fail));
    RUN(StreamBeginCapture, stream, GPU(StreamCaptureModeGlobal));
    OK(rtcblas_srot(handle, LENGTH, x, 1, y, 1, zero, one));
    OK(rtcblas_snrm2(handle, LENGTH, x, 1, out));
    OK(rtcblas_snrm2(handle, 0, x, 1, weights + 3));
    OK(rtcblas_srotmg(handle, weights, weights + 1, weights + 2, one, out + 4));
    OK(rtcblas_cher2(handle, rtcblas_fill_upper, 1, (void *)one, (void *)one, 1, (void *)one, 1,
                     (void *)(out + 2), 1));
    GPU(GraphExec_t) graph = end_capture(stream);
    OK(rtcblas_get_counters(handle, &counters));
    assert_in_range(counters.compiles + counters.disk_hits, 4, 5); /* perhaps memset's too */
    EXPECT_EXACTLY(get(x), 3);

    for (int replay = 1; replay <= 5; replay++) {
        set(weights, 4, 1);
        RUN(GraphLaunch, graph, stream);
        EXPECT_EXACTLY(get(out), (replay % 2 ? 4 : 3) * ROOT);
        EXPECT_EXACTLY(get(out + 2), 4 * replay);
        assert_true(get(weights) == 0.5 && get(weights + 2) == 2 && get(weights + 3) == 0);
    }
    RUN(GraphExecDestroy, graph);
    RUN(StreamDestroy, stream);
    float *all[] = {x, y, out, zero, one, weights};
    for (size_t i = 0; i < COUNT(all); i++)
        RUN(Free, all[i]);
}

static void a_memset_node_would_be_noticed(void **state)
{
    float *x = new_vector(4, 1);
    GPU(Graph_t) graph = NULL;
    stream_t stream = new_stream();
    RUN(StreamBeginCapture, stream, GPU(StreamCaptureModeGlobal));
    RUN(MemsetAsync, x, 0, 4 * sizeof *x, stream);
    RUN(StreamEndCapture, stream, &graph);
    assert_int_equal(count_memsets(graph), 1);
    RUN(GraphDestroy, graph);
    RUN(StreamDestroy, stream);
    RUN(Free, x);
}

/* Captures the call before it has ever run, and expects of each replay what a direct call gives.
 * Before each replay, any workspace is filled with something else. */
static void expect_replays(struct example e, stream_t stream, void *workspace)
{
    static const int garbage[] = {0xff, 0x01, 0x5a};
    char *outcome[MOST_OPERANDS];
    OK(rtcblas_set_workspace(handle, workspace, workspace ? RTCBLAS_WORKSPACE_PER_CALL : 0));
    RUN(StreamBeginCapture, stream, GPU(StreamCaptureModeGlobal));
    GPU(GraphExec_t) graph = finish_capture(stream, example_call(&e));
    OK(example_call(&e));
    example_remember(&e, outcome);
    for (size_t replay = 0; replay < COUNT(garbage); replay++) {
        example_send(&e);
        if (workspace)
            RUN(MemsetAsync, workspace, garbage[replay], RTCBLAS_WORKSPACE_PER_CALL, stream);
        RUN(GraphLaunch, graph, stream);
        example_expect(&e, outcome);
    }
    RUN(GraphExecDestroy, graph);
    example_free(&e, outcome);
}

static struct layout some_layout(const struct type *type, int turn)
{
    const enum form form = (enum form)(turn % 3);
    return (struct layout){type, form, form == PLAIN ? 1 : 2, plain(type).ex, false};
}

static void every_routine_can_be_captured_on_first_use(void **state)
{
    stream_t stream = new_stream();
    for (const struct routine *const *routine = routines; *routine; routine++)
        for (int t = 0; t < count_types(*routine); t++) {
            const int64_t n = has_role(*routine, AS_TRIANGLE) ? 40 : t < 4 ? 100000 : 1000;
            expect_replays(example_make(*routine, some_layout((*routine)->types[t], t), n, 1),
                           stream, NULL);
        }
    RUN(StreamDestroy, stream);
}

static void empty_reductions_and_dirty_workspaces_are_captured(void **state)
{
    float *workspace = new_vector(RTCBLAS_WORKSPACE_PER_CALL / sizeof(float), NAN);
    stream_t stream = new_stream();
    for (const struct routine *const *routine = routines; *routine; routine++)
        for (int t = 0; t < 3 && reduces(*routine); t++) {
            const struct layout l = some_layout((*routine)->types[t], t);
            expect_replays(example_make(*routine, l, 0, 1), stream, NULL);
            expect_replays(example_make(*routine, l, 200000, 1), stream, workspace);
        }
    RUN(StreamDestroy, stream);
    RUN(Free, workspace);
}

/* Each replay wipes the results, makes them again, and adds them to running totals. */
static void a_graph_can_be_replayed_many_times(void **state)
{
    enum {
        REPLAYS = 2000
    };
    float *x = new_vector(LENGTH, 1), *y = new_vector(LENGTH, 0), *one = new_vector(1, 1);
    float *results = new_vector(8, 0), *totals = new_vector(3, 0);
    int64_t places[2] = {0};
    stream_t stream = new_stream();
    set(x + LENGTH - 7, 1, -1);
    RUN(StreamBeginCapture, stream, GPU(StreamCaptureModeGlobal));
    OK(rtcblas_memset(handle, results, 0xff, 8 * sizeof *results));
    OK(rtcblas_copy_device(handle, y, x, LENGTH * sizeof *x));
    OK(rtcblas_sdot(handle, LENGTH, x, 1, y, 1, results));
    OK(rtcblas_sasum(handle, LENGTH, y, 1, results + 1));
    OK(rtcblas_snrm2(handle, LENGTH, y, 1, results + 2));
    OK(rtcblas_saxpy(handle, 3, one, results, 1, totals, 1));
    OK(rtcblas_memset(handle, y + LENGTH - 5, 0, sizeof *y));
    OK(rtcblas_memset(handle, y + LENGTH - 3, 0x7f, sizeof *y));
    OK(rtcblas_isamin(handle, LENGTH, y, 1, (int64_t *)(results + 4)));
    OK(rtcblas_isamax(handle, LENGTH, y, 1, (int64_t *)(results + 6)));
    GPU(GraphExec_t) graph = end_capture(stream);
    EXPECT_EXACTLY(get(y), 0);
    for (int replay = 0; replay < REPLAYS; replay++)
        RUN(GraphLaunch, graph, stream);
    for (int i = 0; i < 3; i++)
        EXPECT_EXACTLY(get(totals + i), (double)REPLAYS * (i < 2 ? LENGTH : ROOT));
    assert_true(isnan(get(results + 3)));
    OK(rtcblas_download(handle, places, results + 4, sizeof places));
    assert_int_equal(places[0], LENGTH - 4);
    assert_int_equal(places[1], LENGTH - 2);
    RUN(GraphExecDestroy, graph);
    RUN(StreamDestroy, stream);
    float *all[] = {x, y, one, results, totals};
    for (size_t i = 0; i < COUNT(all); i++)
        RUN(Free, all[i]);
}

static void a_graph_keeps_its_host_scalars_and_refuses_host_results(void **state)
{
    float *x = new_vector(LENGTH, 1), *y = new_vector(LENGTH, 1), alpha = 2, sum = 7;
    int64_t place = 7;
    stream_t stream = new_stream();
    RUN(StreamBeginCapture, stream, GPU(StreamCaptureModeGlobal));
    OK(rtcblas_saxpy(handle, LENGTH, &alpha, x, 1, y, 1));
    alpha = 5;
    OK(rtcblas_sscal(handle, LENGTH, &alpha, y, 1));
    alpha = NAN;
    EXPECT(not_capturable, rtcblas_sdot(handle, LENGTH, x, 1, y, 1, &sum));
    EXPECT(not_capturable, rtcblas_sasum(handle, 1, x, 1, &sum));
    EXPECT(not_capturable, rtcblas_isamax(handle, LENGTH, x, 1, &place));
    GPU(GraphExec_t) graph = end_capture(stream);
    RUN(GraphLaunch, graph, stream);
    EXPECT_EXACTLY(get(y + LENGTH - 1), 15);
    assert_true(sum == 7 && place == 7);
    RUN(GraphExecDestroy, graph);
    RUN(StreamDestroy, stream);
    RUN(Free, x);
    RUN(Free, y);
}

static void graphs_share_scratch_with_nothing(void **state)
{
    enum {
        GRAPHS = 3,
        REPLAYS = 200
    };
    float *x[GRAPHS + 1], *out = new_vector((size_t)(GRAPHS + 1) * REPLAYS, 0);
    GPU(GraphExec_t) graphs[GRAPHS];
    stream_t streams[GRAPHS + 1];
    for (int i = 0; i <= GRAPHS; i++) {
        x[i] = new_vector(LENGTH, (float)(i + 1));
        streams[i] = new_stream();
    }
    stream_t own = streams[GRAPHS];
    for (int i = 0; i < GRAPHS; i++) {
        RUN(StreamBeginCapture, own, GPU(StreamCaptureModeGlobal));
        for (int call = 0; call < REPLAYS; call++)
            OK(rtcblas_snrm2(handle, LENGTH, x[i], 1, &out[i * REPLAYS + call]));
        graphs[i] = end_capture(own);
    }
    for (int i = 0; i < GRAPHS; i++)
        RUN(GraphLaunch, graphs[i], streams[i]);
    for (int call = 0; call < REPLAYS; call++)
        OK(rtcblas_snrm2(handle, LENGTH, x[GRAPHS], 1, &out[GRAPHS * REPLAYS + call]));
    for (int i = 0; i <= GRAPHS; i++) {
        for (int call = 0; call < REPLAYS; call++)
            EXPECT_EXACTLY(get(&out[i * REPLAYS + call]), (i + 1) * ROOT);
        if (i < GRAPHS)
            RUN(GraphExecDestroy, graphs[i]);
        RUN(StreamDestroy, streams[i]);
        RUN(Free, x[i]);
    }
    RUN(Free, out);
}

static void a_graph_with_a_workspace_outlives_its_handle(void **state)
{
    float *x = new_vector(LENGTH, 2), *out = new_vector(1, 0), host = 7;
    float *workspace = new_vector(RTCBLAS_WORKSPACE_PER_CALL / sizeof(float), NAN);
    stream_t stream = new_stream();
    rtcblas_handle brief = NULL;
    RUN(StreamBeginCapture, stream, GPU(StreamCaptureModeGlobal));
    OK(rtcblas_create(&brief));
    OK(rtcblas_set_stream(brief, stream));
    EXPECT(not_capturable, rtcblas_snrm2(brief, LENGTH, x, 1, &host));
    EXPECT(not_capturable, rtcblas_synchronize(brief));
    OK(rtcblas_set_pointer_mode(brief, rtcblas_pointer_mode_device));
    OK(rtcblas_set_workspace(brief, workspace, 16));
    EXPECT(memory_error, rtcblas_snrm2(brief, LENGTH, x, 1, out));
    OK(rtcblas_set_workspace(brief, workspace + 1, RTCBLAS_WORKSPACE_PER_CALL - sizeof(float)));
    OK(rtcblas_snrm2(brief, LENGTH, x, 1, out));
    GPU(GraphExec_t) graph = end_capture(stream);
    OK(rtcblas_destroy(brief));

    RUN(GraphLaunch, graph, stream);
    EXPECT_EXACTLY(get(out), 2 * ROOT);
    EXPECT_EXACTLY(host, 7);
    RUN(GraphExecDestroy, graph);
    RUN(StreamDestroy, stream);
    RUN(Free, x);
    RUN(Free, out);
    RUN(Free, workspace);
}

/* Some streams are destroyed with their work still running, so that addresses get reused. */
static void streams_can_change_with_work_in_flight(void **state)
{
    enum {
        CALLS = 30 * STREAMS
    };
    float *x[] = {new_vector(LENGTH, 1), new_vector(LENGTH, 2), new_vector(LENGTH, 3)};
    float *out = new_vector(CALLS, 0);
    stream_t streams[STREAMS];
    for (int i = 0; i < STREAMS; i++)
        streams[i] = new_stream();
    for (int call = 0; call < CALLS; call++) {
        stream_t *stream = &streams[call % STREAMS];
        OK(rtcblas_set_stream(handle, call % 50 == 49 ? GPU(StreamPerThread) : *stream));
        OK(rtcblas_snrm2(handle, LENGTH, x[call % 3], 1, out + call));
        if (call % 7 == 3) {
            RUN(StreamDestroy, *stream);
            *stream = new_stream();
        }
    }
    for (int call = 0; call < CALLS; call++)
        EXPECT_EXACTLY(get(out + call), (call % 3 + 1) * ROOT);
    for (int i = 0; i < STREAMS; i++)
        RUN(StreamDestroy, streams[i]);
    for (size_t i = 0; i < COUNT(x); i++)
        RUN(Free, x[i]);
    RUN(Free, out);
}

struct gate {
    atomic_bool open, timed_out;
    int milliseconds;
};

static void wait_at_gate(stream_t stream, GPU(Error_t) status, void *data)
{
    struct gate *gate = data;
    for (int waited = 0; !gate->open && waited < gate->milliseconds; waited++)
        nanosleep(&(struct timespec){0, 1000000}, NULL);
    gate->timed_out = !gate->open;
}

/* Every stream is destroyed with its work in flight. Afterwards two new ones must still be
 * independent: one finishes while the other is held shut. */
static void hundreds_of_short_lived_streams_leave_no_trace(void **state)
{
    enum {
        CALLS = 600
    };
    static struct gate gate = {.milliseconds = 3000};
    float *x[] = {new_vector(LENGTH, 1), new_vector(LENGTH, 2), new_vector(LENGTH, 3)};
    float *out = new_vector(CALLS, 0);
    for (int call = 0; call < CALLS; call++) {
        stream_t stream = new_stream();
        OK(call % 2 ? rtcblas_sasum(handle, LENGTH, x[call % 3], 1, out + call)
                    : rtcblas_sdot(handle, LENGTH, x[call % 3], 1, x[0], 1, out + call));
        RUN(StreamDestroy, stream);
    }
    for (int call = 0; call < CALLS; call++)
        EXPECT_EXACTLY(get(out + call), (call % 3 + 1) * LENGTH);

    stream_t held = new_stream();
    RUN(StreamAddCallback, held, wait_at_gate, &gate, 0);
    OK(rtcblas_sasum(handle, LENGTH, x[2], 1, out));
    stream_t free_to_run = new_stream();
    OK(rtcblas_sasum(handle, LENGTH, x[0], 1, out + 1));
    RUN(StreamSynchronize, free_to_run);
    gate.open = true;
    assert_true(get(out) == 3 * LENGTH && get(out + 1) == LENGTH);
    assert_false(gate.timed_out);
    RUN(StreamDestroy, held);
    RUN(StreamDestroy, free_to_run);
    for (size_t i = 0; i < COUNT(x); i++)
        RUN(Free, x[i]);
    RUN(Free, out);
}

/* The stream is held shut until the calls have returned, so one that waited would time out. */
static void device_mode_calls_never_wait(void **state)
{
    static struct gate gate = {.milliseconds = 20000};
    float *x = new_vector(LENGTH, 1), *y = new_vector(LENGTH, 1), *s = new_vector(16, 1);
    rtcblas_handle fresh = NULL;
    stream_t stream = new_stream();
    for (int gated = 0; gated < 2; gated++) { /* the first round loads the kernels */
        rtcblas_handle h = handle;
        if (gated) {
            RUN(StreamAddCallback, stream, wait_at_gate, &gate, 0);
            OK(rtcblas_create(&fresh));
            h = fresh;
        }
        OK(rtcblas_set_stream(h, stream));
        OK(rtcblas_set_pointer_mode(h, rtcblas_pointer_mode_device));
        OK(rtcblas_snrm2(h, LENGTH, y, 1, s + 15));
        OK(rtcblas_snrm2_strided_batched(h, 0, y, 1, 1, 2, s + 13));
        OK(rtcblas_srot(h, 100, x, 1, x + 100, 1, s, s));
        OK(rtcblas_srotm(h, 100, x, 1, x + 100, 1, s));
        OK(rtcblas_srotg(h, x, x + 1, x + 2, x + 3));
        OK(rtcblas_srotmg(h, x, x + 1, x + 2, x + 3, x + 4));
        OK(rtcblas_ssyr2(h, rtcblas_fill_lower, 10, s, y, 1, y, 1, x, 10));
        OK(rtcblas_saxpy(h, 100, s, y, 1, x, 1));
        OK(rtcblas_sscal(h, 100, s, x, 1));
        OK(rtcblas_scopy(h, 100, y, 1, x, 1));
        OK(rtcblas_sswap(h, 100, x, 1, x + 100, 1));
        OK(rtcblas_sdot(h, LENGTH, y, 1, y, 1, x));
        OK(rtcblas_sasum(h, LENGTH, y, 1, x));
        OK(rtcblas_isamax(h, LENGTH, y, 1, (int64_t *)x));
        OK(rtcblas_isamin(h, LENGTH, y, 1, (int64_t *)x));
        OK(rtcblas_memset(h, x, 0, 100));
        OK(rtcblas_copy_device(h, x, y, 100));
    }
    gate.open = true;
    EXPECT_EXACTLY(get(s + 15), ROOT);
    assert_false(gate.timed_out);
    OK(rtcblas_destroy(fresh));
    RUN(StreamDestroy, stream);
    RUN(Free, x);
    RUN(Free, y);
    RUN(Free, s);
}

static void a_host_result_waits_for_a_non_blocking_stream(void **state)
{
    static struct gate gate = {.milliseconds = 30};
    float *x = new_vector(LENGTH, 1), *later = new_vector(LENGTH, 5), norms[2] = {0};
    stream_t stream = new_stream();
    for (int batch = 1; batch <= 2; batch++) {
        set(x, LENGTH, 1);
        RUN(StreamAddCallback, stream, wait_at_gate, &gate, 0);
        RUN(MemcpyAsync, x, later, LENGTH * sizeof *x, GPU(MemcpyDeviceToDevice), stream);
        OK(rtcblas_snrm2_strided_batched(handle, LENGTH, x, 1, 0, batch, norms));
        EXPECT_EXACTLY(norms[batch - 1], 5 * ROOT);
    }
    RUN(StreamDestroy, stream);
    RUN(Free, x);
    RUN(Free, later);
}

/* Each call reads what the one before wrote, with nothing but the stream to order them. */
static void dependent_calls_stay_in_order(void **state)
{
    enum {
        STEPS = 400
    };
    for (int64_t root = 32; root <= ROOT; root *= 8) {
        const int64_t n = root * root;
        float *x = new_vector((size_t)n, 3), *y = new_vector((size_t)n, 4);
        float *out = new_vector(STEPS, 0), *zero = new_vector(1, 0), *one = new_vector(1, 1);
        stream_t stream = new_stream();
        for (int step = 0; step < STEPS; step++) {
            OK(rtcblas_srot(handle, n, x, 1, y, step % 3 ? 1 : -1, zero, one));
            OK(rtcblas_snrm2(handle, n, x, 1, out + step));
        }
        for (int step = 0; step < STEPS; step++)
            EXPECT_EXACTLY(get(out + step), (step % 2 ? 3 : 4) * root);
        RUN(StreamDestroy, stream);
        float *all[] = {x, y, out, zero, one};
        for (size_t i = 0; i < COUNT(all); i++)
            RUN(Free, all[i]);
    }
}

static void a_new_handle_works_after_a_device_reset(void **state)
{
    for (int unload = 0; unload < 2; unload++) {
        float norm = 0;
        if (unload)
            OK(rtcblas_unload_kernels(handle));
        OK(rtcblas_destroy(handle));
        assert_int_equal(GPU(DeviceReset)(), GPU(Success));
        OK(rtcblas_create(&handle));
        float *x = new_vector(LENGTH, 1);
        OK(rtcblas_snrm2(handle, LENGTH, x, 1, &norm));
        EXPECT_EXACTLY(norm, ROOT);
        RUN(Free, x);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_DEVICE_MODE(a_first_call_can_be_captured_and_replayed),
        IN_DEVICE_MODE(every_routine_can_be_captured_on_first_use),
        IN_DEVICE_MODE(a_memset_node_would_be_noticed),
        IN_DEVICE_MODE(empty_reductions_and_dirty_workspaces_are_captured),
        IN_DEVICE_MODE(a_graph_can_be_replayed_many_times),
        IN_HOST_MODE(a_graph_keeps_its_host_scalars_and_refuses_host_results),
        IN_DEVICE_MODE(graphs_share_scratch_with_nothing),
        IN_HOST_MODE(a_graph_with_a_workspace_outlives_its_handle),
        IN_DEVICE_MODE(streams_can_change_with_work_in_flight),
        IN_DEVICE_MODE(hundreds_of_short_lived_streams_leave_no_trace),
        IN_DEVICE_MODE(device_mode_calls_never_wait),
        IN_HOST_MODE(a_host_result_waits_for_a_non_blocking_stream),
        IN_DEVICE_MODE(dependent_calls_stay_in_order),
        IN_HOST_MODE(a_new_handle_works_after_a_device_reset),
    };
    OK(rtcblas_configure("RTCBLAS_BACKEND", RUNTIME_NAME));
    harness_start();
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    return rtcblas_destroy(handle) != rtcblas_status_success || failures > 0;
}
