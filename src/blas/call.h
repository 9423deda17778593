/* One call of any routine in any form, with its types erased. */
#ifndef RTC_BLAS_CALL_H
#define RTC_BLAS_CALL_H

#include "blas/handle.h"
#include "kernels_src/abi.h"

struct rtc_call {
    rtcblas_handle handle;
    const char *name; /* of the entry point */
    rtcblas_routine routine;
    /* As the caller gave them: of x, of y, of the scalars or the result, and of the arithmetic. */
    rtcblas_datatype x_type, y_type, scalar_type, execution_type;
    bool is_ex;
    rtcblas_arguments arguments;
    rtcblas_kernel kernel; /* from the dispatcher, or null until the routine has picked one */
};

/* The way in for every entry point. */
rtcblas_status rtc_run(struct rtc_call *call);

/* Each has its routine's checks, quick returns and launch shape. */
rtcblas_status rtc_nrm2(struct rtc_call *call);
rtcblas_status rtc_rot(struct rtc_call *call);
rtcblas_status rtc_rotm(struct rtc_call *call);
rtcblas_status rtc_givens(struct rtc_call *call); /* rotg and rotmg */
rtcblas_status rtc_rank2(struct rtc_call *call);  /* her2 and syr2 */

const char *rtc_operand_name(rtcblas_routine routine, size_t operand);
rtcblas_status rtc_fail_null(const struct rtc_call *call, size_t operand);

/* Fails on the first null among operands first..last. */
static inline rtcblas_status rtc_require_operands(const struct rtc_call *call, size_t first,
                                                  size_t last)
{
    for (size_t i = first; i <= last; i++)
        if (!call->arguments.operands[i].data)
            return rtc_fail_null(call, i);
    return rtcblas_status_success;
}

static inline bool rtc_host_mode(const struct rtc_call *call)
{
    return call->handle->pointer_mode == rtcblas_pointer_mode_host;
}

/* The one execution type that rocBLAS allows: f32 for 16-bit data, else that of what is produced.
 */
static inline rtcblas_datatype rtc_execution_type(enum rtc_type type, rtcblas_datatype produced)
{
    return rtc_types[type].real_bytes == 2 ? rtcblas_datatype_f32_r : produced;
}

rtcblas_status rtc_fail_types(const struct rtc_call *call);

/* Sets call->kernel: one with these exact increments if it is loaded, else their class's. */
rtcblas_status rtc_pick_kernel(struct rtc_call *call, enum rtc_type type, int64_t incx,
                               int64_t incy);

/* An operand as kernels take it, starting `offset` elements in. The arithmetic wraps, since strides
 * are never validated and an unused one may be anything. */
static inline struct rtc_operand rtc_operand_at(const rtcblas_operand *operand, bool indirect,
                                                size_t element_bytes, uint64_t offset)
{
    const uint64_t address = (uintptr_t)operand->data;
    if (indirect)
        return (struct rtc_operand){address, (rtc_i64)(offset * element_bytes)};
    return (struct rtc_operand){address + offset * element_bytes,
                                (rtc_i64)((uint64_t)operand->stride * element_bytes)};
}

/* Points at element 0 of a vector, which with a negative increment is at the far end. */
static inline struct rtc_operand rtc_vector_at(const rtcblas_arguments *arguments, size_t operand,
                                               int64_t inc, size_t element_bytes)
{
    const uint64_t offset = inc < 0 ? (1 - (uint64_t)arguments->n) * (uint64_t)inc : 0;
    return rtc_operand_at(&arguments->operands[operand], arguments->pointer_arrays, element_bytes,
                          offset);
}

/* A scalar in device memory, one per item if the handle has a stride for that. */
static inline struct rtc_operand rtc_scalar_at(const struct rtc_call *call, size_t operand,
                                               size_t bytes)
{
    const rtcblas_operand scalar = {call->arguments.operands[operand].data, 0,
                                    call->handle->batch_scalar_stride};
    return rtc_operand_at(&scalar, false, bytes, 0);
}

/* Where an item is, for an operand in host memory. */
static inline void *rtc_host_item(const rtcblas_arguments *arguments, size_t operand,
                                  size_t element_bytes, int64_t item)
{
    const rtcblas_operand *batch = &arguments->operands[operand];
    if (arguments->pointer_arrays)
        return ((void *const *)batch->data)[item];
    return (char *)batch->data +
           (ptrdiff_t)((uint64_t)item * (uint64_t)batch->stride * element_bytes);
}

#endif
