/* hipRTC, and the comgr library behind it, which knows the valid targets. */
#include "backend/gpu/gpu.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VARIABLE "RTCBLAS_HIPRTC_LIBRARY"
#define ISA_PREFIX "amdgcn-amd-amdhsa--"

typedef int comgr_result;
typedef struct {
    uint64_t handle;
} comgr_node;

static struct comgr_calls {
    RTC_COMGR_CALLS(RTC_VENDOR_FIELD)
} comgr;

static struct rtc_compiler_calls hiprtc;
static char *hiprtc_path, *comgr_path;
static char installed[RTC_IDENTITY_BYTES];

/* hipRTC compiles one program at a time anyway, and its older versions do not guard all of that. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Two copies of comgr in a process abort it, so the compiler that goes with the runtime comes
 * first. Early ROCm 5 has hipRTC inside the runtime. */
static char *find_hiprtc(void)
{
    static const struct rtc_library separate = {
        "libhiprtc", {".7", ".6", ".5", ""}, "ROCM_PATH", "/opt/rocm"};
    static const struct rtc_library combined = {"libamdhip64", {".5"}, "ROCM_PATH", "/opt/rocm"};
    char *path = NULL;
    if (rtc_library_chosen(VARIABLE, &path))
        return path;

    char *runtime = rtc_hip_find_runtime();
    path = rtc_library_loaded(&separate);
    if (!path)
        path = rtc_library_beside(&separate, runtime);
    if (!path)
        path = rtc_library_beside(&combined, runtime);
    if (!path)
        path = rtc_library_search(&separate);
    if (!path && !runtime)
        path = rtc_library_search(&combined);
    free(runtime);
    return path;
}

static rtcblas_status find_compiler(void)
{
    static const struct rtc_library library = {
        "libamd_comgr", {".3", ".2", ""}, "ROCM_PATH", "/opt/rocm"};
    hiprtc_path = find_hiprtc();
    if (!hiprtc_path)
        return rtc_fail(rtcblas_status_no_compiler,
                        "hipRTC was not found; install ROCm, or set ROCM_PATH");
    comgr_path = rtc_library_loaded(&library);
    if (!comgr_path)
        comgr_path = rtc_library_beside(&library, hiprtc_path);
    if (!comgr_path)
        comgr_path = rtc_library_search(&library);
    if (!comgr_path)
        return rtc_fail(rtcblas_status_no_compiler, "%s needs libamd_comgr, which was not found",
                        hiprtc_path);
    /* hiprtcVersion gives 9.0 for every release, so the files themselves are the identity. */
    return rtc_identify_files((const char *[]){hiprtc_path, comgr_path}, 2, installed);
}

static struct rtc_once found;

static rtcblas_status identify(const struct rtc_settings *settings,
                               char identity[RTC_IDENTITY_BYTES])
{
    (void)settings;
    RTC_TRY(rtc_library_blame(VARIABLE, rtc_once(&found, find_compiler)));
    memcpy(identity, installed, sizeof installed);
    return rtcblas_status_success;
}

