/* How a persistent program's items are dealt out to lanes and blocks. Its passes are mostly short,
 * so this weighs the time of a meeting against that of the work between two. */
#include "fused/call.h"

#include "blas/extents.h"

#define TEAM ((uint64_t)1 << RTC_TEAM_BITS)
#define WAVE (2 * TEAM)
#define BLOCK ((uint64_t)1 << RTC_GPU_BLOCK_BITS)

/* Work is counted in entries of a matrix. An element of the vectors is as much as this many. */
#define WORK_PER_ELEMENT 8
/* One block gets through this much in the time that several take to meet. */
#define MOST_WORK_IN_ONE_BLOCK 24000
/* Where releases queue, a meeting takes as long for each block as this much work, as a power of 2.
 */
#define WORK_BITS_PER_RELEASE 7
#define WORK_PER_SERIAL_CHUNK ((uint64_t)1 << 17)
#define MOST_SERIAL_CHUNKS 256

#define TERMS_PER_LANE 8 /* of a row: two rounds */
/* More would make a lone block's merges slower than they make its passes quicker. */
#define MOST_LANES_IF_SMALL 512
#define SHARED_BYTES_PER_LANE 192 /* beyond this, shared memory would leave most lanes idle */

/* Of the program's largest matrix, in each respect. */
struct census {
    uint64_t entries, longest, tiles;
};

static struct census count_entries(const struct rtc_fused_call *call)
{
    const uint32_t matrices = call->n > 0 ? call->program->operands.matrices : 0;
    struct census most = {0};
    if (matrices && !call->operands)
        return (struct census){rtc_capped_product((uint64_t)call->n, TERMS_PER_LANE),
                               TERMS_PER_LANE, 0};
    RTC_EACH_BIT (i, matrices) {
        const struct rtc_pattern *pattern = rtc_pattern_of(rtc_matrix_of(call, i));
        most = (struct census){rtc_max(most.entries, pattern->entries),
                               rtc_max(most.longest, pattern->csr.longest),
                               rtc_max(most.tiles, pattern->csr.tiles)};
    }
    return most;
}

static uint64_t clamped(uint64_t value, uint64_t least, uint64_t most)
{
    return rtc_max(rtc_min(value, most), least);
}

/* As few lanes, in whole waves, as take `wanted` in no more rounds than `most` would. */
static uint64_t evened_out(uint64_t wanted, uint64_t most)
{
    const uint64_t waves = rtc_quotient_up(wanted, WAVE);
    const uint64_t rounds = rtc_quotient_up(waves, rtc_quotient_up(most, WAVE));
    return rtc_quotient_up(waves, rounds) * WAVE;
}

/* Enough for an average row, and then as many of the `spare` lanes as the longest can use. */
static unsigned choose_row_bits(uint64_t n, struct census matrix, uint64_t spare)
{
    unsigned bits = rtc_bits(rtc_quotient_up(matrix.entries / n, TERMS_PER_LANE));
    while (bits < RTC_TEAM_BITS && matrix.longest > (uint64_t)TERMS_PER_LANE << bits &&
           n << (bits + 1) <= spare)
        bits++;
    return (unsigned)rtc_min(bits, RTC_TEAM_BITS);
}

static uint64_t most_blocks(const struct rtc_device *device, uint64_t work, uint64_t batch)
{
    const struct rtc_traits *traits = &device->traits;
    const uint64_t units = rtc_min(traits->units, RTC_MOST_PARTS);
    if (work <= MOST_WORK_IN_ONE_BLOCK)
        return 1;
    if (!traits->split_l2)
        return rtc_max(units / batch, 1);
    const uint64_t balanced = (uint64_t)1 << (rtc_bits(work) - WORK_BITS_PER_RELEASE) / 2;
    return clamped(rtc_min(units, traits->releases) / batch, 1, balanced);
}

/* Few lanes waste the least in merges, so an item gets more only while the device has idle ones. */
static void lay_out_in_one_block(const struct rtc_fused_call *call, uint64_t wanted,
                                 bool has_spills, struct rtc_persistent_layout *layout)
{
    const struct rtc_shape_of_kernel *shape = &call->program->shape;
    const uint64_t widest = BLOCK * shape->resident, batch = (uint64_t)call->batch;
    const uint64_t all_lanes = call->handle->stream.device->traits.units * widest;
    const uint64_t buffer_bytes = 2 * widest / TEAM * shape->totals_bytes;
    layout->is_small = !shape->calls_passes && !has_spills && call->n > 0 &&
                       call->n <= UINT16_MAX &&
                       layout->vector_bytes + buffer_bytes <= RTC_MOST_SHARED_BYTES;
    const uint64_t least = layout->is_small ? layout->vector_bytes / SHARED_BYTES_PER_LANE : BLOCK;
    const uint64_t most = wanted > 4 * widest ? widest : rtc_min(widest, MOST_LANES_IF_SMALL);
    const uint64_t lanes = clamped(
        rtc_max(rtc_min(wanted > BLOCK ? wanted / 2 : wanted, all_lanes / batch), least), 1, most);
    layout->lanes = lanes <= TEAM      ? TEAM
                    : layout->is_small ? evened_out(wanted, lanes)
                                       : rtc_quotient_up(lanes, WAVE) * WAVE;
    layout->seats = layout->is_small
                        ? rtc_min(batch, UINT32_MAX / layout->lanes)
                        : rtc_min(batch, rtc_min(all_lanes / layout->lanes, RTC_MOST_GRID_ROWS));
}

