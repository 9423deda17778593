/* A call of any routine as a list of words, so that one helper serves hundreds of entry points.
 *
 * An entry point hands its helper the native routine, its own name, a letter for each argument
 * after the handle, and those arguments. The letters are:
 *
 *   i  an int             f  a fill mode       p  a pointer
 *   l  an int64_t         t  a datatype        k  a pointer to 32-bit indices
 *   o  an operation       d  a diagonal's type
 *   h  a hipDataType or a cudaDataType         -  an int that the native routine does not take */
#ifndef RTC_COMPAT_CALL_H
#define RTC_COMPAT_CALL_H

#include <rtcblas/layering.h>

#include <stdarg.h>

#define RTC_MOST_WORDS 16
#define RTC_ROCBLAS_CONVENTIONS (rtcblas_convention_nrm2_forward | rtcblas_convention_rotg_swaps)

typedef void (*rtc_function)(void);

struct rtc_words {
    const char *letters;
    unsigned conventions; /* those that the letters call for */
    int64_t at[RTC_MOST_WORDS];
};

void rtc_words_read(struct rtc_words *words, const char *letters, va_list arguments);

/* In a function whose last named parameter is `letters`. */
#define RTC_READ_WORDS(words)                      \
    do {                                           \
        va_list arguments;                         \
        va_start(arguments, letters);              \
        rtc_words_read(words, letters, arguments); \
        va_end(arguments);                         \
    } while (0)

/* Calls a function that takes a handle and then only integers and pointers, and gives a status. */
int rtc_call(rtc_function function, void *handle, const struct rtc_words *words);

/* The same for a native routine, under the vendor's conventions. */
rtcblas_status rtc_call_native(rtc_function routine, rtcblas_handle native, unsigned conventions,
                               const struct rtc_words *words);

/* The number that rocBLAS and rtcblas give a hipDataType or a cudaDataType, or 0 if they have none.
 */
int64_t rtc_datatype_of(int64_t hip_or_cuda);

#endif
