/* The device side of both GPU back ends. */
#include "backend/gpu/gpu.h"

rtcblas_status rtc_gpu_check(const struct rtc_gpu *gpu, gpu_result result, const char *doing)
{
    if (result == gpu->constant.success)
        return rtcblas_status_success;
    return rtc_fail(result == gpu->constant.out_of_memory ? rtcblas_status_memory_error
                                                          : rtcblas_status_device_error,
                    "%s: cannot %s: %s (error %d)", gpu->backend->name, doing,
                    gpu->describe(result), result);
}

static bool is_inherited(const struct rtc_device *device)
{
    return device->fork_generation != rtc_fork_generation;
}

static rtcblas_status fail_inherited(const struct rtc_gpu *gpu, rtcblas_status status)
{
    return rtc_fail(status,
                    "%s: the runtime was started before this process was forked, and does not "
                    "work in a child",
                    gpu->backend->name);
}

/* The body of an operation: evaluates `expression` with the device current. */
#define ON_DEVICE(doing, expression)                             \
    const struct rtc_gpu *gpu = device->gpu;                     \
    if (is_inherited(device))                                    \
        return fail_inherited(gpu, rtcblas_status_device_error); \
    struct rtc_gpu_visit visit = {0};                            \
    gpu_result result = gpu->enter(device, &visit);              \
    if (!result)                                                 \
        result = (expression);                                   \
    if (visit.switched)                                          \
        gpu->leave(visit);                                       \
    return result ? rtc_gpu_check(gpu, result, doing) : rtcblas_status_success

#define MODE_UNCHANGED (-1)

/* Allocating or loading would otherwise break a capture in progress, even another thread's. */
static gpu_capture_mode relax(const struct rtc_gpu *gpu)
{
    gpu_capture_mode mode = gpu->constant.capture_relaxed;
    return gpu->call.swap_capture_mode(&mode) ? MODE_UNCHANGED : mode;
}

static gpu_result restore(const struct rtc_gpu *gpu, gpu_capture_mode mode, gpu_result result)
{
    if (mode != MODE_UNCHANGED)
        (void)gpu->call.swap_capture_mode(&mode);
    return result;
}

#define ON_DEVICE_RELAXED(doing, expression) \
    gpu_capture_mode mode = 0;               \
    ON_DEVICE(doing, (mode = relax(gpu), restore(gpu, mode, (expression))))

static bool is_current(const struct rtc_device *device)
{
    return !is_inherited(device) && device->gpu->is_current(device);
}

static gpu_result look_up(const struct rtc_gpu *gpu, const void *address, void **on_device)
{
    const gpu_result unknown =
        gpu->call.pointer_attribute(on_device, gpu->constant.device_pointer, (void *)address);
    if (unknown) { /* which is how both runtimes say that it is ordinary memory */
        (void)gpu->describe(unknown);
        *on_device = NULL;
    }
    return gpu->constant.success;
}

static rtcblas_status translate(const struct rtc_device *device, const void *address,
                                void **on_device)
{
    ON_DEVICE("look up an address", look_up(gpu, address, on_device));
}

static bool is_device_memory(const struct rtc_device *device, const void *address)
{
    void *on_device = NULL;
    return address && !translate(device, address, &on_device) && on_device == address;
}

static rtcblas_status load(const struct rtc_device *device, const void *code, size_t bytes,
                           void **module)
{
    (void)bytes;
    ON_DEVICE_RELAXED("load a module", gpu->call.module_load(module, code));
}

static rtcblas_status find(const struct rtc_device *device, void *module, const char *name,
                           void **function)
{
    ON_DEVICE_RELAXED("find a kernel in its module", gpu->find(function, module, name));
}

static rtcblas_status unload(const struct rtc_device *device, void *module)
{
    ON_DEVICE_RELAXED("unload a module", gpu->call.module_unload(module));
}

static void *as_pointer(int value)
{
    return (void *)(intptr_t)value;
}

/* Arguments go as one packed block, which every version of both runtimes takes. */
static rtcblas_status launch(const struct rtc_device *device, const struct rtc_launch *job)
{
    size_t bytes = job->args_bytes;
    void *extra[] = {as_pointer(device->gpu->constant.args_pointer), job->args,
                     as_pointer(device->gpu->constant.args_size), &bytes,
                     as_pointer(device->gpu->constant.args_end)};
    ON_DEVICE("launch a kernel", gpu->launch(device, job, extra));
}

