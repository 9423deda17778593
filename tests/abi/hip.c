#include "hip_types.h"

#define CALL(field, hip, cuda, parameters) SAME_PROTOTYPE(hip, gpu_result, parameters)
#define CONSTANT(name, hip, hip_value, cuda, cuda_value) SAME_VALUE(hip, hip_value)

SAME_GPU_TYPES
RTC_GPU_CALLS(CALL)
RTC_HIP_CALLS(SAME_PROTOTYPE)
RTC_GPU_CONSTANTS(CONSTANT)
SAME_VALUE(sizeof(hip_properties), RTC_HIP_PROPERTIES_BYTES)
SAME_VALUE(_Alignof(hip_properties), _Alignof(void *))
SAME_VALUE(offsetof(hip_properties, gcnArchName), RTC_HIP_ARCH_NAME_OFFSET)
PASSED_AS(hip_copy_kind, int)
SAME_VALUE(hipMemcpyHostToDevice, RTC_HIP_COPY_TO_DEVICE)
SAME_VALUE(hipMemcpyDeviceToHost, RTC_HIP_COPY_TO_HOST)
