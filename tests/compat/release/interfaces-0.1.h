/* Release 0.1's three interfaces without their routines, which test_headers.py spells out. Programs
 * were built against this, so it never changes. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define RTCBLAS_INC_ANY 0
#define RTCBLAS_WORKSPACE_PER_CALL 57344

/* clang-format off */
typedef struct rtcblas_handle_s *rtcblas_handle;
typedef enum rtcblas_status { rtcblas_status_success = 0, rtcblas_status_invalid_handle = 1,
    rtcblas_status_not_implemented = 2, rtcblas_status_invalid_pointer = 3,
    rtcblas_status_invalid_size = 4, rtcblas_status_memory_error = 5,
    rtcblas_status_internal_error = 6, rtcblas_status_invalid_value = 11,
    rtcblas_status_check_numerics_fail = 13, rtcblas_status_no_device = 100,
    rtcblas_status_no_compiler = 101, rtcblas_status_compile_failed = 102,
    rtcblas_status_unknown_target = 103, rtcblas_status_cache_miss = 104,
    rtcblas_status_device_error = 105, rtcblas_status_not_capturable = 106 } rtcblas_status;
typedef enum rtcblas_pointer_mode { rtcblas_pointer_mode_host = 0, rtcblas_pointer_mode_device = 1 }
    rtcblas_pointer_mode;
typedef enum rtcblas_fill { rtcblas_fill_upper = 121, rtcblas_fill_lower = 122,
    rtcblas_fill_full = 123 } rtcblas_fill;
typedef enum rtcblas_datatype { rtcblas_datatype_default = 0, rtcblas_datatype_f16_r = 150,
    rtcblas_datatype_f32_r = 151, rtcblas_datatype_f64_r = 152, rtcblas_datatype_f16_c = 153,
    rtcblas_datatype_f32_c = 154, rtcblas_datatype_f64_c = 155, rtcblas_datatype_bf16_r = 168,
    rtcblas_datatype_bf16_c = 169, rtcblas_datatype_invalid = 255 } rtcblas_datatype;
typedef struct rtcblas_float_complex { float x, y; } rtcblas_float_complex;
typedef struct rtcblas_double_complex { double x, y; } rtcblas_double_complex;
rtcblas_status rtcblas_cache_export(void **buffer, size_t *bytes);
rtcblas_status rtcblas_cache_import(const void *buffer, size_t bytes);
const char *rtcblas_version(void);
const char *rtcblas_status_to_string(rtcblas_status status);
const char *rtcblas_last_error(void);
typedef enum rtcblas_log_topic { rtcblas_log_calls = 1, rtcblas_log_cache = 2,
    rtcblas_log_numerics = 4 } rtcblas_log_topic;
typedef void (*rtcblas_log_callback)(void *user, rtcblas_log_topic topic, const char *line);
rtcblas_status rtcblas_set_log(rtcblas_handle handle, unsigned topics, rtcblas_log_callback
    callback, void *user);
typedef enum rtcblas_check_numerics_mode { rtcblas_check_numerics_mode_no_check = 0,
    rtcblas_check_numerics_mode_info = 1, rtcblas_check_numerics_mode_warn = 2,
    rtcblas_check_numerics_mode_fail = 4, rtcblas_check_numerics_mode_only_nan_inf = 8 }
    rtcblas_check_numerics_mode;
rtcblas_status rtcblas_set_check_numerics(rtcblas_handle handle, unsigned mode);
rtcblas_status rtcblas_get_check_numerics(rtcblas_handle handle, unsigned *mode);
typedef enum rtcblas_routine { rtcblas_routine_nrm2 = 0, rtcblas_routine_rot = 1,
    rtcblas_routine_rotg = 2, rtcblas_routine_rotm = 3, rtcblas_routine_rotmg = 4,
    rtcblas_routine_her2 = 5, rtcblas_routine_syr2 = 6 } rtcblas_routine;
typedef struct rtcblas_kernel_desc { rtcblas_routine routine; rtcblas_datatype type;
    rtcblas_datatype scalar_type; int64_t incx, incy; } rtcblas_kernel_desc;
typedef const struct rtcblas_kernel_s *rtcblas_kernel;
rtcblas_status rtcblas_kernel_list(size_t index, rtcblas_kernel_desc *desc);
rtcblas_status rtcblas_kernel_get(rtcblas_handle handle, const rtcblas_kernel_desc *desc,
    rtcblas_kernel *kernel);
