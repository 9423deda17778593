/* rot and rotm, which differ only in their scalars. */
#include "blas/numerics.h"
#include "blas/shape.h"

#include <stdlib.h>
#include <string.h>

enum {
    X,
    Y,
    C,
    S,
    PARAM = C
};

#define PARAM_LENGTH 5
#define IDENTITY_FLAG (-2)

static rtcblas_status prepare(struct rtc_call *call, enum rtc_type type)
{
    const rtcblas_operand *operands = call->arguments.operands;
    RTC_TRY(rtc_pick_kernel(call, type, operands[X].inc, operands[Y].inc));
    return rtc_check_numerics(call, type, RTC_INPUTS);
}

/* A lane takes the pairs that span about a pack of memory. Each holds its cache lines from the load
 * to the store, and with more in flight they are evicted in between. */
static unsigned count_pair_bits(const struct rtc_pair_args *args, bool contiguous,
                                size_t element_bytes)
{
    const unsigned in_pack = rtc_bits(RTC_PACK_BYTES) - rtc_bits(element_bytes);
    const unsigned spread = rtc_bits(rtc_max(rtc_magnitude(args->incx), rtc_magnitude(args->incy)));
    if (contiguous)
        return in_pack;
    return spread >= in_pack
               ? 0
               : (unsigned)rtc_min(in_pack - spread, rtc_bits(RTC_MOST_STRIDED_PAIRS));
}

/* `args` comes with its scalars set. */
static rtcblas_status launch(const struct rtc_call *call, struct rtc_pair_args *args)
{
    const rtcblas_arguments *arguments = &call->arguments;
    const struct rtc_device *device = &call->handle->dispatcher.device;
    const struct rtc_variant *variant = &call->kernel->variant;
    const size_t element_bytes = rtc_element_bytes(variant->type);
    const bool is_general = variant->incx == RTCBLAS_INC_ANY;
    /* A compiled-in pair may be the caller's reversed, which pairs up the same elements. */
    args->incx = is_general ? arguments->operands[X].inc : variant->incx;
    args->incy = is_general ? arguments->operands[Y].inc : variant->incy;
    args->x = rtc_vector_at(arguments, X, args->incx, element_bytes);
    args->y = rtc_vector_at(arguments, Y, args->incy, element_bytes);
    args->n = arguments->n;
    args->batch = arguments->batch_count;
    args->indirect = arguments->pointer_arrays != 0;

    const unsigned block_bits = rtc_block_bits(device);
    const double bytes = 4 * (double)args->n * (double)args->batch * (double)element_bytes;
    if (args->incx == 0 || args->incy == 0) {
        const struct rtc_shape shape = {rtc_chunks((uint64_t)args->batch, block_bits), 1, bytes};
        return rtc_launch(call, RTC_ENTRY_SPECIAL, shape, args, sizeof *args);
    }
    args->pair_bits =
        count_pair_bits(args, !is_general && rtc_variant_is_listed(variant), element_bytes);
    const uint64_t packs = rtc_chunks((uint64_t)args->n, args->pair_bits);
    args->lane_bits = (rtc_u32)rtc_min(rtc_bits(packs), block_bits);
    const struct rtc_shape shape = {rtc_chunks(packs, args->lane_bits + rtc_run_bits(device)),
                                    rtc_chunks((uint64_t)args->batch, block_bits - args->lane_bits),
                                    bytes};
    return rtc_launch(call, RTC_ENTRY_MAIN, shape, args, sizeof *args);
}

