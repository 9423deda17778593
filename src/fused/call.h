/* One run of a fused program, in any form. */
#ifndef RTC_FUSED_CALL_H
#define RTC_FUSED_CALL_H

#include "blas/layout.h"
#include "blas/scratch.h"
#include "kernels_src/args/fused.h"
#include "lang/program.h"
#include "sparse/matrix.h"

struct rtcblas_fused_s {
    struct rtc_program *program;
    struct rtc_program_hold *_Atomic holds; /* on its kernels; see kernels.c */
};

/* One of the launches that a solver takes its program through, in scratch that it has taken. */
struct rtc_stint {
    struct rtc_scratch scratch;
    uint64_t pauses;        /* rtc_pause_bytes of scratch, if there are several stints */
    uint32_t number, turns; /* as in struct rtc_persistent_args */
};

struct rtc_fused_call {
    rtcblas_handle handle;
    const struct rtc_program *program;
    const rtcblas_operand *operands;
    int64_t n, batch;
    bool pointer_arrays;
    rtcblas_kernel kernel;
    uint32_t by_value;  /* the scalars that are in host memory, and the same for every item */
    void *mailbox;      /* where the kernel is to post the scalars that it writes, or null */
    int64_t first_item; /* of the matrices' values; other operands have been moved on to it */
    const struct rtc_stint *stint; /* or null */
};

static inline bool rtc_fused_has_work(const struct rtc_fused_call *call)
{
    const struct rtc_operands *operands = &call->program->operands;
    return call->batch > 0 && (operands->written & (call->n > 0 ? ~0U : ~operands->vectors));
}

/* A block of arguments is passed only as far as the program uses it. */
static inline size_t rtc_args_bytes(size_t used)
{
    return (used + RTC_ARGS_ALIGNMENT - 1) & ~(size_t)(RTC_ARGS_ALIGNMENT - 1);
}

static inline rtcblas_sparse rtc_matrix_of(const struct rtc_fused_call *call, uint32_t operand)
{
    return (rtcblas_sparse)(uintptr_t)call->operands[operand].data;
}

/* checks.c. The operands' pointers, overlap and extents, for sizes of at least n = 0, batch = 1. It
 * starts `by_value` with the parameters. */
rtcblas_status rtc_fused_check(struct rtc_fused_call *call);

/* host_scalars.c. Launches a checked call whose scalars are in host memory. */
rtcblas_status rtc_fused_launch_from_host(struct rtc_fused_call *call);

/* kernels.c. Picking the call's kernel also has any graph that it is captured into hold it. */
rtcblas_status rtc_fused_load(rtcblas_handle handle, rtcblas_fused fused);
rtcblas_status rtc_fused_pick_kernel(struct rtc_fused_call *call, rtcblas_fused fused);
void rtc_fused_let_kernels_go(rtcblas_fused fused);

/* layout.c */
struct rtc_fused_layout {
    struct rtc_layout layout;
    uint64_t tiles;        /* of an item */
    uint64_t run, abreast; /* as in struct rtc_fused_args */
    bool is_shared; /* whether blocks merge their parts of an item, and each pass is a launch */
    struct rtc_scratch_size scratch;
    size_t vector_bytes;
};

unsigned rtc_fused_gather_bits(const struct rtc_program *program, bool contiguous,
                               uint64_t widest_increment);
struct rtc_fused_layout rtc_fused_lay_out(const struct rtc_fused_call *call, unsigned gather_bits);
struct rtc_scratch_size rtc_fused_scratch(const struct rtc_shape_of_kernel *shape, uint64_t items,
                                          uint64_t blocks);
/* These two are for increments of 1. */
struct rtc_fused_layout rtc_fused_lay_out_contiguous(const struct rtc_fused_call *call);
int rtc_fused_count_launches(const struct rtc_fused_call *call);

/* explain.c */
void rtc_fused_explain(const struct rtc_fused_call *call, struct rtc_buffer *text);

/* persistent_layout.c */
struct rtc_persistent_layout {
    uint64_t lanes, chunks, blocks, seats; /* the first three are of an item */
    unsigned row_bits;
    bool is_small;                      /* whether temporary vectors are in shared memory */
    uint64_t bytes_moved, vector_bytes; /* of one pass of the batch; of one item's temporaries */
    uint64_t spills;                    /* for each product */
    struct rtc_scratch_size scratch;
};

/* A call with no operands is taken to have matrices of 8 entries a row. */
struct rtc_persistent_layout rtc_lay_out_persistent(const struct rtc_fused_call *call);
struct rtc_scratch_size rtc_persistent_scratch(const struct rtc_shape_of_kernel *shape,
                                               uint64_t seats, uint64_t chunks);
/* Of the scratch for vectors. In a run that pauses, every item has its own. */
uint64_t rtc_persistent_vector_bytes(const struct rtc_fused_call *call,
                                     const struct rtc_persistent_layout *layout, bool pauses);
uint64_t rtc_pause_bytes(const struct rtc_fused_call *call);
/* About how many turns of the last loop the device's `stint` has time for; at least 1. */
uint32_t rtc_turns_in_stint(const struct rtc_fused_call *call,
                            const struct rtc_persistent_layout *layout);

/* persistent.c. `args` has all but what depends on the layout. */
rtcblas_status rtc_launch_persistent(const struct rtc_fused_call *call,
                                     struct rtc_fused_args *args);

/* launch.c */
rtcblas_status rtc_fused_launch(const struct rtc_fused_call *call);

#endif