static rtcblas_status bind_libraries(void)
{
#define SHARED_SYMBOL(field, hip, cuda, result, parameters) \
    {#hip, offsetof(struct rtc_compiler_calls, field)},
#define COMGR_SYMBOL(name, result, parameters) {#name, offsetof(struct comgr_calls, name)},
    static const struct rtc_symbol shared[] = {RTC_COMPILER_CALLS(SHARED_SYMBOL)};
    static const struct rtc_symbol own[] = {RTC_COMGR_CALLS(COMGR_SYMBOL)};
    RTC_TRY(rtc_once(&found, find_compiler));
    /* comgr first: hipRTC asks for it by name, and so gets the copy that was identified. */
    RTC_TRY(rtc_library_bind(comgr_path, own, RTC_COUNT(own), &comgr, rtcblas_status_no_compiler));
    return rtc_library_bind(hiprtc_path, shared, RTC_COUNT(shared), &hiprtc,
                            rtcblas_status_no_compiler);
}

static rtcblas_status list_targets(struct rtc_buffer *names)
{
    static struct rtc_once bound;
    RTC_TRY(rtc_library_blame(VARIABLE, rtc_once(&bound, bind_libraries)));
    size_t count = 0;
    (void)comgr.amd_comgr_get_isa_count(&count);
    for (size_t i = 0; i < count; i++) {
        const char *isa = NULL;
        /* comgr also lists families such as gfx9-generic, on which hipRTC 6.3 aborts. */
        if (comgr.amd_comgr_get_isa_name(i, &isa) == 0 &&
            strncmp(isa, ISA_PREFIX, strlen(ISA_PREFIX)) == 0 && !strstr(isa, "generic"))
            rtc_buffer_printf(names, "%s%s", names->size ? " " : "", isa + strlen(ISA_PREFIX));
    }
    return names->failed ? rtc_out_of_memory() : rtcblas_status_success;
}

static bool has_feature(const char *processor, const char *feature)
{
    char isa[RTC_NAME_BYTES];
    comgr_node nodes[3];
    size_t count = 0;
    (void)snprintf(isa, sizeof isa, ISA_PREFIX "%s", processor);
    pthread_mutex_lock(&lock);
    count += comgr.amd_comgr_get_isa_metadata(isa, &nodes[0]) == 0;
    count += count == 1 && comgr.amd_comgr_metadata_lookup(nodes[0], "Features", &nodes[1]) == 0;
    count += count == 2 && comgr.amd_comgr_metadata_lookup(nodes[1], feature, &nodes[2]) == 0;
    for (size_t i = count; i-- > 0;)
        (void)comgr.amd_comgr_destroy_metadata(nodes[i]);
    pthread_mutex_unlock(&lock);
    return count == RTC_COUNT(nodes);
}

static rtcblas_status check_feature(const struct rtc_target *target, enum rtc_feature setting,
                                    const char *feature)
{
    if (setting == RTC_FEATURE_ANY || has_feature(target->processor, feature))
        return rtcblas_status_success;
    return rtc_fail(rtcblas_status_unknown_target,
                    "the target \"%s\" is not valid: %s has no %s feature, so use plain %s",
                    rtc_target_name(target).text, target->processor, feature, target->processor);
}

/* hipRTC crashes the process on a processor or a feature that it does not know. */
static rtcblas_status check_target(const struct rtc_target *target)
{
    const rtcblas_status status = rtc_target_check_listed(target);
    if (status == rtcblas_status_unknown_target && target->from_device)
        rtc_set_error("this GPU (%s) is too new for the installed ROCm (%s): install a newer ROCm, "
                      "and set ROCM_PATH if it is not in /opt/rocm; %s",
                      target->processor, hiprtc_path, rtcblas_last_error());
    RTC_TRY(status);
    RTC_TRY(check_feature(target, target->sramecc, "sramecc"));
    return check_feature(target, target->xnack, "xnack");
}

static size_t options(const struct rtc_target *target, const char *list[RTC_MOST_OPTIONS])
{
    static const char *const fixed[] = {"-O3", "-std=c++17", "-ffp-contract=off",
                                        "-fno-strict-aliasing"};
    (void)target;
    memcpy(list, fixed, sizeof fixed);
    return RTC_COUNT(fixed);
}

static rtcblas_status compile(const struct rtc_compile_job *job, struct rtc_buffer *code)
{
    char target_option[2 * RTC_NAME_BYTES];
    RTC_TRY(check_target(job->target));
    (void)snprintf(target_option, sizeof target_option, "--offload-arch=%s",
                   rtc_target_name(job->target).text);
    pthread_mutex_lock(&lock);
    const rtcblas_status status = rtc_gpu_compile(&hiprtc, job, target_option, code);
    pthread_mutex_unlock(&lock);
    return status;
}

const struct rtc_compiler rtc_hip_compiler = {
    .extension = "hsaco",
    .macro = "RTC_BACKEND_HIP",
    .environment =
        (const char *const[]){"HIPRTC_COMPILE_OPTIONS_APPEND", "HIPRTC_LINK_OPTIONS_APPEND",
                              "AMD_COMGR_DRIVER_OPTIONS_APPEND", NULL},
    .options = options,
    .identify = identify,
    .list_targets = list_targets,
    .check_target = check_target,
    .compile = compile,
};
