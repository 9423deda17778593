/* What CUDA's driver does differently from the HIP runtime. */
#include "backend/gpu/gpu.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* From these on, a kernel can be set up while the one before it in the stream is finishing, and a
 * graph can capture such a launch. */
#define OVERLAP_MAJOR 9
#define OVERLAP_DRIVER 12030

#define VARIABLE "RTCBLAS_CUDA_LIBRARY"

typedef int cuda_function_attribute;
typedef uint64_t cuda_id;
typedef void *cuda_context, *cuda_graph, *cuda_node, *cuda_user_object;
typedef struct rtc_cuda_copy_2d cuda_copy_2d;
typedef struct rtc_cuda_launch_config cuda_launch_config;

static struct cuda_calls {
    RTC_CUDA_CALLS(RTC_VENDOR_FIELD)
} cuda;

static struct rtc_gpu gpu;

/* Kernels for sm_90 and later begin by waiting for their predecessor's results
 * (kernels_src/prelude.h). A cache may also hold PTX for an older GPU, which the driver finishes
 * for this one and which does not wait. The lowest bit of the function's address tells them apart.
 */
#define WAITS ((uintptr_t)1)

static gpu_result find(gpu_function *function, gpu_module module, const char *name)
{
    int built_for = 0;
    gpu_result result = gpu.call.module_function(function, module, name);
    if (!result)
        result = cuda.cuFuncGetAttribute(&built_for, RTC_CUDA_FUNCTION_PTX_VERSION, *function);
    if (!result && built_for >= 10 * OVERLAP_MAJOR)
        *function = (gpu_function)((uintptr_t)*function | WAITS);
    return result;
}

/* A captured overlap becomes a special edge, on which the graph's plain queries fail. */
static bool may_overlap(const struct rtc_device *device, gpu_stream stream)
{
    gpu_capture_status status = gpu.constant.not_capturing;
    if (device->overlap != RTC_OVERLAP_UNCAPTURED)
        return device->overlap == RTC_OVERLAP_ALL;
    return !stream ||
           (gpu.call.is_capturing(stream, &status) == 0 && status == gpu.constant.not_capturing);
}

/* Overlapping hides most of the gap between back-to-back kernels. */
static gpu_result launch(const struct rtc_device *device, const struct rtc_launch *job,
                         void **extra)
{
    gpu_function function = (gpu_function)((uintptr_t)job->function & ~WAITS);
    if (function == job->function || !may_overlap(device, job->stream))
        return rtc_gpu_launch(&gpu, function, job, extra);
    static struct rtc_cuda_launch_attribute overlap = {RTC_CUDA_PROGRAMMATIC_SERIALIZATION, {1}};
    const cuda_launch_config config = {{job->grid_x, job->grid_y, 1},
                                       {job->threads, 1, 1},
                                       job->shared_bytes,
                                       job->stream,
                                       &overlap,
                                       1};
    return cuda.cuLaunchKernelEx(&config, function, NULL, extra);
}

static gpu_result start(void)
{
    return gpu.call.init(0);
}

static const char *describe(gpu_result result)
{
    const char *text = NULL;
    return cuda.cuGetErrorString(result, &text) == 0 && text ? text : "unknown error";
}

/* The application's current context if it is on the device wanted, else the primary one. That one
 * is never released, since the modules loaded into it outlive their handles. */
static gpu_result choose_context(int ordinal, struct rtc_device *device)
{
    gpu_result result = cuda.cuCtxGetCurrent(&device->context);
    if (!result && device->context && cuda.cuCtxGetDevice(&device->ordinal) == 0 &&
        (ordinal == RTC_CURRENT_DEVICE || ordinal == device->ordinal)) {
        unsigned long long id = 0;
        if (cuda.cuCtxGetId(device->context, &id) == 0) /* fails after a device reset */
            return 0;
        ordinal = device->ordinal;
    }
    if (!result)
        result = cuda.cuDeviceGet(&device->ordinal, ordinal == RTC_CURRENT_DEVICE ? 0 : ordinal);
    device->is_default_context = device->ordinal == 0;
    return result ? result : cuda.cuDevicePrimaryCtxRetain(&device->context, device->ordinal);
}

