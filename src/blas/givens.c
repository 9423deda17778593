/* rotg and rotmg: scalar problems, solved where their numbers are. */
#include "blas/numerics.h"
#include "blas/shape.h"

#include <math.h>

#define RTC_FN static inline
#include "kernels_src/rotg_math.h"
#include "kernels_src/rotmg_math.h"

RTC_DEFINE_ROTG(rotg_float, float)
RTC_DEFINE_ROTG(rotg_double, double)
RTC_DEFINE_ROTMG(rotmg_float, float)
RTC_DEFINE_ROTMG(rotmg_double, double)

#define MOST_OPERANDS 5
#define ROTG_C 2 /* real even where the rest is complex */

static size_t operand_count(const struct rtc_call *call)
{
    return call->routine == rtcblas_routine_rotg ? MOST_OPERANDS - 1 : MOST_OPERANDS;
}

static size_t operand_bytes(const struct rtc_type_info *type, size_t operand)
{
    return (size_t)type->real_bytes * (operand == ROTG_C ? 1 : type->width);
}

static void solve_on_host(const struct rtc_call *call, const struct rtc_type_info *type)
{
    const bool is_float = type->real_bytes == sizeof(float);
    for (int64_t item = 0; item < call->arguments.batch_count; item++) {
        void *at[MOST_OPERANDS] = {NULL};
        for (size_t i = 0; i < operand_count(call); i++)
            at[i] = rtc_host_item(&call->arguments, i, operand_bytes(type, i), item);
        if (call->routine == rtcblas_routine_rotg && is_float)
            rotg_float(at[0], at[1], at[2], at[3], type->width);
        else if (call->routine == rtcblas_routine_rotg)
            rotg_double(at[0], at[1], at[2], at[3], type->width);
        else if (is_float)
            rotmg_float(at[0], at[1], at[2], at[3], at[4]);
        else
            rotmg_double(at[0], at[1], at[2], at[3], at[4]);
    }
}

static rtcblas_status launch(const struct rtc_call *call, const struct rtc_type_info *type)
{
    const rtcblas_arguments *arguments = &call->arguments;
    const struct rtc_device *device = &call->handle->dispatcher.device;
    struct rtc_givens_args args = {.batch = arguments->batch_count,
                                   .indirect = arguments->pointer_arrays != 0};
    if (!args.indirect) /* about as many as are running */
        args.lookahead = (rtc_u32)(device->units * device->threads_per_unit / 2);
    for (size_t i = 0; i < operand_count(call); i++)
        args.operand[i] =
            rtc_operand_at(&arguments->operands[i], args.indirect, operand_bytes(type, i), 0);
    const struct rtc_shape shape = {rtc_chunks((uint64_t)args.batch, rtc_block_bits(device)), 1,
                                    (double)args.batch * 2 * MOST_OPERANDS * type->real_bytes};
    return rtc_launch(call, RTC_ENTRY_MAIN, shape, &args, sizeof args);
}

rtcblas_status rtc_givens(struct rtc_call *call)
{
    if (call->arguments.batch_count <= 0)
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, 0, operand_count(call) - 1));

    const enum rtc_type type = rtc_type_of(call->x_type, call->x_type);
    if (!rtc_host_mode(call))
        RTC_TRY(rtc_pick_kernel(call, type, RTCBLAS_INC_ANY, RTCBLAS_INC_ANY));
    RTC_TRY(rtc_check_numerics(call, type, RTC_INPUTS));
    if (rtc_host_mode(call))
        solve_on_host(call, &rtc_types[type]);
    else
        RTC_TRY(launch(call, &rtc_types[type]));
    return rtc_check_numerics(call, type, RTC_OUTPUTS);
}
