/* NVRTC. */
#include "backend/gpu/gpu.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VARIABLE "RTCBLAS_NVRTC_LIBRARY"

static struct nvrtc_calls {
    RTC_NVRTC_CALLS(RTC_VENDOR_FIELD)
} own_calls;

static struct rtc_compiler_calls nvrtc;
static char *nvrtc_path;
static char installed[RTC_IDENTITY_BYTES];
static int known[128], known_count; /* 10 * major + minor, ascending */
static struct rtc_once found, bound;

static rtcblas_status find_compiler(void)
{
    static const struct rtc_library library = {
        "libnvrtc", {".13", ".12", ""}, "CUDA_HOME", "/usr/local/cuda"};
    if (!rtc_library_chosen(VARIABLE, &nvrtc_path))
        nvrtc_path = rtc_library_search(&library);
    if (!nvrtc_path)
        return rtc_fail(rtcblas_status_no_compiler,
                        "NVRTC was not found; install CUDA 12 or 13, or set CUDA_HOME");
    return rtc_identify_files((const char *[]){nvrtc_path}, 1, installed);
}

static rtcblas_status identify(const struct rtc_settings *settings,
                               char identity[RTC_IDENTITY_BYTES])
{
    (void)settings;
    RTC_TRY(rtc_library_blame(VARIABLE, rtc_once(&found, find_compiler)));
    memcpy(identity, installed, sizeof installed);
    return rtcblas_status_success;
}

/* NVRTC opens its builtins by name alone, which fails in a folder that the loader does not search.
 */
static void preload_builtins(void)
{
    struct rtc_buffer pattern = {0};
    glob_t files = {0};
    rtc_buffer_printf(&pattern, "%.*slibnvrtc-builtins.so.*",
                      (int)(basename(nvrtc_path) - nvrtc_path), nvrtc_path);
    if (glob(rtc_buffer_text(&pattern), 0, NULL, &files) == 0)
        for (size_t i = 0; i < files.gl_pathc; i++)
            (void)rtc_library_bind(files.gl_pathv[i], NULL, 0, NULL, rtcblas_status_no_compiler);
    globfree(&files);
    rtc_buffer_free(&pattern);
}

static rtcblas_status bind_library(void)
{
#define SHARED_SYMBOL(field, hip, cuda, result, parameters) \
    {#cuda, offsetof(struct rtc_compiler_calls, field)},
#define OWN_SYMBOL(name, result, parameters) {#name, offsetof(struct nvrtc_calls, name)},
    static const struct rtc_symbol shared[] = {RTC_COMPILER_CALLS(SHARED_SYMBOL)};
    static const struct rtc_symbol own[] = {RTC_NVRTC_CALLS(OWN_SYMBOL)};
    const rtcblas_status failure = rtcblas_status_no_compiler;
    RTC_TRY(rtc_once(&found, find_compiler));
    RTC_TRY(rtc_library_bind(nvrtc_path, shared, RTC_COUNT(shared), &nvrtc, failure));
    RTC_TRY(rtc_library_bind(nvrtc_path, own, RTC_COUNT(own), &own_calls, failure));
    preload_builtins();
    if (own_calls.nvrtcGetNumSupportedArchs(&known_count) != 0 ||
        known_count > (int)RTC_COUNT(known) || own_calls.nvrtcGetSupportedArchs(known) != 0)
        return rtc_fail(failure, "%s does not list its targets", nvrtc_path);
    return rtcblas_status_success;
}

static rtcblas_status require_library(void)
{
    return rtc_library_blame(VARIABLE, rtc_once(&bound, bind_library));
}

static rtcblas_status list_targets(struct rtc_buffer *names)
{
    RTC_TRY(require_library());
    for (int i = 0; i < known_count; i++)
        rtc_buffer_printf(names, "%ssm_%d", names->size ? " " : "", known[i]);
    return names->failed ? rtc_out_of_memory() : rtcblas_status_success;
}

static long capability(const struct rtc_target *target)
{
    return strtol(target->processor + strlen("sm_"), NULL, 10);
}

/* The newest architecture that NVRTC knows and the target can run, or 0. */
static int nearest_known(const struct rtc_target *target)
{
    int nearest = 0;
    for (int i = 0; i < known_count; i++)
        nearest = known[i] <= capability(target) && known[i] > nearest ? known[i] : nearest;
    return nearest;
}

/* A real GPU may be newer than NVRTC; a name that a person typed may not. */
static rtcblas_status check_target(const struct rtc_target *target)
{
    RTC_TRY(require_library());
    if (target->from_device && nearest_known(target))
        return rtcblas_status_success;
    return rtc_target_check_listed(target);
}

static size_t options(const struct rtc_target *target, const char *list[RTC_MOST_OPTIONS])
{
    static const char *const fixed[] = {"--std=c++17", "--fmad=false"};
    (void)target;
    memcpy(list, fixed, sizeof fixed);
    return RTC_COUNT(fixed);
}

/* Machine code, since a driver older than NVRTC refuses its PTX. It serves a whole generation; only
 * a generation that NVRTC has not heard of gets PTX, for its necessarily newer driver to finish. */
static rtcblas_status compile(const struct rtc_compile_job *job, struct rtc_buffer *code)
{
    RTC_TRY(check_target(job->target));
    const int nearest = nearest_known(job->target);
    const bool as_ptx = nearest / 10 != capability(job->target) / 10;
    struct rtc_compiler_calls calls = nvrtc;
    if (as_ptx) {
        calls.code_size = own_calls.nvrtcGetPTXSize;
        calls.code = own_calls.nvrtcGetPTX;
    }
    char target_option[RTC_NAME_BYTES];
    (void)snprintf(target_option, sizeof target_option, "--gpu-architecture=%s_%d",
                   as_ptx ? "compute" : "sm", nearest);
    return rtc_gpu_compile(&calls, job, target_option, code);
}

const struct rtc_compiler rtc_cuda_compiler = {
    .extension = "cubin",
    .macro = "RTC_BACKEND_CUDA",
    .environment = (const char *const[]){NULL},
    .options = options,
    .identify = identify,
    .list_targets = list_targets,
    .check_target = check_target,
    .compile = compile,
};
