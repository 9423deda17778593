#include "compat/call.h"

#include <rocblas/rocblas-types.h>
#include <rtcblas-compat/hip_types.h>

void rtc_words_read(struct rtc_words *words, const char *letters, va_list arguments)
{
    *words = (struct rtc_words){.letters = letters};
    for (int64_t *word = words->at; *letters; letters++, word++) {
        if (*letters == 'k')
            words->conventions = rtcblas_convention_index32;
        if (*letters == 'p' || *letters == 'k')
            *word = (intptr_t)va_arg(arguments, void *);
        else
            *word = *letters == 'l' ? va_arg(arguments, int64_t) : va_arg(arguments, int);
    }
}

/* C does not promise this, but every 64-bit Linux does: each integer or pointer argument has a
 * register or a stack slot of 8 bytes to itself, and a function ignores those past its own. */
_Static_assert(sizeof(void *) == sizeof(int64_t), "a word holds a pointer");
#define FOUR_WORDS int64_t, int64_t, int64_t, int64_t
typedef int any_routine(void *, FOUR_WORDS, FOUR_WORDS, FOUR_WORDS, FOUR_WORDS);

#ifdef __clang__
__attribute__((no_sanitize("function")))
#endif
int rtc_call(rtc_function function, void *handle, const struct rtc_words *words)
{
    const int64_t *w = words->at;
    return ((any_routine *)function)(handle, w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7], w[8],
                                     w[9], w[10], w[11], w[12], w[13], w[14], w[15]);
}

rtcblas_status rtc_call_native(rtc_function routine, rtcblas_handle native, unsigned conventions,
                               const struct rtc_words *words)
{
    const rtcblas_status status = rtcblas_set_conventions(native, conventions | words->conventions);
    return status ? status : (rtcblas_status)rtc_call(routine, native, words);
}

int64_t rtc_datatype_of(int64_t hip_or_cuda)
{
    static const unsigned char types[] = {
        [HIP_R_16F] = rocblas_datatype_f16_r,   [HIP_C_16F] = rocblas_datatype_f16_c,
        [HIP_R_32F] = rocblas_datatype_f32_r,   [HIP_C_32F] = rocblas_datatype_f32_c,
        [HIP_R_64F] = rocblas_datatype_f64_r,   [HIP_C_64F] = rocblas_datatype_f64_c,
        [HIP_R_16BF] = rocblas_datatype_bf16_r, [HIP_C_16BF] = rocblas_datatype_bf16_c,
        [HIP_R_8I] = rocblas_datatype_i8_r,     [HIP_C_8I] = rocblas_datatype_i8_c,
        [HIP_R_8U] = rocblas_datatype_u8_r,     [HIP_C_8U] = rocblas_datatype_u8_c,
        [HIP_R_32I] = rocblas_datatype_i32_r,   [HIP_C_32I] = rocblas_datatype_i32_c,
        [HIP_R_32U] = rocblas_datatype_u32_r,   [HIP_C_32U] = rocblas_datatype_u32_c,
    };
    return (uint64_t)hip_or_cuda < sizeof types ? types[hip_or_cuda] : 0;
}