static rtcblas_status allocate(const struct rtc_device *device, size_t bytes, void **memory)
{
    ON_DEVICE_RELAXED("allocate device memory", gpu->call.allocate(memory, bytes));
}

/* The null stream would wait for the application's blocking streams, or break their captures. */
static gpu_result zero_on_own_stream(const struct rtc_gpu *gpu, void *memory, size_t bytes)
{
    gpu_stream stream = NULL;
    gpu_result result = gpu->call.stream_create(&stream, (unsigned)gpu->constant.non_blocking);
    if (result)
        return result;
    result = gpu->call.fill(memory, 0, bytes, stream);
    if (!result)
        result = gpu->call.synchronize(stream);
    const gpu_result destroyed = gpu->call.stream_destroy(stream);
    return result ? result : destroyed;
}

static gpu_result allocate_and_zero(const struct rtc_gpu *gpu, size_t bytes, void **memory)
{
    void *fresh = NULL;
    gpu_result result = gpu->call.allocate(&fresh, bytes);
    if (result)
        return result;
    result = zero_on_own_stream(gpu, fresh, bytes);
    if (result)
        (void)gpu->call.release(fresh);
    else
        *memory = fresh;
    return result;
}

static rtcblas_status allocate_zeroed(const struct rtc_device *device, size_t bytes, void **memory)
{
    ON_DEVICE_RELAXED("allocate device memory", allocate_and_zero(gpu, bytes, memory));
}

static rtcblas_status release(const struct rtc_device *device, void *memory)
{
    ON_DEVICE_RELAXED("free device memory", gpu->call.release(memory));
}

static gpu_result pin(const struct rtc_gpu *gpu, size_t bytes, void **host, void **mapped)
{
    void *memory = NULL;
    gpu_result result =
        gpu->call.host_allocate(&memory, bytes, (unsigned)gpu->constant.pinned_flags);
    if (result)
        return result;
    result = gpu->call.host_mapping(mapped, memory, 0);
    if (result)
        (void)gpu->call.host_release(memory);
    else
        *host = memory;
    return result;
}

static rtcblas_status allocate_pinned(const struct rtc_device *device, size_t bytes, void **host,
                                      void **mapped)
{
    ON_DEVICE_RELAXED("allocate pinned memory", pin(gpu, bytes, host, mapped));
}

static rtcblas_status release_pinned(const struct rtc_device *device, void *host)
{
    ON_DEVICE_RELAXED("free pinned memory", gpu->call.host_release(host));
}

static rtcblas_status copy(const struct rtc_device *device, void *to, const void *from,
                           size_t bytes, enum rtc_direction direction, void *stream)
{
    void *source = (void *)from;
    ON_DEVICE("copy memory",
              direction == RTC_TO_DEVICE ? gpu->call.to_device(to, source, bytes, stream)
              : direction == RTC_TO_HOST ? gpu->call.to_host(to, source, bytes, stream)
                                         : gpu->call.within_device(to, source, bytes, stream));
}

static rtcblas_status copy_2d(const struct rtc_device *device, const struct rtc_copy_2d *runs,
                              void *stream)
{
    ON_DEVICE("copy memory", gpu->copy_2d(runs, stream));
}

static rtcblas_status fill(const struct rtc_device *device, void *memory, unsigned char value,
                           size_t bytes, void *stream)
{
    ON_DEVICE("fill device memory", gpu->call.fill(memory, value, bytes, stream));
}

static rtcblas_status synchronize(const struct rtc_device *device, void *stream)
{
    ON_DEVICE_RELAXED("wait for the stream", gpu->call.synchronize(stream));
}

static gpu_result query_capture(const struct rtc_gpu *gpu, void *stream, bool *capturing)
{
    gpu_capture_status status = gpu->constant.not_capturing;
    const gpu_result result = gpu->call.is_capturing(stream, &status);
    *capturing = status != gpu->constant.not_capturing;
    return result;
}

static rtcblas_status is_capturing(const struct rtc_device *device, void *stream, bool *capturing)
{
    *capturing = false;
    if (!stream && !is_inherited(device)) /* the null stream cannot be captured */
        return rtcblas_status_success;
    ON_DEVICE("query the stream", query_capture(gpu, stream, capturing));
}

static gpu_result query_id(const struct rtc_gpu *gpu, void *stream, uint64_t *id)
{
    /* This name means another stream on each thread, and a handle may move between threads. */
    unsigned long long found = RTC_STREAM_UNKNOWN;
    const gpu_result result = stream == as_pointer(gpu->constant.per_thread_stream)
                                  ? gpu->constant.success
                                  : gpu->stream_id(stream, &found);
    *id = found;
    return result;
}

