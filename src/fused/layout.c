/* How a run is dealt out to lanes, blocks and launches. */
#include "fused/call.h"

#include "blas/extents.h"

/* One block gets through this many tiles twice before a second launch would have started. */
#define MOST_TILES_IN_ONE_LAUNCH 4
/* Teams that went through longer items would push each other's out of the caches between passes. */
#define MOST_TEAM_ROUNDS_IN_PASSES 2
/* The tiles for each block, where it has much to work out before its first. */
#define TILES_AFTER_COSTLY_START 8
/* The blocks for each unit, where the vectors fit the cache and blocks take longer to start than
 * their loads do. */
#define BLOCKS_IN_CACHE 4

unsigned rtc_fused_gather_bits(const struct rtc_program *program, bool contiguous,
                               uint64_t widest_increment)
{
    const struct rtc_shape_of_kernel *shape = &program->shape;
    const bool writes = program->operands.written & program->operands.vectors;
    return shape->depth_bits +
           (unsigned)rtc_min(shape->pack_bits, rtc_gather_bits(shape->widest_bytes, contiguous,
                                                               widest_increment, writes));
}

/* With runs, the blocks in progress go through one stretch together, so that a stencil finds the
 * rows and planes that they share in the cache. */
static void lay_out_map(const struct rtc_fused_call *call, uint64_t pieces,
                        struct rtc_fused_layout *chosen)
{
    const struct rtc_shape_of_kernel *shape = &call->program->shape;
    const struct rtc_device *device = call->handle->stream.device;
    const uint64_t tiles = chosen->tiles, resident = rtc_resident_blocks(device);
    uint64_t each = 1;
    chosen->layout = rtc_map_layout(device, pieces, (uint64_t)call->batch);
    if (shape->has_costly_start) {
        each = rtc_max(rtc_min(rtc_quotient_up(tiles, resident), TILES_AFTER_COSTLY_START),
                       rtc_quotient_up(tiles, RTC_MOST_BLOCKS));
        chosen->run = each;
        chosen->abreast = (uint64_t)1 << rtc_bits(device->traits.units / 2 + 1);
    } else if (tiles > resident && call->batch == 1 && !device->serial &&
               !rtc_exceeds_cache(device, (uint64_t)call->n * shape->moved_bytes)) {
        each = rtc_quotient_up(tiles, rtc_max(device->traits.units, 1) * BLOCKS_IN_CACHE);
    }
    if (each > 1)
        chosen->layout.columns = rtc_quotient_up(tiles, each);
}

static struct rtc_layout lay_out_passes(const struct rtc_fused_call *call, uint64_t pieces)
{
    const struct rtc_shape_of_kernel *shape = &call->program->shape;
    const struct rtc_device *device = call->handle->stream.device;
    const uint64_t batch = (uint64_t)call->batch, resident = rtc_resident_blocks(device);
    struct rtc_layout layout = rtc_reduction_layout(device, pieces, batch);
    if (layout.in_teams && shape->pass_count > 1 &&
        rtc_chunks(pieces, RTC_TEAM_BITS) > MOST_TEAM_ROUNDS_IN_PASSES)
        layout = (struct rtc_layout){1, rtc_min(batch, RTC_MOST_GRID_ROWS), rtc_block_bits(device),
                                     false};
    if (shape->pass_count > 1 && rtc_tiles(device, pieces) <= MOST_TILES_IN_ONE_LAUNCH)
        layout.columns = 1;
    if (batch == 1 && !device->serial)
        layout.columns = rtc_min(layout.columns, device->traits.units * shape->resident);
    if (shape->scratch_bytes && layout.columns == 1)
        layout.rows = rtc_min(layout.rows, resident);
    return layout;
}

struct rtc_scratch_size rtc_fused_scratch(const struct rtc_shape_of_kernel *shape, uint64_t items,
                                          uint64_t blocks)
{
    return (struct rtc_scratch_size){items * sizeof(rtc_u32), items * 2 * shape->scalars_bytes +
                                                                  blocks * shape->totals_bytes};
}

struct rtc_fused_layout rtc_fused_lay_out(const struct rtc_fused_call *call, unsigned gather_bits)
{
    const struct rtc_shape_of_kernel *shape = &call->program->shape;
    const struct rtc_device *device = call->handle->stream.device;
    const uint64_t pieces =
        call->n > 0 && shape->has_elements ? rtc_chunks((uint64_t)call->n, gather_bits) : 1;
    struct rtc_fused_layout chosen = {.tiles = rtc_tiles(device, pieces)};
    if (shape->is_map)
        lay_out_map(call, pieces, &chosen);
    else
        chosen.layout = lay_out_passes(call, pieces);
    const struct rtc_layout layout = chosen.layout;
    chosen.is_shared = !shape->is_map && layout.columns > 1;
    if (chosen.is_shared)
        chosen.scratch = rtc_fused_scratch(shape, layout.rows, layout.rows * layout.columns);
    if (shape->scratch_bytes) {
        const uint64_t seats = rtc_min((uint64_t)call->batch,
                                       layout.rows << (rtc_block_bits(device) - layout.lane_bits));
        const uint64_t length =
            (uint64_t)RTC_PADDED((int64_t)rtc_min((uint64_t)call->n, RTC_MOST_BYTES));
        chosen.vector_bytes = rtc_capped_product(seats * shape->scratch_bytes, length);
    }
    return chosen;
}

struct rtc_fused_layout rtc_fused_lay_out_contiguous(const struct rtc_fused_call *call)
{
    return rtc_fused_lay_out(call, rtc_fused_gather_bits(call->program, true, 1));
}

int rtc_fused_count_launches(const struct rtc_fused_call *call)
{
    const struct rtc_shape_of_kernel *shape = &call->program->shape;
    if (!rtc_fused_has_work(call) || shape->is_persistent)
        return rtc_fused_has_work(call);
    const struct rtc_fused_layout chosen = rtc_fused_lay_out_contiguous(call);
    const bool merges_apart =
        rtc_merges_apart(call->handle->stream.device, chosen.layout.columns * chosen.layout.rows);
    int count = 0;
    for (int pass = 0; pass < shape->pass_count; pass++)
        count += 1 + (merges_apart && shape->merges[pass]);
    return chosen.is_shared ? count : 1;
}
