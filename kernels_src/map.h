/* Applies a routine's step to every element of every item. Beside what walk.h needs, it provides
 *
 *     int begin(const walk_args_t *args, rtc_i64 item, state_t *state)
 *
 * which loads an item's scalars, and returns whether there is anything to do.
 *
 * The blocks of a grid row share the tiles of one item, or a block holds many short items. Given
 * one lane and one element a round, the steps run in order, which an increment of 0 may need. */

/* Returns whether the item reaches the block's next tile. */
RTC_FN int map_tile(const walk_args_t *args, rtc_i64 item, rtc_i64 tile, rtc_u32 lanes)
{
    state_t state;
    if (!begin(args, item, &state))
        return 0;
    const walk_t w = walk_open(args, item, &state, lanes, RTC_GRID_X > 1);
    if (tile == 0)
        walk_edges(&w, &state);
    walk_tile(&w, &state, tile);
    return walk_has_tile(&w, tile + RTC_GRID_X);
}

/* One flat loop, which nearly always runs once: nesting it would have the compiler keep a dozen
 * precomputed steps in registers, at the cost of occupancy. */
RTC_KERNEL(main, walk_args_t, 0)
{
    const rtc_u32 lane_bits = RTC_BLOCK == 1 ? 0 : args.lane_bits;
    const rtc_u32 per_block = RTC_BLOCK >> lane_bits;
    rtc_i64 item = RTC_BLOCK_Y * per_block + (RTC_THREAD >> lane_bits), tile = RTC_BLOCK_X;

    RTC_NO_UNROLL
    while (item < args.batch) {
        if (map_tile(&args, item, tile, recomputed(1U << lane_bits))) {
            tile += RTC_GRID_X;
        } else {
            tile = RTC_BLOCK_X;
            item += RTC_GRID_Y * per_block;
        }
    }
}
