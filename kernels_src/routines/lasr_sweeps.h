/* lasr_sweeps: many sweeps in one pass over the matrix.
 *
 * A sweep takes a line's numbers in order, carries one, and gives out the rest one position late.
 * So sweeps can be chained: the j-th of a pass applies rotation t - j - 1 to the number that comes
 * t-th in its stream. Identity rotations before the first and after the last fill and drain it.
 *
 * Half of the block is a pipeline of stages, each with a few sweeps and all of the strip's lines.
 * In a round, each stage takes one chunk of the stream through its sweeps, a chunk behind the stage
 * before it. A tile has as many chunks as there are stages, so two tiles hold all that is under
 * way. The other half of the block replaces the older tile in the one round when no stage is in it.
 */

#if RTC_RUN == 1

#define RTC_HALF_BITS (RTC_GPU_BLOCK_BITS - 1)
#define RTC_HALF (1 << RTC_HALF_BITS)
#define RTC_HELD (RTC_TILE_REALS / RTC_HALF)
#define RTC_LINES (RTC_HELD / RTC_CHUNK) /* of reals, that a thread rotates */
#define RTC_BROUGHT (RTC_MOST_SWEEPS * RTC_CHUNK / RTC_HALF)

/* One round's rotations, a chunk for each sweep. The spare one puts sweeps in different banks. */
typedef struct {
    rotation_t of_sweep[RTC_MOST_SWEEPS][RTC_CHUNK + 1];
    union {
        unsigned char each[RTC_CHUNK];
        rtc_u64 any;
    } skips[RTC_MOST_SWEEPS];
} round_t;

typedef struct {
    real_t *strip;
    sweep_t first_sweep;
    int lines, sweeps, per_stage, stages;
    rtc_i64 chunks;
} pass_t;

RTC_FN void sweep_chunk(const round_t *round, int first, int count, int may_skip, real_t *carried,
                        real_t *chunk)
{
    RTC_EACH (j, count) {
        RTC_UNROLL
        for (int k = 0; k < RTC_CHUNK; k++) {
            const rotation_t rotation = round->of_sweep[first + j][k];
            const int skips = may_skip && round->skips[first + j].each[k];
            RTC_UNROLL
            for (int l = 0; l < RTC_LINES; l++)
                chunk[k * RTC_LINES + l] = carry_past(
                    rotation, skips, 0, &carried[j * RTC_LINES + l], chunk[k * RTC_LINES + l]);
        }
    }
}

/* Takes a thread's part of a chunk through `count` sweeps, which is a constant. Testing for
 * identities would cost as much as rotating, so it is done only where there are some. */
RTC_FN void sweep_group(const round_t *round, int first, int count, real_t *carried, real_t *chunk)
{
    rtc_u64 skips = 0;
    RTC_EACH (j, count)
        skips |= round->skips[first + j].any;
    if (skips)
        sweep_chunk(round, first, count, 1, carried, chunk);
    else
        sweep_chunk(round, first, count, 0, carried, chunk);
}

/* Where the stream's chunk is in the two tiles. */
RTC_FN int chunk_slot(const struct rtc_rotations_args *args, const pass_t *pass, rtc_i64 chunk)
{
    return ((int)chunk & (2 * pass->stages - 1)) * RTC_CHUNK * tile_pitch(args);
}

RTC_FN void run_stage(const struct rtc_rotations_args *args, const pass_t *pass, rtc_i64 round,
                      const round_t *rotations, real_t *tiles, real_t *carried)
{
    const rtc_u32 lane_bits = RTC_HALF_BITS + RTC_CHUNK_BITS - args->position_bits;
    const int thread = recomputed_thread(), stage = thread >> lane_bits;
    const int first = stage * pass->per_stage, left = pass->sweeps - first;
    const int count = left < pass->per_stage ? left : pass->per_stage;
    if (count <= 0 || (rtc_u64)(round - 1 - stage) >= (rtc_u64)pass->chunks)
        return;
    const int lanes = 1 << lane_bits, pitch = tile_pitch(args);
    real_t *at = tiles + chunk_slot(args, pass, round - 1 - stage) + (thread & (lanes - 1));
    real_t chunk[RTC_HELD];
    RTC_UNROLL
    for (int k = 0; k < RTC_HELD; k++)
        chunk[k] = at[k / RTC_LINES * pitch + k % RTC_LINES * lanes];
    if (count >= 4)
        sweep_group(rotations, first, 4, carried, chunk);
    if (count == 8)
        sweep_group(rotations, first + 4, 4, carried + 4 * RTC_LINES, chunk);
    if (count & 2)
        sweep_group(rotations, first + (count & 4), 2, carried + 4 * RTC_LINES, chunk);
    if (count & 1)
        sweep_group(rotations, first + count - 1, 1, carried + 6 * RTC_LINES, chunk);
    RTC_UNROLL
    for (int k = 0; k < RTC_HELD; k++)
        at[k / RTC_LINES * pitch + k % RTC_LINES * lanes] = chunk[k];
}

