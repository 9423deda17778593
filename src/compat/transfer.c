#include "compat/transfer.h"

#include "compat/spares.h"
#include "compat/status.h"

#include <rtcblas/handle.h>

static rtcblas_status run(rtcblas_handle native, const struct rtc_transfer *transfer)
{
    const size_t element = (size_t)transfer->element_bytes;
    rtcblas_status status = rtcblas_set_stream(native, transfer->stream);
    if (status == rtcblas_status_success)
        status =
            (transfer->direction == RTC_SET ? rtcblas_upload_2d_async : rtcblas_download_2d_async)(
                native, transfer->to, (size_t)transfer->to_ld * element, transfer->from,
                (size_t)transfer->from_ld * element, (size_t)transfer->rows * element,
                (size_t)transfer->columns);
    return status == rtcblas_status_success && transfer->waits ? rtcblas_synchronize(native)
                                                               : status;
}

/* Whether the leading dimension holds a column, and the matrix fits in an address space. */
static bool fits(const struct rtc_transfer *transfer, int64_t ld)
{
    ptrdiff_t span = 0;
    return ld >= transfer->rows && !__builtin_mul_overflow(transfer->columns - 1, ld, &span) &&
           !__builtin_add_overflow(span, transfer->rows, &span) &&
           !__builtin_mul_overflow(span, transfer->element_bytes, &span);
}

rocblas_status rtc_transfer(const struct rtc_transfer *transfer)
{
    if (transfer->rows == 0 || transfer->columns == 0)
        return rocblas_status_success;
    if (transfer->rows < 0 || transfer->columns < 0 || transfer->element_bytes <= 0 ||
        !fits(transfer, transfer->from_ld) || !fits(transfer, transfer->to_ld))
        return rocblas_status_invalid_size;
    if (!transfer->from || !transfer->to)
        return rocblas_status_invalid_pointer;

    rtcblas_handle native = NULL;
    rtcblas_status status = rtc_spare_take(&native);
    if (status != rtcblas_status_success)
        return rtc_rocblas_status(status);
    status = run(native, transfer);
    rtc_spare_give_back(native);
    return rtc_rocblas_status(status);
}
