/* One stand-in for HIP, hipRTC, comgr, CUDA, NVRTC and cuBLAS, which tests copy under those
 * libraries' names. It needs no vendor header, runs nothing, and says on standard error what it is
 * asked. A "code object" is the option that named its target.
 *
 * Variables: HIP_ERROR and CUDA_ERROR (on starting), CUDA_SM, CUDA_CURRENT (the thread has a
 * context), CAPTURING, NVRTC_MAJOR, NVRTC_KNOWS (numbers) and NVRTC_ERROR. */
#include "backend/gpu/vendor_abi.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#pragma GCC diagnostic ignored "-Wmissing-prototypes"
#pragma GCC diagnostic ignored "-Wunused-parameter"

#define SAY(...) ((void)fprintf(stderr, __VA_ARGS__), 0)
#define CODE_BYTES 64

static char code[CODE_BYTES], context;
static int built_for;

static int number(const char *variable, int fallback)
{
    const char *text = getenv(variable);
    return text ? (int)strtol(text, NULL, 10) : fallback;
}

__attribute__((constructor)) static void say_which_copy(void)
{
    Dl_info self;
    if (dladdr(code, &self))
        (void)SAY("loaded %s\n", self.dli_fname);
}

/* What real runtimes and compilers do all the time, and what traps if the caller has asked. */
static void calculate(void)
{
    static volatile double zero, quotient;
    quotient = 1 / zero;
    (void)quotient;
}

int hipGetDeviceCount(int *count)
{
    calculate();
    *count = 1;
    return number("HIP_ERROR", 0);
}

int hipGetDevice(int *device)
{
    *device = 0;
    return 0;
}

int hipGetDeviceProperties(char *properties, int device)
{
    memcpy(properties + RTC_HIP_ARCH_NAME_OFFSET, "gfx1030", sizeof "gfx1030");
    return 0;
}

const char *hipGetErrorString(int error)
{
    return "as told";
}

int amd_comgr_get_isa_count(size_t *count)
{
    *count = 1;
    return 0;
}

int amd_comgr_get_isa_name(size_t index, const char **name)
{
    *name = "amdgcn-amd-amdhsa--gfx1030";
    return 0;
}

int cuInit(unsigned flags)
{
    calculate();
    return number("CUDA_ERROR", 0);
}

int cuDeviceGetCount(int *count)
{
    *count = 1;
    return 0;
}

int cuDriverGetVersion(int *version)
{
    *version = 13000;
    return 0;
}

int cuCtxGetCurrent(void **current)
{
    *current = getenv("CUDA_CURRENT") ? &context : NULL;
    return 0;
}

int cuDeviceGetAttribute(int *value, int attribute, int device)
{
    const int sm = number("CUDA_SM", 90);
    *value = attribute == RTC_CUDA_ATTRIBUTE_MAJOR   ? sm / 10
             : attribute == RTC_CUDA_ATTRIBUTE_MINOR ? sm % 10
                                                     : 32;
    return 0;
}

int cuModuleLoadData(void **module, const char *image)
{
    if (image[0] != '-') /* the real NVRTC's */
        return 0;
    built_for = (int)strtol(strrchr(image, '_') + 1, NULL, 10);
    return SAY("module %s\n", strchr(image, '=') + 1);
}

/* A function is the number of the architecture that it was built for, as an aligned address. */
int cuModuleGetFunction(void **function, void *module, const char *name)
{
    *function = (void *)((uintptr_t)built_for * 16);
    return 0;
}

int cuFuncGetAttribute(int *value, int attribute, void *function)
{
    *value = (int)((uintptr_t)function / 16);
    return attribute != RTC_CUDA_FUNCTION_PTX_VERSION;
}

int cuStreamIsCapturing(void *stream, int *status)
{
    *status = getenv("CAPTURING") != NULL;
    return 0;
}

int cuLaunchKernel(void *function)
{
    calculate();
    return (uintptr_t)function % 16 != 0 || SAY("launch in order\n");
}

int cuLaunchKernelEx(const struct rtc_cuda_launch_config *config, void *function)
{
    calculate();
    return (uintptr_t)function % 16 != 0 || SAY("launch overlapping\n");
}

int nvrtcVersion(int *major, int *minor)
{
    *major = number("NVRTC_MAJOR", 12);
    return 0;
}

static int list_known(int *known)
{
    int count = 0;
    char *rest = getenv("NVRTC_KNOWS");
    for (rest = rest ? rest : "80 90"; *rest; count++)
        known[count] = (int)strtol(rest, &rest, 10);
    return count;
}

int nvrtcGetNumSupportedArchs(int *count)
{
    int known[32];
    *count = list_known(known);
    return 0;
}

int nvrtcGetSupportedArchs(int *known)
{
    return list_known(known) == 0;
}

int nvrtcCompileProgram(void *program, int count, const char *const *options)
{
    calculate();
    (void)snprintf(code, sizeof code, "%s", options[count - 1]);
    return SAY("compiling\n") + number("NVRTC_ERROR", 0);
}

int nvrtcGetCUBINSize(void *program, size_t *bytes)
{
    *bytes = sizeof code;
    return 0;
}

int nvrtcGetCUBIN(void *program, char *bytes)
{
    memcpy(bytes, code, sizeof code);
    return 0;
}

__typeof__(nvrtcGetCUBINSize) nvrtcGetPTXSize __attribute__((alias("nvrtcGetCUBINSize")));
__typeof__(nvrtcGetCUBIN) nvrtcGetPTX __attribute__((alias("nvrtcGetCUBIN")));
__typeof__(hipGetErrorString) nvrtcGetErrorString __attribute__((alias("hipGetErrorString")));

int cublasCreate_v2(void **handle)
{
    *handle = &context;
    return 0;
}

int cublasGetStream_v2(void *handle, void **stream)
{
    *stream = &context;
    return 0;
}

int cublasGetPointerMode_v2(void *handle, int *mode)
{
    *mode = 0;
    return 0;
}

int cublasSrot_v2(void)
{
    return SAY("launch by cuBLAS\n");
}
