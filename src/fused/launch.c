/* The host's side of kernels_src/fused/map.h and passes.h. */
#include "fused/call.h"

#include "blas/operands.h"
#include "blas/walk.h"

#include <stddef.h>

_Static_assert(RTC_OPERANDS == RTC_FUSED_MOST_OPERANDS, "the block holds them all");

struct launch {
    const struct rtc_fused_call *call;
    struct rtc_fused_layout chosen;
};

/* Reversing every vector pairs up the same elements, and may make them contiguous. */
static void pass_operands(const struct rtc_fused_call *call, struct rtc_fused_args *args)
{
    const struct rtc_program *program = call->program;
    const unsigned char *bytes = program->operands.element_bytes;
    const uint32_t walked = program->shape.walked;
    const bool reverses =
        walked && !program->shape.is_ordered && call->operands[__builtin_ctz(walked)].inc < 0;
    const rtcblas_operand *operands = call->operands;
    const bool is_listed = call->pointer_arrays;
    const int64_t n = call->n;
    uint64_t widest = 0;
    bool contiguous = true;
    RTC_EACH_BIT (i, walked) {
        const int64_t inc = reverses ? (int64_t)(0 - (uint64_t)operands[i].inc) : operands[i].inc;
        args->operands[i].place.at = rtc_place_operand(&operands[i], n, inc, bytes[i], is_listed);
        args->operands[i].place.inc = inc;
        if (inc != 1)
            contiguous = false, widest = rtc_max(widest, rtc_magnitude(inc));
    }
    args->contiguous = contiguous;
    args->gather_bits = rtc_fused_gather_bits(program, contiguous, widest);
    RTC_EACH_BIT (i, rtc_scalars_of(&program->operands) & ~call->by_value)
        args->operands[i].place.at = rtc_place_operand(&operands[i], 1, 0, bytes[i], false);
    RTC_EACH_BIT (i, call->by_value)
        memcpy(&args->operands[i], operands[i].data, bytes[i]);
}

static size_t args_bytes(const struct rtc_program *program)
{
    const size_t operands = rtc_max((uint64_t)program->operands.count, 1);
    return rtc_args_bytes(offsetof(struct rtc_fused_args, operands) +
                          operands * sizeof(union rtc_fused_operand));
}

static rtcblas_status launch_once(const struct rtc_job *job)
{
    const struct launch *whole = job->call;
    struct rtc_launch launch = rtc_launch_of(&job->handle->stream, job->kernel->entries[job->entry],
                                             job->grid, job->args, job->args_bytes);
    launch.stack_bytes = whole->call->program->shape.stack_bytes;
    return RTC_DEVICE(&job->handle->stream, launch, &launch);
}

/* A pass that merges nothing has a block for each tile. */
static rtcblas_status launch_passes(struct rtc_job *job, struct rtc_scratch scratch)
{
    const struct launch *whole = job->call;
    const struct rtc_shape_of_kernel *shape = &whole->call->program->shape;
    struct rtc_fused_args *args = job->args;
    args->vectors = scratch.vectors;
    if (!whole->chosen.is_shared)
        return launch_once(job);

    const struct rtc_job merge = rtc_merging_job(job);
    args->tickets = rtc_tickets(job, scratch);
    args->parts = (rtc_u16)job->grid.columns;
    args->carried = scratch.data;
    args->partials = scratch.data + job->grid.rows * 2 * shape->scalars_bytes;
    for (int pass = 0; pass < shape->pass_count; pass++) {
        const bool is_wide = !shape->merges[pass] && !(pass == 0 && shape->has_costly_start);
        args->pass = (rtc_u16)pass;
        job->grid.columns = is_wide ? whole->chosen.tiles : args->parts;
        RTC_TRY(launch_once(job));
        if (!args->tickets && shape->merges[pass])
            RTC_TRY(launch_once(&merge));
    }
    return rtcblas_status_success;
}

/* An item that stays in one block is still in the caches when its next pass starts. */
static bool streams(const struct launch *whole)
{
    const struct rtc_fused_call *call = whole->call;
    const struct rtc_shape_of_kernel *shape = &call->program->shape;
    const struct rtc_device *device = call->handle->stream.device;
    return device->traits.streams && (shape->pass_count == 1 || whole->chosen.is_shared) &&
           rtc_would_flush_cache(device, call->operands, shape->walked, call->n,
                                 shape->widest_bytes, call->batch, call->pointer_arrays);
}

rtcblas_status rtc_fused_launch(const struct rtc_fused_call *call)
{
    const struct rtc_program *program = call->program;
    struct rtc_fused_args args; /* of which only the part that is passed is cleared */
    memset(&args, 0, args_bytes(program));
    args.n = call->n;
    args.batch = call->batch;
    args.indirect = call->pointer_arrays;
    args.by_value = call->by_value;
    args.mailbox = (uintptr_t)call->mailbox;
    pass_operands(call, &args);
    if (program->shape.is_persistent)
        return rtc_launch_persistent(call, &args);

    const struct launch whole = {call, rtc_fused_lay_out(call, args.gather_bits)};
    const struct rtc_layout *layout = &whole.chosen.layout;
    const uint64_t moved = (uint64_t)call->n * (uint64_t)call->batch * program->shape.moved_bytes;
    args.streams = args.contiguous && streams(&whole);
    args.lane_bits = layout->lane_bits;
    args.run = (rtc_u32)whole.chosen.run;
    args.abreast = (rtc_u32)whole.chosen.abreast;
    struct rtc_job job = {call->handle,
                          call->kernel,
                          layout->in_teams && !program->shape.calls_passes ? RTC_ENTRY_TEAMS
                                                                           : RTC_ENTRY_MAIN,
                          rtc_grid_of(layout, moved),
                          &args,
                          args_bytes(program),
                          &whole};
    return rtc_with_vectors(&job, whole.chosen.scratch, whole.chosen.vector_bytes, launch_passes);
}
