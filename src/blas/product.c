#include "blas/product.h"

#include "blas/operands.h"
#include "blas/prepare.h"

/* A batch that needs more scratch than this takes several launches. Each still reads so much that
 * the gaps between them hardly count. */
#define MOST_BATCH_SCRATCH_BYTES ((uint64_t)32 << 20)

void rtc_product_pass(const struct rtc_call *call, size_t a, size_t x, size_t y,
                      struct rtc_product_args *restrict args)
{
    const rtcblas_problem *arguments = &call->arguments;
    args->incx = arguments->operands[x].inc;
    args->incy = arguments->operands[y].inc;
    args->a = rtc_pass_matrix(call, a, 0);
    args->x = rtc_pass_operand(call, x, args->incx);
    args->y = rtc_pass_operand(call, y, args->incy);
    args->indirect = arguments->pointer_arrays != 0;
    args->conjugates = rtc_conjugates_matrix(call);
    args->lacks_a = !arguments->operands[a].data || !arguments->operands[x].data;
}

rtcblas_status rtc_product_begin(struct rtc_call *call, struct rtc_product_args *args,
                                 bool *has_work)
{
    *has_work = false;
    RTC_TRY(rtc_check_sizes(call));
    if (rtc_has_no_elements(call))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, RTC_PRODUCT_ALPHA, RTC_PRODUCT_ALPHA));
    RTC_TRY(rtc_require_operands(call, RTC_PRODUCT_BETA, RTC_PRODUCT_BETA));
    const bool hides_a = rtc_host_scalar_is(call, RTC_PRODUCT_ALPHA, 0) ||
                         rtc_may_skip_null(call, RTC_PRODUCT_A, RTC_PRODUCT_X);
    if ((hides_a && rtc_host_scalar_is(call, RTC_PRODUCT_BETA, 1)) ||
        rtc_may_skip_null(call, RTC_PRODUCT_Y, RTC_PRODUCT_Y))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, RTC_PRODUCT_Y, RTC_PRODUCT_Y));
    if (hides_a)
        call->unread |= 1U << RTC_PRODUCT_A | 1U << RTC_PRODUCT_X;
    else
        RTC_TRY(rtc_require_operands(call, RTC_PRODUCT_A, RTC_PRODUCT_X));
    if (rtc_host_scalar_is(call, RTC_PRODUCT_BETA, 0))
        call->unread |= 1U << RTC_PRODUCT_Y;
    RTC_TRY(rtc_prepare(call));

    rtc_product_pass(call, RTC_PRODUCT_A, RTC_PRODUCT_X, RTC_PRODUCT_Y, args);
    rtc_pass_scalar(call, RTC_PRODUCT_ALPHA, &args->alpha);
    rtc_pass_scalar(call, RTC_PRODUCT_BETA, &args->beta);
    args->by_value = rtc_host_mode(call);
    *has_work = true;
    return rtcblas_status_success;
}

rtcblas_status rtc_triangular_begin(struct rtc_call *call, bool *has_work)
{
    *has_work = false;
    RTC_TRY(rtc_check_sizes(call));
    if (rtc_has_no_elements(call))
        return rtcblas_status_success;
    RTC_TRY(rtc_require_operands(call, RTC_TRIANGULAR_A, RTC_TRIANGULAR_X));
    RTC_TRY(rtc_prepare(call));
    *has_work = true;
    return rtcblas_status_success;
}

uint64_t rtc_items_per_launch(uint64_t batch, uint64_t scratch_bytes_each)
{
    if (batch == 1 || scratch_bytes_each == 0)
        return batch;
    const uint64_t most = rtc_max(MOST_BATCH_SCRATCH_BYTES / scratch_bytes_each, 1);
    const uint64_t launches = rtc_quotient_up(batch, most);
    return rtc_quotient_up(batch, launches);
}

rtcblas_status rtc_product_launch(struct rtc_job *job, struct rtc_scratch scratch)
{
    struct rtc_product_args *args = job->args;
    args->tickets = scratch.counters;
    args->partials = scratch.data;
    return rtc_job_launch(job);
}

static void skip(struct rtc_operand *operand, bool indirect, uint64_t items)
{
    operand->address += items * (indirect ? sizeof(rtc_u64) : (uint64_t)operand->step);
}

void rtc_product_skip(struct rtc_product_args *args, uint64_t items)
{
    skip(&args->a, args->indirect, items);
    skip(&args->x, args->indirect, items);
    skip(&args->y, args->indirect, items);
    if (!args->by_value) {
        skip(&args->alpha.at, false, items);
        skip(&args->beta.at, false, items);
    }
}