static rtcblas_status stream_id(const struct rtc_device *device, void *stream, uint64_t *id)
{
    ON_DEVICE("identify the stream", query_id(gpu, stream, id));
}

static gpu_result mark(const struct rtc_gpu *gpu, void **event, void *stream)
{
    const gpu_result result =
        *event ? 0 : gpu->call.event_create(event, (unsigned)gpu->constant.event_flags);
    return result ? result : gpu->call.event_record(*event, stream);
}

static rtcblas_status record(const struct rtc_device *device, void **event, void *stream)
{
    ON_DEVICE("record an event", mark(gpu, event, stream));
}

static rtcblas_status await(const struct rtc_device *device, void *event, void *stream)
{
    ON_DEVICE("order two streams", gpu->call.event_await(stream, event, 0));
}

static rtcblas_status release_event(const struct rtc_device *device, void *event)
{
    ON_DEVICE("destroy an event", gpu->call.event_destroy(event));
}

static const struct rtc_device_ops gpu_ops = {
    .is_current = is_current,
    .is_device_memory = is_device_memory,
    .load = load,
    .find = find,
    .unload = unload,
    .launch = launch,
    .allocate = allocate,
    .allocate_zeroed = allocate_zeroed,
    .release = release,
    .allocate_pinned = allocate_pinned,
    .release_pinned = release_pinned,
    .copy = copy,
    .copy_2d = copy_2d,
    .fill = fill,
    .synchronize = synchronize,
    .is_capturing = is_capturing,
    .stream_id = stream_id,
    .record = record,
    .await = await,
    .release_event = release_event,
};

static rtcblas_status read_property(const struct rtc_device *device, int attribute, int *value)
{
    const struct rtc_gpu *gpu = device->gpu;
    RTC_TRY(rtc_gpu_check(gpu, gpu->call.attribute(value, attribute, device->ordinal),
                          "read the device's properties"));
    *value = *value > 0 ? *value : 1;
    return rtcblas_status_success;
}

static rtcblas_status count_devices(const struct rtc_gpu *gpu, int *count, bool *absent)
{
    gpu_result result = gpu->start ? gpu->start() : gpu->constant.success;
    if (!result)
        result = gpu->call.device_count(count);
    *absent = result == gpu->constant.no_device || (!result && *count == 0);
    if (*absent)
        rtc_set_error("%s: the runtime sees no device", gpu->backend->name);
    else if (rtc_gpu_check(gpu, result, "start the runtime") != rtcblas_status_success)
        *absent = !gpu->backend->has_driver();
    else
        return rtcblas_status_success;
    if (gpu->explain_no_device)
        gpu->explain_no_device(absent);
    return rtcblas_status_no_device;
}

static rtcblas_status start_runtime(struct rtc_gpu *gpu, int *count, bool *absent)
{
    if (!gpu->started_in) {
        gpu->seemed_absent = !gpu->backend->has_driver();
        gpu->started_in = rtc_fork_generation;
    }
    if (gpu->started_in != rtc_fork_generation) {
        *absent = gpu->seemed_absent;
        return fail_inherited(gpu, rtcblas_status_no_device);
    }
    const rtcblas_status status = count_devices(gpu, count, absent);
    gpu->seemed_absent = *absent;
    return status;
}

rtcblas_status rtc_gpu_open(struct rtc_gpu *gpu, const struct rtc_settings *settings, int ordinal,
                            struct rtc_device *device, bool *absent)
{
    int count = 0;
    RTC_TRY(start_runtime(gpu, &count, absent));
    if (ordinal >= count)
        return rtc_fail(rtcblas_status_invalid_value, "%s: there is no device %d, only 0 to %d",
                        gpu->backend->name, ordinal, count - 1);

    *device = (struct rtc_device){.ops = &gpu_ops,
                                  .gpu = gpu,
                                  .overlap = settings->overlap,
                                  .fork_generation = rtc_fork_generation};
    RTC_TRY(gpu->attach(ordinal, device));
    device->target.from_device = true;
    RTC_TRY(read_property(device, gpu->constant.units, &device->units));
    RTC_TRY(read_property(device, gpu->constant.threads_per_unit, &device->threads_per_unit));
    RTC_TRY(read_property(device, gpu->constant.wave_size, &device->wave_size));
    return rtc_gpu_check(
        gpu, gpu->call.device_name(device->name, (int)sizeof device->name - 1, device->ordinal),
        "read the device's name");
}