const char *rtcblas_kernel_name(rtcblas_kernel kernel);
typedef struct rtcblas_operand { const void *data; int64_t inc; int64_t stride; } rtcblas_operand;
typedef struct rtcblas_arguments { int64_t n; int64_t batch_count; rtcblas_fill uplo; int
    pointer_arrays; rtcblas_operand operands[5]; } rtcblas_arguments;
rtcblas_status rtcblas_kernel_launch(rtcblas_handle handle, rtcblas_kernel kernel, const
    rtcblas_arguments *arguments);
rtcblas_status rtcblas_unload_kernels(rtcblas_handle handle);
typedef struct rtcblas_counters { uint64_t memory_hits; uint64_t disk_hits; uint64_t compiles;
    uint64_t rejected; uint64_t reserved[4]; } rtcblas_counters;
rtcblas_status rtcblas_get_counters(rtcblas_handle handle, rtcblas_counters *counters);
typedef enum rtcblas_backend { rtcblas_backend_default = 0, rtcblas_backend_auto = 1,
    rtcblas_backend_gpu = 2, rtcblas_backend_hip = 3, rtcblas_backend_cuda = 4,
    rtcblas_backend_cpu = 5 } rtcblas_backend;
typedef struct rtcblas_options { rtcblas_backend backend; int select_device; int device; int
    cpu_wave; int reserved[8]; } rtcblas_options;
typedef struct rtcblas_device_info { rtcblas_backend backend; const char *backend_name; const char
    *name; const char *target; int device, compute_units, wave_size; int reserved[8]; }
    rtcblas_device_info;
rtcblas_status rtcblas_configure(const char *variable, const char *value);
rtcblas_status rtcblas_create(rtcblas_handle *handle);
rtcblas_status rtcblas_create_with(rtcblas_handle *handle, const rtcblas_options *options);
rtcblas_status rtcblas_destroy(rtcblas_handle handle);
rtcblas_status rtcblas_get_device_info(rtcblas_handle handle, rtcblas_device_info *info);
rtcblas_status rtcblas_set_stream(rtcblas_handle handle, void *stream);
rtcblas_status rtcblas_get_stream(rtcblas_handle handle, void **stream);
rtcblas_status rtcblas_synchronize(rtcblas_handle handle);
rtcblas_status rtcblas_set_pointer_mode(rtcblas_handle handle, rtcblas_pointer_mode mode);
rtcblas_status rtcblas_get_pointer_mode(rtcblas_handle handle, rtcblas_pointer_mode *mode);
rtcblas_status rtcblas_set_batch_scalar_stride(rtcblas_handle handle, int64_t stride);
rtcblas_status rtcblas_get_batch_scalar_stride(rtcblas_handle handle, int64_t *stride);
rtcblas_status rtcblas_set_workspace(rtcblas_handle handle, void *device, size_t bytes);
rtcblas_status rtcblas_malloc(rtcblas_handle handle, void **device, size_t bytes);
rtcblas_status rtcblas_free(rtcblas_handle handle, void *device);
rtcblas_status rtcblas_upload(rtcblas_handle handle, void *device, const void *host, size_t bytes);
rtcblas_status rtcblas_download(rtcblas_handle handle, void *host, const void *device, size_t
    bytes);
rtcblas_status rtcblas_upload_2d_async(rtcblas_handle handle, void *device, size_t device_pitch,
    const void *host, size_t host_pitch, size_t width, size_t count);
rtcblas_status rtcblas_download_2d_async(rtcblas_handle handle, void *host, size_t host_pitch, const
    void *device, size_t device_pitch, size_t width, size_t count);