rtcblas_status rtc_rot(struct rtc_call *call)
{
    const rtcblas_operand *operands = call->arguments.operands;
    if (call->arguments.n <= 0 || call->arguments.batch_count <= 0)
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, X, S));

    const enum rtc_type type = rtc_type_of(call->x_type, call->scalar_type);
    if (type == RTC_TYPE_COUNT || call->y_type != call->x_type ||
        call->execution_type != rtc_execution_type(type, call->x_type))
        return rtc_fail_types(call);
    RTC_TRY(prepare(call, type));

    const size_t real_bytes = rtc_types[type].real_bytes;
    const size_t s_bytes = real_bytes * rtc_types[type].scalar_width;
    struct rtc_pair_args args = {.by_value = rtc_host_mode(call)};
    if (args.by_value) {
        memcpy(&args.scalars, operands[C].data, real_bytes);
        memcpy((char *)&args.scalars + real_bytes, operands[S].data, s_bytes);
    } else {
        /* In rot_ex, c has the type of s, and a complex c's imaginary part is ignored. */
        args.c = rtc_scalar_at(call, C, call->is_ex ? s_bytes : real_bytes);
        args.s = rtc_scalar_at(call, S, s_bytes);
    }
    RTC_TRY(launch(call, &args));
    return rtc_check_numerics(call, type, RTC_OUTPUTS);
}

static bool is_identity(const void *param, size_t real_bytes)
{
    return real_bytes == sizeof(float) ? *(const float *)param == IDENTITY_FLAG
                                       : *(const double *)param == IDENTITY_FLAG;
}

/* Several params in host memory go to the device together, and the call waits until they are used.
 */
static rtcblas_status launch_with_staged_params(const struct rtc_call *call, size_t real_bytes)
{
    rtcblas_handle handle = call->handle;
    const rtcblas_arguments *arguments = &call->arguments;
    const size_t each = PARAM_LENGTH * real_bytes;
    size_t bytes = 0;
    RTC_TRY(rtc_require_uncaptured(handle, "a batch of params in host pointer mode"));
    char *packed =
        __builtin_mul_overflow(arguments->batch_count, each, &bytes) ? NULL : malloc(bytes);
    if (!packed)
        return rtc_out_of_memory();
    for (int64_t item = 0; item < arguments->batch_count; item++)
        memcpy(packed + (size_t)item * each, rtc_host_item(arguments, PARAM, real_bytes, item),
               each);

    void *staging = NULL;
    rtcblas_status status = rtc_staging_take(handle, bytes, &staging);
    if (status == rtcblas_status_success) {
        struct rtc_pair_args args = {.c = {(uintptr_t)staging, (rtc_i64)each}};
        status = RTC_DEVICE(handle, copy, staging, packed, bytes, RTC_TO_DEVICE, handle->stream);
        if (status == rtcblas_status_success)
            status = launch(call, &args);
        const rtcblas_status waited = RTC_DEVICE(handle, synchronize, handle->stream);
        status = status ? status : waited;
        rtc_staging_give_back(handle, staging);
    }
    free(packed);
    return status;
}

rtcblas_status rtc_rotm(struct rtc_call *call)
{
    const rtcblas_arguments *arguments = &call->arguments;
    if (arguments->n <= 0 || arguments->batch_count <= 0)
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, PARAM, PARAM));

    const enum rtc_type type = rtc_type_of(call->x_type, call->x_type);
    const size_t real_bytes = rtc_types[type].real_bytes;
    const rtcblas_operand *param = &arguments->operands[PARAM];
    const bool one_param = !arguments->pointer_arrays && param->stride == 0;
    if (rtc_host_mode(call) && one_param && is_identity(param->data, real_bytes))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, X, Y));
    RTC_TRY(prepare(call, type));

    struct rtc_pair_args args = {.by_value = rtc_host_mode(call)};
    if (!args.by_value) {
        args.c = rtc_operand_at(param, arguments->pointer_arrays, real_bytes, 0);
        args.indirect_c = arguments->pointer_arrays != 0;
        RTC_TRY(launch(call, &args));
    } else if (one_param || arguments->batch_count == 1) {
        memcpy(&args.scalars, rtc_host_item(arguments, PARAM, real_bytes, 0),
               PARAM_LENGTH * real_bytes);
        RTC_TRY(launch(call, &args));
    } else {
        RTC_TRY(launch_with_staged_params(call, real_bytes));
    }
    return rtc_check_numerics(call, type, RTC_OUTPUTS);
}
