#include "compat/hipblas_enums.h"

#include "compat/status.h"

hipblasStatus_t rtc_hipblas_status(rocblas_status status)
{
    switch (status) {
    case rocblas_status_success:
    case rocblas_status_size_increased:
    case rocblas_status_size_unchanged:
        return HIPBLAS_STATUS_SUCCESS;
    case rocblas_status_invalid_handle:
        return HIPBLAS_STATUS_NOT_INITIALIZED;
    case rocblas_status_not_implemented:
        return HIPBLAS_STATUS_NOT_SUPPORTED;
    case rocblas_status_invalid_pointer:
    case rocblas_status_invalid_size:
    case rocblas_status_invalid_value:
        return HIPBLAS_STATUS_INVALID_VALUE;
    case rocblas_status_memory_error:
        return HIPBLAS_STATUS_ALLOC_FAILED;
    case rocblas_status_internal_error:
        return HIPBLAS_STATUS_INTERNAL_ERROR;
    default:
        return HIPBLAS_STATUS_UNKNOWN;
    }
}

rocblas_fill rtc_fill(hipblasFillMode_t fill)
{
    const bool known = fill >= HIPBLAS_FILL_MODE_UPPER && fill <= HIPBLAS_FILL_MODE_FULL;
    return (rocblas_fill)(known ? fill : RTC_NO_ENUMERATOR);
}

rocblas_datatype rtc_datatype(hipblasDatatype_t type)
{
    const bool known = (type >= HIPBLAS_R_16F && type <= HIPBLAS_C_64F) ||
                       (type >= HIPBLAS_R_8I && type <= HIPBLAS_C_16B) ||
                       type == HIPBLAS_DATATYPE_INVALID;
    return known ? (rocblas_datatype)type : rtc_datatype_v2((hipDataType)type);
}

rocblas_datatype rtc_datatype_v2(hipDataType type)
{
    static const rocblas_datatype types[] = {
        [HIP_R_16F] = rocblas_datatype_f16_r,   [HIP_C_16F] = rocblas_datatype_f16_c,
        [HIP_R_32F] = rocblas_datatype_f32_r,   [HIP_C_32F] = rocblas_datatype_f32_c,
        [HIP_R_64F] = rocblas_datatype_f64_r,   [HIP_C_64F] = rocblas_datatype_f64_c,
        [HIP_R_16BF] = rocblas_datatype_bf16_r, [HIP_C_16BF] = rocblas_datatype_bf16_c,
        [HIP_R_8I] = rocblas_datatype_i8_r,     [HIP_C_8I] = rocblas_datatype_i8_c,
        [HIP_R_8U] = rocblas_datatype_u8_r,     [HIP_C_8U] = rocblas_datatype_u8_c,
        [HIP_R_32I] = rocblas_datatype_i32_r,   [HIP_C_32I] = rocblas_datatype_i32_c,
        [HIP_R_32U] = rocblas_datatype_u32_r,   [HIP_C_32U] = rocblas_datatype_u32_c,
    };
    return (size_t)type < sizeof types / sizeof *types ? types[type] : RTC_NO_ENUMERATOR;
}

const char *hipblasStatusToString(hipblasStatus_t status)
{
    switch (status) {
        RTC_NAME_CASE(HIPBLAS_STATUS_SUCCESS);
        RTC_NAME_CASE(HIPBLAS_STATUS_NOT_INITIALIZED);
        RTC_NAME_CASE(HIPBLAS_STATUS_ALLOC_FAILED);
        RTC_NAME_CASE(HIPBLAS_STATUS_INVALID_VALUE);
        RTC_NAME_CASE(HIPBLAS_STATUS_MAPPING_ERROR);
        RTC_NAME_CASE(HIPBLAS_STATUS_EXECUTION_FAILED);
        RTC_NAME_CASE(HIPBLAS_STATUS_INTERNAL_ERROR);
        RTC_NAME_CASE(HIPBLAS_STATUS_NOT_SUPPORTED);
        RTC_NAME_CASE(HIPBLAS_STATUS_ARCH_MISMATCH);
        RTC_NAME_CASE(HIPBLAS_STATUS_HANDLE_IS_NULLPTR);
        RTC_NAME_CASE(HIPBLAS_STATUS_INVALID_ENUM);
        RTC_NAME_CASE(HIPBLAS_STATUS_UNKNOWN);
    }
    return "<undefined hipblasStatus_t value>";
}