typedef struct ihipStream_t *hipStream_t;
typedef struct rtcblas_rocblas_handle *rocblas_handle;
typedef int32_t rocblas_int;
typedef int64_t rocblas_stride;
typedef float rocblas_float;
typedef double rocblas_double;
typedef struct rocblas_half { uint16_t data; } rocblas_half;
typedef struct rocblas_bfloat16 { uint16_t data; } rocblas_bfloat16;
typedef rtcblas_float_complex rocblas_float_complex;
typedef rtcblas_double_complex rocblas_double_complex;
typedef enum rocblas_status_ { rocblas_status_success = 0, rocblas_status_invalid_handle = 1,
    rocblas_status_not_implemented = 2, rocblas_status_invalid_pointer = 3,
    rocblas_status_invalid_size = 4, rocblas_status_memory_error = 5,
    rocblas_status_internal_error = 6, rocblas_status_perf_degraded = 7,
    rocblas_status_size_query_mismatch = 8, rocblas_status_size_increased = 9,
    rocblas_status_size_unchanged = 10, rocblas_status_invalid_value = 11,
    rocblas_status_continue = 12, rocblas_status_check_numerics_fail = 13,
    rocblas_status_excluded_from_build = 14, rocblas_status_arch_mismatch = 15 } rocblas_status;
typedef enum rocblas_fill_ { rocblas_fill_upper = 121, rocblas_fill_lower = 122,
    rocblas_fill_full = 123 } rocblas_fill;
typedef enum rocblas_datatype_ { rocblas_datatype_f16_r = 150, rocblas_datatype_f32_r = 151,
    rocblas_datatype_f64_r = 152, rocblas_datatype_f16_c = 153, rocblas_datatype_f32_c = 154,
    rocblas_datatype_f64_c = 155, rocblas_datatype_i8_r = 160, rocblas_datatype_u8_r = 161,
    rocblas_datatype_i32_r = 162, rocblas_datatype_u32_r = 163, rocblas_datatype_i8_c = 164,
    rocblas_datatype_u8_c = 165, rocblas_datatype_i32_c = 166, rocblas_datatype_u32_c = 167,
    rocblas_datatype_bf16_r = 168, rocblas_datatype_bf16_c = 169, rocblas_datatype_invalid = 255 }
    rocblas_datatype;
typedef enum rocblas_pointer_mode_ { rocblas_pointer_mode_host = 0, rocblas_pointer_mode_device = 1
    } rocblas_pointer_mode;
typedef enum rocblas_atomics_mode_ { rocblas_atomics_not_allowed = 0, rocblas_atomics_allowed = 1 }
    rocblas_atomics_mode;
typedef enum rocblas_layer_mode_ { rocblas_layer_mode_none = 0, rocblas_layer_mode_log_trace = 1,
    rocblas_layer_mode_log_bench = 2, rocblas_layer_mode_log_profile = 4 } rocblas_layer_mode;
typedef enum rocblas_check_numerics_mode_ { rocblas_check_numerics_mode_no_check = 0,
    rocblas_check_numerics_mode_info = 1, rocblas_check_numerics_mode_warn = 2,
    rocblas_check_numerics_mode_fail = 4, rocblas_check_numerics_mode_only_nan_inf = 8 }
    rocblas_check_numerics_mode;
rocblas_status rocblas_create_handle(rocblas_handle *handle);
rocblas_status rocblas_destroy_handle(rocblas_handle handle);
rocblas_status rocblas_set_stream(rocblas_handle handle, hipStream_t stream);
rocblas_status rocblas_get_stream(rocblas_handle handle, hipStream_t *stream);
rocblas_status rocblas_set_pointer_mode(rocblas_handle handle, rocblas_pointer_mode pointer_mode);
rocblas_status rocblas_get_pointer_mode(rocblas_handle handle, rocblas_pointer_mode *pointer_mode);
rocblas_status rocblas_set_atomics_mode(rocblas_handle handle, rocblas_atomics_mode atomics_mode);
rocblas_status rocblas_get_atomics_mode(rocblas_handle handle, rocblas_atomics_mode *atomics_mode);
rocblas_status rocblas_start_device_memory_size_query(rocblas_handle handle);
rocblas_status rocblas_stop_device_memory_size_query(rocblas_handle handle, size_t *size);
bool rocblas_is_device_memory_size_query(rocblas_handle handle);
rocblas_status rocblas_set_workspace(rocblas_handle handle, void *addr, size_t size);
rocblas_status rocblas_set_device_memory_size(rocblas_handle handle, size_t size);
rocblas_status rocblas_get_device_memory_size(rocblas_handle handle, size_t *size);
bool rocblas_is_managing_device_memory(rocblas_handle handle);
const char *rocblas_status_to_string(rocblas_status status);
void rocblas_initialize(void);
rocblas_status rocblas_get_version_string(char *buf, size_t len);
rocblas_status rocblas_get_version_string_size(size_t *len);
typedef void *hipblasHandle_t;
typedef int64_t hipblasStride;
typedef uint16_t hipblasHalf;
typedef struct hipblasBfloat16 { uint16_t data; } hipblasBfloat16;
typedef rtcblas_float_complex hipblasComplex;
typedef rtcblas_double_complex hipblasDoubleComplex;
typedef hipblasComplex rtcblas_hipblas_c32;
typedef hipblasDoubleComplex rtcblas_hipblas_c64;
typedef enum { HIPBLAS_STATUS_SUCCESS = 0, HIPBLAS_STATUS_NOT_INITIALIZED = 1,
    HIPBLAS_STATUS_ALLOC_FAILED = 2, HIPBLAS_STATUS_INVALID_VALUE = 3,
    HIPBLAS_STATUS_MAPPING_ERROR = 4, HIPBLAS_STATUS_EXECUTION_FAILED = 5,
    HIPBLAS_STATUS_INTERNAL_ERROR = 6, HIPBLAS_STATUS_NOT_SUPPORTED = 7,
    HIPBLAS_STATUS_ARCH_MISMATCH = 8, HIPBLAS_STATUS_HANDLE_IS_NULLPTR = 9,
    HIPBLAS_STATUS_INVALID_ENUM = 10, HIPBLAS_STATUS_UNKNOWN = 11 } hipblasStatus_t;
