/* Copying a matrix between host and device. A vector is one row, with its increment as the leading
 * dimension. */
#ifndef RTC_COMPAT_TRANSFER_H
#define RTC_COMPAT_TRANSFER_H

#include <rocblas/rocblas.h>

#include <stdbool.h>

struct rtc_transfer {
    enum {
        RTC_SET, /* to the device */
        RTC_GET
    } direction;
    int64_t rows, columns, element_bytes;
    const void *from;
    int64_t from_ld;
    void *to;
    int64_t to_ld;
    hipStream_t stream;
    bool waits;
};

rocblas_status rtc_transfer(const struct rtc_transfer *transfer);

#endif
