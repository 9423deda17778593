/* lasr_sweeps: many sweeps in one pass over the matrix.
 *
 * A sweep takes a line's numbers in order, carries one, and gives out the rest one position late.
 * So sweeps can be chained: the j-th of a pass applies rotation t - j - 1 to the number that comes
 * t-th in its stream. Identity rotations before the first and after the last fill and drain it.
 *
 * The block is a pipeline of stages, each with some of the sweeps and all of the strip's lines. In
 * a round, each stage takes one chunk of the stream through its sweeps, a chunk behind the stage
 * before it. A tile has as many chunks as there are stages, so two tiles hold all that is under
 * way, and the older is replaced in the one round when no stage is in it. */

#if RTC_RUN == 1

#define RTC_LINES (RTC_SHARE / RTC_CHUNK) /* of reals, that a thread rotates */

typedef char each_thread_brings_a_rotation[RTC_MOST_SWEEPS * RTC_CHUNK == RTC_BLOCK ? 1 : -1];

/* One round's rotations, a chunk for each sweep. The spare one puts sweeps in different banks. */
typedef struct {
    rotation_t of_sweep[RTC_MOST_SWEEPS][RTC_CHUNK + 1];
    union {
        unsigned char each[RTC_CHUNK];
        rtc_u64 any;
    } skips[RTC_MOST_SWEEPS];
} round_t;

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

/* Takes a thread's part of a chunk in shared memory through a stage's `count` sweeps. */
RTC_FN void run_stage(real_t *at, int pitch, int lanes, const round_t *rotations, int first,
                      int count, real_t *carried)
{
    real_t chunk[RTC_SHARE];
    RTC_UNROLL
    for (int k = 0; k < RTC_SHARE; k++)
        chunk[k] = at[k / RTC_LINES * pitch + k % RTC_LINES * lanes];
    RTC_UNROLL
    for (int j = 0; j < RTC_MOST_STAGE_SWEEPS; j += 4)
        if (count >= j + 4)
            sweep_group(rotations, first + j, 4, carried + j * RTC_LINES, chunk);
    /* If any are left over, the last four places in `carried` are free. */
    carried += (RTC_MOST_STAGE_SWEEPS - 4) * RTC_LINES;
    if (count & 2)
        sweep_group(rotations, first + (count & ~3), 2, carried, chunk);
    if (count & 1)
        sweep_group(rotations, first + count - 1, 1, carried + 2 * RTC_LINES, chunk);
    RTC_UNROLL
    for (int k = 0; k < RTC_SHARE; k++)
        at[k / RTC_LINES * pitch + k % RTC_LINES * lanes] = chunk[k];
}

/* Applies `count` sweeps, from sweep `first` on, to a strip. */
RTC_FN void run_pass(const struct rtc_rotations_args *args, rtc_i64 item, rtc_i64 first_line,
                     rtc_i64 first, int count)
{
    RTC_SHARED real_t tiles[2 * RTC_TILE_SLOTS];
    RTC_SHARED round_t rounds[2];
    const rtc_u32 stage_bits = args->position_bits - RTC_CHUNK_BITS;
    const int thread = recomputed_thread(), pitch = tile_pitch(args);
    const int stages = 1 << stage_bits, positions = stages * RTC_CHUNK;
    const int lanes = RTC_BLOCK >> stage_bits, stage = thread >> (RTC_BLOCK_BITS - stage_bits);
    const int per_stage = (count + stages - 1) >> stage_bits;
    const int own_count = clamped(count - stage * per_stage, per_stage);
    const rtc_i64 length = args->rotations + 1;
    const rtc_i64 chunks = (args->rotations + count + RTC_CHUNK) >> RTC_CHUNK_BITS;
    const rtc_i64 last_round = ((chunks + stages - 1) | (stages - 1)) + 1;
    const share_t share =
        find_share(args, item_reals(args->a, args->indirect, item) + first_line * args->line_step,
                   clamped(args->lines - first_line, 1 << args->line_bits), thread, RTC_BLOCK);

    /* Each thread brings the same place of the same sweep's chunk to every round. */
    const int j = thread / RTC_CHUNK < count ? thread / RTC_CHUNK : 0, k = thread % RTC_CHUNK;
    const int lag = j / per_stage * RTC_CHUNK + j + 1 - k;
    const sweep_t sweep = find_sweep(args, item, first + j);

    real_t carried[RTC_MOST_STAGE_SWEEPS * RTC_LINES] = {0}, held[RTC_SHARE];
    rotation_t brought = fetch_rotation(args, sweep, -lag);
    fetch_tile(args, &share, 0, length, held, RTC_SHARE);
    RTC_NO_UNROLL
    for (rtc_i64 round = 0; round <= last_round; round++) {
        const rtc_i64 position = round * RTC_CHUNK, chunk = round - 1 - stage;
        round_t *next = &rounds[(round + 1) & 1];
        const rotation_t rotation = settled(args, brought, position - lag);
        next->of_sweep[thread / RTC_CHUNK][k] = rotation;
        next->skips[thread / RTC_CHUNK].each[k] = (unsigned char)is_identity(rotation);
        brought = fetch_rotation(args, sweep, position + RTC_CHUNK - lag);

        if ((round & (stages - 1)) == 0) {
            real_t *tile = tiles + ((int)round & stages) * RTC_CHUNK * pitch;
            if (round >= 2 * stages)
                store_tile(args, &share, position - 2 * positions - count, length, tile, RTC_SHARE);
            place_tile(&share, tile, held, RTC_SHARE);
            fetch_tile(args, &share, position + positions, length, held, RTC_SHARE);
        }
        if (own_count > 0 && (rtc_u64)chunk < (rtc_u64)chunks)
            run_stage(tiles + ((int)chunk & (2 * stages - 1)) * RTC_CHUNK * pitch +
                          (thread & (lanes - 1)),
                      pitch, lanes, &rounds[round & 1], stage * per_stage, own_count, carried);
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
