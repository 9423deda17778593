/* vendor_abi.h's stand-in types as HIP's own, from ROCm 5 on. */
#ifndef RTC_TESTS_ABI_HIP_TYPES_H
#define RTC_TESTS_ABI_HIP_TYPES_H

#include "compare.h"

#include <hip/hip_runtime_api.h>

#ifdef hipGetDeviceProperties /* renamed; the plain symbol is what these headers call R0000 */
#include <hip/hip_deprecated.h>
#undef hipGetDeviceProperties
__typeof__(hipGetDevicePropertiesR0000) hipGetDeviceProperties;
typedef hipDeviceProp_tR0000 hip_properties;
#else
typedef hipDeviceProp_t hip_properties;
#endif

typedef hipMemcpyKind hip_copy_kind;
typedef hipError_t gpu_result;
typedef hipDeviceAttribute_t gpu_attribute;
typedef hipStreamCaptureStatus gpu_capture_status;
typedef hipStreamCaptureMode gpu_capture_mode;
typedef hipPointer_attribute gpu_pointer_attribute;
typedef hipModule_t gpu_module;
typedef hipFunction_t gpu_function;
typedef hipStream_t gpu_stream;
typedef hipEvent_t gpu_event;
typedef hipDeviceptr_t gpu_address;
typedef EITHER_TYPE(HAS_PROTOTYPE(hipMemcpyHtoDAsync, hipError_t,
                                  (void *, void *, size_t, hipStream_t)),
                    void *, const void *) gpu_source;

#endif
