#include "compare.h"

#include <cuda.h>

typedef CUresult gpu_result;
typedef CUdevice_attribute gpu_attribute;
typedef CUstreamCaptureStatus gpu_capture_status;
typedef CUstreamCaptureMode gpu_capture_mode;
typedef CUmodule gpu_module;
typedef CUfunction gpu_function;
typedef CUstream gpu_stream;
typedef CUevent gpu_event;
typedef CUdeviceptr gpu_address;
typedef const void *gpu_source;
typedef CUcontext cuda_context;

/* cuda.h maps a name to its newest version, and the library asks for the name as it is listed. */
#define TEXT(name) #name
#define SAME_SYMBOL(text, name) \
    _Static_assert(sizeof(text) == sizeof(TEXT(name)), "the version of " text);
#define OWN_CALL(name, result, parameters) \
    SAME_SYMBOL(#name, name) SAME_PROTOTYPE(name, result, parameters)
#define CALL(field, hip, cuda, parameters) \
    SAME_SYMBOL(#cuda, cuda) SAME_PROTOTYPE(cuda, gpu_result, parameters)
#define CONSTANT(name, hip, hip_value, cuda, cuda_value) SAME_VALUE(cuda, cuda_value)

SAME_GPU_TYPES
PASSED_AS(cuda_context, void *)
RTC_GPU_CALLS(CALL)
RTC_CUDA_CALLS(OWN_CALL)
RTC_GPU_CONSTANTS(CONSTANT)
SAME_VALUE(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, RTC_CUDA_ATTRIBUTE_MAJOR)
SAME_VALUE(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, RTC_CUDA_ATTRIBUTE_MINOR)