static void lay_out_on_gpu(const struct rtc_fused_call *call, uint64_t n, struct census matrix,
                           struct rtc_persistent_layout *layout)
{
    const uint64_t batch = (uint64_t)call->batch, widest = BLOCK * call->program->shape.resident;
    const uint64_t blocks =
        most_blocks(call->handle->stream.device, matrix.entries + n * WORK_PER_ELEMENT, batch);
    layout->row_bits = choose_row_bits(n, matrix, blocks > 1 ? blocks * widest / 2 : 0);
    layout->spills = matrix.longest > RTC_LONGEST_UNCUT_ROW ? matrix.tiles : 0;
    const uint64_t wanted = n << layout->row_bits;
    if (blocks == 1) {
        lay_out_in_one_block(call, wanted, layout->spills, layout);
        return;
    }
    layout->lanes = rtc_max(evened_out(rtc_quotient_up(wanted, blocks), widest), BLOCK / 2);
    layout->chunks = layout->blocks =
        layout->spills ? blocks : rtc_min(blocks, rtc_quotient_up(wanted, layout->lanes));
    layout->seats = batch;
}

/* The chunks do not depend on the threads, and so neither do the results. */
static void lay_out_serially(const struct rtc_fused_call *call, uint64_t work,
                             struct rtc_persistent_layout *layout)
{
    const uint64_t batch = (uint64_t)call->batch, units = call->handle->stream.device->traits.units;
    layout->chunks =
        clamped(work / WORK_PER_SERIAL_CHUNK, 1, rtc_max(MOST_SERIAL_CHUNKS / batch, 1));
    layout->blocks = clamped(units / batch, 1, layout->chunks);
    layout->seats = layout->chunks > 1 ? batch : rtc_min(batch, units);
}

struct rtc_scratch_size rtc_persistent_scratch(const struct rtc_shape_of_kernel *shape,
                                               uint64_t seats, uint64_t chunks)
{
    return (struct rtc_scratch_size){seats * RTC_CREW_COUNTERS * sizeof(rtc_u32),
                                     seats * 2 * chunks * shape->totals_bytes};
}

struct rtc_persistent_layout rtc_lay_out_persistent(const struct rtc_fused_call *call)
{
    const struct rtc_shape_of_kernel *shape = &call->program->shape;
    const struct census matrix = count_entries(call);
    const uint64_t n = shape->has_elements ? clamped((uint64_t)call->n, 1, RTC_MOST_BYTES / 64) : 1;
    const uint64_t work = matrix.entries + n * WORK_PER_ELEMENT, batch = (uint64_t)call->batch;
    struct rtc_persistent_layout layout = {.lanes = 1, .chunks = 1, .blocks = 1};
    layout.vector_bytes =
        rtc_capped_product(shape->scratch_bytes, (uint64_t)RTC_PADDED((int64_t)n));
    if (call->handle->stream.device->serial)
        lay_out_serially(call, work, &layout);
    else
        lay_out_on_gpu(call, n, matrix, &layout);

    /* A loop is likely to make its passes many times, which is worth a cpu's threads sooner. */
    layout.bytes_moved = rtc_capped_product(rtc_capped_product(work, batch), 16 * sizeof(double));
    if (layout.chunks > 1)
        layout.scratch = rtc_persistent_scratch(shape, layout.seats, layout.chunks);
    else if (!layout.is_small && layout.seats < batch && batch <= UINT32_MAX)
        layout.scratch.counter_bytes = sizeof(rtc_u32);
    return layout;
}

uint64_t rtc_persistent_vector_bytes(const struct rtc_fused_call *call,
                                     const struct rtc_persistent_layout *layout, bool pauses)
{
    const uint64_t spills = layout->spills * (uint64_t)call->program->shape.most_products;
    return rtc_capped_product(pauses             ? (uint64_t)call->batch
                              : layout->is_small ? 0
                                                 : layout->seats,
                              layout->vector_bytes + spills * sizeof(rtcblas_double_complex));
}

uint64_t rtc_pause_bytes(const struct rtc_fused_call *call)
{
    return sizeof(rtc_u64) +
           rtc_capped_product((uint64_t)call->batch,
                              sizeof(rtc_u64) + call->program->shape.scalars_bytes);
}

/* The rates are those of a slow device, and a turn is taken to have two products and two passes. */
uint32_t rtc_turns_in_stint(const struct rtc_fused_call *call,
                            const struct rtc_persistent_layout *layout)
{
    const double least_microseconds = 10, gpu_unit_rate = 8000, cpu_unit_rate = 2000; /* bytes/us */
    const struct rtc_device *device = call->handle->stream.device;
    const struct rtc_shape_of_kernel *shape = &call->program->shape;
    const double entry_bytes = (double)(shape->widest_bytes + sizeof(int32_t));
    const double item_bytes = 2 * ((double)count_entries(call).entries * entry_bytes +
                                   (double)call->n * (double)shape->moved_bytes);
    const double rate = (device->serial ? cpu_unit_rate : gpu_unit_rate) *
                        (double)rtc_min(device->traits.units, layout->seats * layout->blocks);
    const double turn = least_microseconds + item_bytes * (double)call->batch / rate;
    return (uint32_t)((double)device->traits.stint / turn) + 1;
}
