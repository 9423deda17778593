/* A call's operands in the form that kernels take. The arithmetic wraps, since a stride or an
 * increment that is never used may be anything. */
#ifndef RTC_BLAS_OPERANDS_H
#define RTC_BLAS_OPERANDS_H

#include "blas/storage.h"
#include "kernels_src/abi.h"

#include <string.h>

/* Points at each item's element 0, which with a negative `inc` is at the far end. */
static inline struct rtc_operand rtc_place_operand(const rtcblas_operand *operand, int64_t length,
                                                   int64_t inc, uint64_t element_bytes,
                                                   bool is_pointer_array)
{
    const uint64_t address = (uintptr_t)operand->data;
    const uint64_t offset = inc < 0 ? (1 - (uint64_t)length) * (uint64_t)inc * element_bytes : 0;
    if (is_pointer_array)
        return (struct rtc_operand){address, (rtc_i64)offset};
    return (struct rtc_operand){address + offset,
                                (rtc_i64)((uint64_t)operand->stride * element_bytes)};
}

static inline struct rtc_operand rtc_pass_operand(const struct rtc_call *call, size_t index,
                                                  int64_t inc)
{
    return rtc_place_operand(&call->arguments.operands[index], inc < 0 ? rtc_rows(call, index) : 0,
                             inc, rtc_element_bytes(call, index), call->arguments.pointer_arrays);
}

/* Points so many elements past each item's element (0, 0). */
static inline struct rtc_operand rtc_pass_matrix(const struct rtc_call *call, size_t index,
                                                 int64_t place)
{
    struct rtc_operand matrix = rtc_pass_operand(call, index, 1);
    const uint64_t bytes = ((uint64_t)rtc_addressing_of(call, index).origin + (uint64_t)place) *
                           rtc_element_bytes(call, index);
    if (call->arguments.pointer_arrays)
        matrix.step = (rtc_i64)bytes;
    else
        matrix.address += bytes;
    return matrix;
}

/* An operand of the scalar shape: its value in host mode, else its place. */
static inline void rtc_pass_scalar(const struct rtc_call *call, size_t index,
                                   union rtc_scalar *scalar)
{
    const void *data = call->arguments.operands[index].data;
    const size_t bytes = rtc_element_bytes(call, index);
    if (rtc_host_mode(call))
        memcpy(scalar, data, bytes);
    else
        scalar->at = (struct rtc_operand){
            (uintptr_t)data, (rtc_i64)((uint64_t)call->handle->batch_scalar_stride * bytes)};
}

/* Of the whole batch, without padding; a triangle with no band counts as half. */
static inline uint64_t rtc_matrix_bytes(const struct rtc_call *call, size_t index)
{
    const bool is_triangle = rtc_info_of(call, index)->shape == RTC_SHAPE_TRIANGLE &&
                             rtc_storage_of(call, index) != RTC_STORAGE_BANDED;
    return rtc_column_length(call, index) * (uint64_t)rtc_columns(call, index) *
               (uint64_t)call->arguments.batch_count * rtc_element_bytes(call, index) >>
           is_triangle;
}

/* For a product or a solve. */
static inline bool rtc_conjugates_matrix(const struct rtc_call *call)
{
    return (call->arguments.trans == rtcblas_operation_conjugate_transpose) !=
           (call->arguments.conjugate != 0);
}

/* Where an item is, for an operand in host memory. */
static inline void *rtc_host_item(const struct rtc_call *call, size_t index, int64_t item)
{
    const rtcblas_operand *operand = &call->arguments.operands[index];
    if (call->arguments.pointer_arrays)
        return ((void *const *)operand->data)[item];
    return (char *)operand->data +
           (ptrdiff_t)((uint64_t)item * (uint64_t)operand->stride * rtc_element_bytes(call, index));
}

#endif