static rtcblas_status attach(int ordinal, struct rtc_device *device)
{
    unsigned long long id = 0; /* unlike the context's address, never used again */
    int major = 0, minor = 0, driver = 0;
    gpu_result result = choose_context(ordinal, device);
    if (!result)
        result = cuda.cuCtxGetId(device->context, &id);
    if (!result)
        result = gpu.call.attribute(&major, RTC_CUDA_ATTRIBUTE_MAJOR, device->ordinal);
    if (!result)
        result = gpu.call.attribute(&minor, RTC_CUDA_ATTRIBUTE_MINOR, device->ordinal);
    RTC_TRY(rtc_gpu_check(&gpu, result, "get a context on the device"));
    if (major < OVERLAP_MAJOR || cuda.cuDriverGetVersion(&driver) != 0 || driver < OVERLAP_DRIVER)
        device->overlap = RTC_OVERLAP_NONE;
    device->identity = id;
    device->target.backend = &rtc_cuda_backend;
    (void)snprintf(device->target.processor, sizeof device->target.processor, "sm_%d%d", major,
                   minor);
    return rtcblas_status_success;
}

/* A reset keeps the context's address and changes its id. */
static bool is_current(const struct rtc_device *device)
{
    cuda_context current = NULL;
    unsigned long long id = 0;
    if (cuda.cuCtxGetCurrent(&current) != 0 ||
        (current ? current != device->context : !device->is_default_context))
        return false;
    return cuda.cuCtxGetId(device->context, &id) == 0 && id == device->identity;
}

static gpu_result enter(const struct rtc_device *device, struct rtc_gpu_visit *visit)
{
    cuda_context current = NULL;
    gpu_result result = cuda.cuCtxGetCurrent(&current);
    if (result || current == device->context)
        return result;
    /* CUDA's runtime would make this context current anyway, so it can stay. */
    if (!current && device->is_default_context)
        return cuda.cuCtxSetCurrent(device->context);
    result = cuda.cuCtxPushCurrent_v2(device->context);
    visit->switched = !result;
    return result;
}

static void leave(struct rtc_gpu_visit visit)
{
    cuda_context popped = NULL;
    (void)visit;
    (void)cuda.cuCtxPopCurrent_v2(&popped);
}

static struct rtc_cuda_copy_end copy_end(const void *memory, size_t pitch, bool on_device)
{
    return (struct rtc_cuda_copy_end){.memory_type =
                                          on_device ? RTC_CUDA_MEMORY_DEVICE : RTC_CUDA_MEMORY_HOST,
                                      .host = memory,
                                      .device = memory,
                                      .pitch = pitch};
}

static gpu_result copy_2d(const struct rtc_copy_2d *copy, gpu_stream stream)
{
    const bool uploads = copy->direction == RTC_TO_DEVICE;
    const cuda_copy_2d request = {copy_end(copy->from, copy->from_pitch, !uploads),
                                  copy_end(copy->to, copy->to_pitch, uploads), copy->width,
                                  copy->count};
    return cuda.cuMemcpy2DAsync_v2(&request, stream);
}

/* A destroyed stream's work runs on, and its address may be reused: only the id is unique. */
static gpu_result stream_id(gpu_stream stream, unsigned long long *id)
{
    return cuda.cuStreamGetId(stream, id);
}

static gpu_result capture_id(gpu_stream stream, uint64_t *id)
{
    gpu_capture_status status = gpu.constant.not_capturing;
    const gpu_result result = cuda.cuStreamGetCaptureInfo_v2(stream, &status, id, NULL, NULL, NULL);
    if (status != gpu.constant.capturing)
        *id = 0;
    return result;
}

/* This takes any allocation, not only a pool's, where the device has pools at all. */
static gpu_result release_in_order(void *memory, gpu_stream stream)
{
    return cuda.cuMemFreeAsync(memory, stream);
}