typedef enum { HIPBLAS_FILL_MODE_UPPER = 121, HIPBLAS_FILL_MODE_LOWER = 122,
    HIPBLAS_FILL_MODE_FULL = 123 } hipblasFillMode_t;
typedef enum { HIPBLAS_POINTER_MODE_HOST = 0, HIPBLAS_POINTER_MODE_DEVICE = 1 }
    hipblasPointerMode_t;
typedef enum { HIPBLAS_ATOMICS_NOT_ALLOWED = 0, HIPBLAS_ATOMICS_ALLOWED = 1 } hipblasAtomicsMode_t;
typedef enum { HIPBLAS_R_16F = 150, HIPBLAS_R_32F = 151, HIPBLAS_R_64F = 152, HIPBLAS_C_16F = 153,
    HIPBLAS_C_32F = 154, HIPBLAS_C_64F = 155, HIPBLAS_R_8I = 160, HIPBLAS_R_8U = 161,
    HIPBLAS_R_32I = 162, HIPBLAS_R_32U = 163, HIPBLAS_C_8I = 164, HIPBLAS_C_8U = 165,
    HIPBLAS_C_32I = 166, HIPBLAS_C_32U = 167, HIPBLAS_R_16B = 168, HIPBLAS_C_16B = 169,
    HIPBLAS_DATATYPE_INVALID = 255 } hipblasDatatype_t;
hipblasStatus_t hipblasCreate(hipblasHandle_t *handle);
hipblasStatus_t hipblasDestroy(hipblasHandle_t handle);
hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream);
hipblasStatus_t hipblasGetStream(hipblasHandle_t handle, hipStream_t *stream);
hipblasStatus_t hipblasSetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t mode);
hipblasStatus_t hipblasGetPointerMode(hipblasHandle_t handle, hipblasPointerMode_t *mode);
hipblasStatus_t hipblasSetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t mode);
hipblasStatus_t hipblasGetAtomicsMode(hipblasHandle_t handle, hipblasAtomicsMode_t *mode);
hipblasStatus_t hipblasSetWorkspace(hipblasHandle_t handle, void *addr, size_t size);
const char *hipblasStatusToString(hipblasStatus_t status);
typedef struct hipFloatComplex { float x, y; } hipFloatComplex, hipComplex;
typedef struct hipDoubleComplex { double x, y; } hipDoubleComplex;
typedef enum hipDataType { HIP_R_32F = 0, HIP_R_64F = 1, HIP_R_16F = 2, HIP_R_8I = 3, HIP_C_32F = 4,
    HIP_C_64F = 5, HIP_C_16F = 6, HIP_C_8I = 7, HIP_R_8U = 8, HIP_C_8U = 9, HIP_R_32I = 10,
    HIP_C_32I = 11, HIP_R_32U = 12, HIP_C_32U = 13, HIP_R_16BF = 14, HIP_C_16BF = 15 } hipDataType;
/* clang-format on */
