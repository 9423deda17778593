/* lasr: one sweep. All threads move tiles, and one thread for each line of reals carries the sweep
 * through them. Few lines make long, narrow tiles, so that they too keep many loads in flight.
 * Small items get a part of the block and of its tile each. */

#if RTC_RUN == 1

/* Takes `carried` through the first `count` positions of a line in shared memory. */
RTC_FN real_t sweep_line(real_t *line, int pitch, const rotation_t *rotations, int count,
                         int is_pivot_fixed, real_t carried)
{
    RTC_NO_UNROLL
    for (; count > 0; count -= RTC_CHUNK, line += RTC_CHUNK * pitch, rotations += RTC_CHUNK) {
        real_t chunk[RTC_CHUNK];
        RTC_UNROLL
        for (int k = 0; k < RTC_CHUNK; k++)
            chunk[k] = line[k * pitch];
        RTC_UNROLL
        for (int k = 0; k < RTC_CHUNK; k++) {
            const rotation_t rotation = rotations[k];
            real_t further = carried;
            chunk[k] =
                carry_past(rotation, is_identity(rotation), is_pivot_fixed, &further, chunk[k]);
            carried = is_pivot_fixed || k < count ? further : carried;
        }
        RTC_UNROLL
        for (int k = 0; k < RTC_CHUNK; k++)
            line[k * pitch] = chunk[k];
    }
    return carried;
}

RTC_FN void sweep_strip(const struct rtc_rotations_args *args, rtc_i64 first_item,
                        rtc_i64 first_line, rtc_u32 lane_bits)
{
    RTC_SHARED real_t tiles[RTC_TILE_SLOTS];
    RTC_SHARED rotation_t all_rotations[RTC_BLOCK];
    const int thread = recomputed_thread();
    const int lane = thread & ((1 << lane_bits) - 1), place = thread >> lane_bits;
    const int positions = 1 << args->position_bits, pitch = tile_pitch(args);
    real_t *tile = tiles + place * positions * pitch;
    rotation_t *rotations = all_rotations + place * positions;

    /* Threads beyond the batch have no lines, but they too must reach the barriers. */
    const int has_item = first_item + place < args->batch;
    const rtc_i64 item = has_item ? first_item + place : first_item, count = args->rotations;
    const int lines = has_item ? clamped(args->lines - first_line, 1 << args->line_bits) : 0;
    real_t *strip = item_reals(args->a, args->indirect, item) + first_line * args->line_step;
    const share_t share = find_share(args, strip, lines, lane, 1 << lane_bits);
    const sweep_t sweep = find_sweep(args, item, 0);
    const int carries = lane < lines * RTC_WIDTH, shift = args->is_pivot_fixed ? 1 : 0;
    real_t *line = strip + (lane >> RTC_IMAG) * args->line_step + (lane & RTC_IMAG);

    real_t held[RTC_SHARE], carried = carries ? line[args->pivot * args->position_step] : 0;
    rotation_t rotation = fetch_rotation(args, sweep, lane & (positions - 1));
    fetch_tile(args, &share, 1, count + 1, held, RTC_SHARE);
    RTC_NO_UNROLL
    for (rtc_i64 r = 0; r < count; r += positions) {
        place_tile(&share, tile, held, RTC_SHARE);
        if (lane < positions)
            rotations[lane] = settled(args, rotation, r + lane);
        if (r + positions < count) {
            rotation = fetch_rotation(args, sweep, r + positions + (lane & (positions - 1)));
            fetch_tile(args, &share, r + positions + 1, count + 1, held, RTC_SHARE);
        }
        block_barrier();
        const int here = carries ? clamped(count - r, positions) : 0;
        carried = args->is_pivot_fixed
                      ? sweep_line(tile + lane, pitch, rotations, here, 1, carried)
                      : sweep_line(tile + lane, pitch, rotations, here, 0, carried);
        block_barrier();
        store_tile(args, &share, r + shift, count + shift, tile, RTC_SHARE);
    }
    if (carries)
        line[(args->is_pivot_fixed ? args->pivot : count) * args->position_step] = carried;
}

RTC_KERNEL(main, struct rtc_rotations_args, 3)
{
    const rtc_u32 tile_bits = args.line_bits + args.position_bits + RTC_IMAG;
    const rtc_u32 item_bits = RTC_TILE_BITS - (RTC_REAL_BYTES == 8 ? 3 : 2) - tile_bits;
    rtc_i64 items = RTC_BLOCK_Y, strip = RTC_BLOCK_X;
    RTC_NO_UNROLL
    while (items << item_bits < args.batch) {
        sweep_strip(&args, items << item_bits, strip << args.line_bits, RTC_BLOCK_BITS - item_bits);
        strip += RTC_GRID_X;
        if (strip << args.line_bits >= args.lines)
            strip = RTC_BLOCK_X, items += RTC_GRID_Y;
    }
}

#endif