/* If the graph refuses the object, it is not released, since that would call `let_go`. */
static gpu_result tie_to_graph(gpu_stream stream, void (*let_go)(void *), void *held)
{
    gpu_capture_status status = gpu.constant.not_capturing;
    cuda_graph graph = NULL;
    cuda_user_object object = NULL;
    gpu_result result = cuda.cuStreamGetCaptureInfo_v2(stream, &status, NULL, &graph, NULL, NULL);
    if (!result)
        result = cuda.cuUserObjectCreate(&object, held, let_go, 1, RTC_CUDA_NO_DESTRUCTOR_SYNC);
    return result ? result
                  : cuda.cuGraphRetainUserObject(graph, object, 1, RTC_CUDA_USER_OBJECT_MOVE);
}

#define CUDA_CONSTANT(name, hip, hip_value, cuda, cuda_value) .name = (cuda_value),

static struct rtc_gpu gpu = {
    .backend = &rtc_cuda_backend,
    .constant = {RTC_GPU_CONSTANTS(CUDA_CONSTANT)},
    .describe = describe,
    .start = start,
    .attach = attach,
    .is_current = is_current,
    .enter = enter,
    .leave = leave,
    .find = find,
    .launch = launch,
    .copy_2d = copy_2d,
    .stream_id = stream_id,
    .capture_id = capture_id,
    .release_in_order = release_in_order,
    .tie_to_graph = tie_to_graph,
};

static rtcblas_status load_driver(void)
{
#define SHARED_SYMBOL(field, hip, cuda, parameters) {#cuda, offsetof(struct rtc_gpu_calls, field)},
#define OWN_SYMBOL(name, result, parameters) {#name, offsetof(struct cuda_calls, name)},
    static const struct rtc_symbol shared[] = {RTC_GPU_CALLS(SHARED_SYMBOL)};
    static const struct rtc_symbol own[] = {RTC_CUDA_CALLS(OWN_SYMBOL)};

    char *chosen = NULL;
    const char *path = rtc_library_chosen(VARIABLE, &chosen) ? chosen : "libcuda.so.1";
    if (!path)
        return rtc_fail(rtcblas_status_no_device, "the driver is not to be loaded");
    void *library = rtc_library_open(path, shared, RTC_COUNT(shared), &gpu.call);
    free(chosen);
    return rtc_library_bind(library, own, RTC_COUNT(own), &cuda) ? rtcblas_status_success
                                                                 : rtcblas_status_no_device;
}

static struct rtc_once loaded;

/* Under WSL, NVIDIA's Windows driver supplies the library. */
static bool has_driver(void)
{
    static const struct rtc_library driver = {"libcuda", {".1"}, NULL, "/usr/lib/wsl"};
    char *path = NULL;
    if (access("/dev/nvidiactl", F_OK) == 0)
        return true;
    if (access(RTC_WSL_DRIVER, F_OK) == 0 && !rtc_library_chosen(VARIABLE, &path))
        path = rtc_library_search(&driver);
    const bool installed = path != NULL;
    free(path);
    return installed;
}

/* CUDA's runtime loads the driver only at its first call. */
static enum rtc_use use(void)
{
    cuda_context current = NULL;
    if (!rtc_library_is_loaded(VARIABLE, "libcuda"))
        return rtc_library_is_loaded(VARIABLE, "libcudart") ? RTC_USE_LOADED : RTC_USE_NONE;
    const bool may_ask = !gpu.started_in || gpu.started_in == rtc_fork_generation;
    return may_ask && !rtc_once(&loaded, load_driver) && !cuda.cuCtxGetCurrent(&current) && current
               ? RTC_USE_CURRENT
               : RTC_USE_LOADED;
}

static rtcblas_status open_device(const struct rtc_settings *settings, int ordinal,
                                  struct rtc_device *device, bool *absent)
{
    if (rtc_library_blame(VARIABLE, rtc_once(&loaded, load_driver)) != rtcblas_status_success) {
        *absent = !has_driver() && !rtc_library_is_named(VARIABLE);
        return rtc_fail(rtcblas_status_no_device, "cuda: %s", rtcblas_last_error());
    }
    return rtc_gpu_open(&gpu, settings, ordinal, device, absent);
}

const struct rtc_backend rtc_cuda_backend = {rtcblas_backend_cuda, "cuda",     &rtc_cuda_compiler,
                                             open_device,          has_driver, use};
