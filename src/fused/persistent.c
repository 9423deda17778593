/* The host's side of kernels_src/fused/persistent.h. */
#include "fused/call.h"

#include "blas/operands.h"

#include <stddef.h>

struct launch {
    const struct rtc_fused_call *call;
    struct rtc_persistent_layout layout;
    struct rtc_persistent_args *own; /* in the block of arguments, after the last operand */
};

static rtcblas_status launch_once(struct rtc_job *job, struct rtc_scratch scratch)
{
    const struct launch *whole = job->call;
    const struct rtc_persistent_layout *layout = &whole->layout;
    struct rtc_fused_args *args = job->args;
    args->tickets = layout->scratch.counter_bytes ? scratch.counters : 0;
    args->partials = scratch.data;
    args->vectors = scratch.vectors;
    const uint64_t seats = whole->own->pauses ? (uint64_t)args->batch : layout->seats;
    whole->own->spills = layout->spills ? scratch.vectors + seats * layout->vector_bytes : 0;

    struct rtc_launch launch = rtc_launch_of(&job->handle->stream, job->kernel->entries[job->entry],
                                             job->grid, args, job->args_bytes);
    launch.stack_bytes = whole->call->program->shape.stack_bytes;
    launch.threads = (uint32_t)layout->lanes;
    launch.shared_bytes = layout->is_small ? (uint32_t)layout->vector_bytes : 0;
    return RTC_DEVICE(&job->handle->stream, launch, &launch);
}

static bool is_plain(const struct rtc_csr *csr, unsigned row_bits)
{
    return !csr->is_wide && !csr->positions && csr->rows <= INT32_MAX &&
           csr->longest <= RTC_MOST_TERMS_PER_LANE << row_bits;
}

/* Gives the end of what the kernel takes. */
static const void *pass_matrices(const struct launch *whole, struct rtc_fused_args *args)
{
    const struct rtc_fused_call *call = whole->call;
    const struct rtc_operands *declared = &call->program->operands;
    struct rtc_csr *csr = whole->own->matrices;
    *csr = (struct rtc_csr){0};
    whole->own->is_plain = true;
    RTC_EACH_BIT (i, declared->matrices) {
        rtcblas_sparse sparse = call->n > 0 ? rtc_matrix_of(call, i) : NULL;
        const rtcblas_operand values = {sparse ? sparse->matrix->values : NULL, 1,
                                        call->operands[i].stride};
        struct rtc_operand *at = &args->operands[i].place.at;
        *at = rtc_place_operand(&values, 1, 1, declared->element_bytes[i], false);
        at->address += (uint64_t)call->first_item * (uint64_t)at->step;
        *csr = sparse ? rtc_pass_sparse(sparse) : (struct rtc_csr){0};
        whole->own->is_plain &= is_plain(csr++, whole->layout.row_bits);
    }
    return csr + !declared->matrices;
}

rtcblas_status rtc_launch_persistent(const struct rtc_fused_call *call, struct rtc_fused_args *args)
{
    const struct rtc_program *program = call->program;
    const struct rtc_traits *traits = &call->handle->stream.device->traits;
    const size_t own_offset =
        offsetof(struct rtc_fused_args, operands) +
        rtc_max((uint64_t)program->operands.count, 1) * sizeof *args->operands;
    const struct launch whole = {call, rtc_lay_out_persistent(call),
                                 (struct rtc_persistent_args *)((char *)args + own_offset)};
    const struct rtc_persistent_layout *layout = &whole.layout;
    args->parts = (rtc_u16)layout->chunks;
    whole.own->spills_per_product = layout->spills;
    whole.own->spills_per_seat = layout->spills * (uint64_t)program->shape.most_products;
    whole.own->lanes = (rtc_u32)layout->lanes;
    whole.own->padded = (uint64_t)RTC_PADDED(call->n);
    whole.own->row_bits = layout->row_bits;
    whole.own->most_present = (rtc_u32)traits->crew;
    whole.own->patience = (rtc_u32)traits->patience;
    whole.own->pauses = call->stint ? call->stint->pauses : 0;
    whole.own->stint = call->stint ? call->stint->number : 0;
    whole.own->turns = call->stint ? call->stint->turns : 0;
    const size_t bytes = (size_t)((const char *)pass_matrices(&whole, args) - (char *)args);

    struct rtc_job job = {call->handle,
                          call->kernel,
                          layout->is_small ? RTC_ENTRY_SMALL : RTC_ENTRY_MAIN,
                          {layout->is_small ? layout->seats : layout->blocks,
                           layout->is_small ? 1 : layout->seats, layout->bytes_moved},
                          args,
                          rtc_args_bytes(bytes),
                          &whole};
    if (call->stint)
        return launch_once(&job, call->stint->scratch);
    return rtc_with_vectors(&job, layout->scratch, rtc_persistent_vector_bytes(call, layout, false),
                            launch_once);
}