/* Lays out the next round's rotations, and starts to load those of the round after it. */
RTC_FN void bring_rotations(const struct rtc_rotations_args *args, const pass_t *pass,
                            rtc_i64 round, round_t *next, rotation_t *held)
{
    const int lane = recomputed_thread() - RTC_HALF;
    const int j = lane / (RTC_CHUNK / RTC_BROUGHT), place = lane % (RTC_CHUNK / RTC_BROUGHT);
    if (j >= pass->sweeps)
        return;
    const sweep_t sweep = {pass->first_sweep.c + j * args->ldc,
                           pass->first_sweep.s + j * args->lds};
    const int stage = j * (256 / pass->per_stage + 1) >> 8; /* j / per_stage */
    RTC_UNROLL
    for (int b = 0; b < RTC_BROUGHT; b++) {
        const int k = place + b * (RTC_CHUNK / RTC_BROUGHT);
        const rtc_i64 r = round * RTC_CHUNK + (k - stage * RTC_CHUNK - j - 1);
        const rotation_t rotation = settled(args, held[b], r);
        next->of_sweep[j][k] = rotation;
        next->skips[j].each[k] = (unsigned char)is_identity(rotation);
        held[b] = fetch_rotation(args, sweep, r + RTC_CHUNK);
    }
}

/* Replaces the older tile, and starts to load the one after the new one. */
RTC_FN void move_tiles(const struct rtc_rotations_args *args, const pass_t *pass, rtc_i64 round,
                       real_t *tiles, real_t *held)
{
    const share_t share =
        find_share(args, pass->strip, pass->lines, recomputed_thread() - RTC_HALF, RTC_HALF);
    const rtc_i64 first = round * RTC_CHUNK, length = args->rotations + 1;
    const int positions = 1 << args->position_bits;
    real_t *tile = tiles + chunk_slot(args, pass, round);
    if (round >= 2 * pass->stages)
        store_tile(args, &share, first - 2 * positions - pass->sweeps, length, tile, RTC_HELD);
    if (round >= 0)
        place_tile(&share, tile, held, RTC_HELD);
    fetch_tile(args, &share, round < 0 ? 0 : first + positions, length, held, RTC_HELD);
}

/* Applies `count` sweeps, from sweep `first` on, to a strip. */
RTC_FN void run_pass(const struct rtc_rotations_args *args, rtc_i64 item, rtc_i64 first_line,
                     rtc_i64 first, int count)
{
    RTC_SHARED real_t tiles[2 * (RTC_TILE_REALS + RTC_HALF)];
    RTC_SHARED round_t rounds[2];
    const rtc_u32 stage_bits = args->position_bits - RTC_CHUNK_BITS;
    pass_t pass;
    pass.strip = item_reals(args->a, args->indirect, item) + first_line * args->line_step;
    pass.first_sweep = find_sweep(args, item, first);
    pass.lines = clamped(args->lines - first_line, 1 << args->line_bits);
    pass.sweeps = count;
    pass.stages = 1 << stage_bits;
    pass.per_stage = (count + pass.stages - 1) >> stage_bits;
    pass.chunks = (args->rotations + count + RTC_CHUNK) >> RTC_CHUNK_BITS;
    const rtc_i64 last_round = ((pass.chunks + pass.stages - 1) | (pass.stages - 1)) + 1;

    /* A stage's carried numbers, or else the share of a tile that is on its way. */
    real_t kept[RTC_HELD] = {0};
    rotation_t brought[RTC_BROUGHT] = {{0}};
    RTC_NO_UNROLL
    for (rtc_i64 round = -1; round <= last_round; round++) {
        if (RTC_THREAD < RTC_HALF) {
            run_stage(args, &pass, round, &rounds[round & 1], tiles, kept);
        } else {
            bring_rotations(args, &pass, round, &rounds[(round + 1) & 1], brought);
            if (round < 0 || (round & (pass.stages - 1)) == 0)
                move_tiles(args, &pass, round, tiles, kept);
        }
        block_barrier();
    }
}

RTC_KERNEL(pipeline, struct rtc_rotations_args, 2)
{
    rtc_i64 item = RTC_BLOCK_Y, strip = RTC_BLOCK_X, sweep = 0;
    RTC_NO_UNROLL
    while (item < args.batch) {
        run_pass(&args, item, strip << args.line_bits, sweep,
                 clamped(args.sweeps - sweep, args.sweeps_per_pass));
        sweep += args.sweeps_per_pass;
        if (sweep >= args.sweeps)
            sweep = 0, strip += RTC_GRID_X;
        if (strip << args.line_bits >= args.lines)
            strip = RTC_BLOCK_X, item += RTC_GRID_Y;
    }
}

#else

/* Every module has every entry point, but on a CPU `main` takes any number of sweeps. */
RTC_KERNEL(pipeline, struct rtc_rotations_args, 0)
{
    sweep_serially(&args);
}

#endif
