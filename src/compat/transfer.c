#include "compat/transfer.h"

#include "compat/status.h"

#include <rtcblas/handle.h>

#include <stdlib.h>
#include <string.h>

#define STAGING_BYTES ((size_t)4 << 20)
/* About what a bus moves in the time that starting one more copy takes. */
#define COPY_COST_BYTES ((size_t)64 << 10)

/* The transfer in bytes. */
struct layout {
    bool to_device;
    size_t width, columns;
    const char *from;
    size_t from_pitch;
    char *to;
    size_t to_pitch;
};

static rtcblas_status copy(rtcblas_handle native, const struct layout *layout, void *to,
                           const void *from, size_t bytes)
{
    return (layout->to_device ? rtcblas_upload : rtcblas_download)(native, to, from, bytes);
}

static rtcblas_status by_column(rtcblas_handle native, const struct layout *layout)
{
    rtcblas_status status = rtcblas_status_success;
    for (size_t j = 0; j < layout->columns && status == rtcblas_status_success; j++)
        status = copy(native, layout, layout->to + j * layout->to_pitch,
                      layout->from + j * layout->from_pitch, layout->width);
    return status;
}

static void repitch(char *to, size_t to_pitch, const char *from, size_t from_pitch, size_t width,
                    size_t columns)
{
    for (size_t j = 0; j < columns; j++)
        memcpy(to + j * to_pitch, from + j * from_pitch, width);
}

/* Many columns in each copy, through host memory laid out as the device's is. */
static rtcblas_status staged(rtcblas_handle native, const struct layout *layout, size_t pitch)
{
    const size_t most = STAGING_BYTES / pitch, width = layout->width;
    char *staging = malloc((layout->columns < most ? layout->columns : most) * pitch);
    rtcblas_status status = staging ? rtcblas_status_success : rtcblas_status_memory_error;
    for (size_t j = 0; j < layout->columns && status == rtcblas_status_success; j += most) {
        const size_t columns = layout->columns - j < most ? layout->columns - j : most;
        const size_t bytes = (columns - 1) * pitch + width;
        const char *from = layout->from + j * layout->from_pitch;
        char *to = layout->to + j * layout->to_pitch;
        if (layout->to_device) {
            repitch(staging, pitch, from, layout->from_pitch, width, columns);
            status = rtcblas_upload(native, to, staging, bytes);
        } else if ((status = rtcblas_download(native, staging, from, bytes)) ==
                   rtcblas_status_success) {
            repitch(to, layout->to_pitch, staging, pitch, width, columns);
        }
    }
    free(staging);
    return status;
}

static rtcblas_status run(rtcblas_handle native, const struct layout *layout)
{
    const size_t width = layout->width;
    if (layout->columns == 1 || (layout->from_pitch == width && layout->to_pitch == width))
        return copy(native, layout, layout->to, layout->from, width * layout->columns);
    /* Gaps on the device may be read along with the data, but never written. */
    const size_t pitch = layout->to_device ? layout->to_pitch : layout->from_pitch;
    if (pitch > COPY_COST_BYTES || (layout->to_device && pitch != width))
        return by_column(native, layout);
    return staged(native, layout, pitch);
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

    const size_t element = (size_t)transfer->element_bytes;
    const struct layout layout = {.to_device = transfer->direction == RTC_SET,
                                  .width = (size_t)transfer->rows * element,
                                  .columns = (size_t)transfer->columns,
                                  .from = transfer->from,
                                  .from_pitch = (size_t)transfer->from_ld * element,
                                  .to = transfer->to,
                                  .to_pitch = (size_t)transfer->to_ld * element};
    /* A handle allocates nothing on the device, and only a new one is sure to be on the device that
     * is current now. */
    rtcblas_handle native = NULL;
    rtcblas_status status = rtcblas_create(&native);
    if (status != rtcblas_status_success)
        return rtc_rocblas_status(status);
    status = rtcblas_set_stream(native, transfer->stream);
    if (status == rtcblas_status_success)
        status = run(native, &layout);
    (void)rtcblas_destroy(native);
    return rtc_rocblas_status(status);
}
