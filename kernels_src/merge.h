/* Merges the lanes' partial results over a team, a block and the blocks of a grid row. They are of
 * the type RTC_PARTIAL, or else state_t, and the routine provides
 *
 *     partial_t empty(void)
 *     partial_t merge(partial_t a, partial_t b)
 *
 * The order of steps and merges depends only on the launch shape and the vectors' alignment, so a
 * repeated call gives the same bits. */

#if defined(RTC_PARTIAL)
typedef RTC_PARTIAL partial_t;
#else
typedef state_t partial_t;
#endif

#define RTC_WORDS(type) ((int)((sizeof(type) + 3) / 4))

/* What lane ^ mask has. Whole teams must call it. */
RTC_FN partial_t from_lane(partial_t own, rtc_u32 mask)
{
    union {
        partial_t partial;
        rtc_u32 words[RTC_WORDS(partial_t)];
    } other;
    other.partial = own;
    RTC_UNROLL
    for (int left = RTC_WORDS(partial_t); left > 0; left -= RTC_SHUFFLE_WORDS)
        shuffle_xor(other.words + (RTC_WORDS(partial_t) - left),
                    left < RTC_SHUFFLE_WORDS ? left : RTC_SHUFFLE_WORDS, mask);
    return other.partial;
}

/* Merges over groups of 2^lane_bits neighbouring lanes, at most a team. */
RTC_FN partial_t merge_lanes(partial_t partial, rtc_u32 lane_bits)
{
    for (rtc_u32 bit = 0; bit < lane_bits; bit++)
        partial = merge(partial, from_lane(partial, 1U << bit));
    return partial;
}

/* Merges over the block; thread 0 gets the result. */
RTC_FN partial_t merge_block(partial_t partial)
{
    RTC_SHARED partial_t of_team[1U << (RTC_GPU_BLOCK_BITS - RTC_TEAM_BITS)];
    const rtc_u32 team_bits = RTC_GPU_BLOCK_BITS - RTC_TEAM_BITS, widest_wave = 64;
    if (RTC_BLOCK == 1)
        return partial;
    partial = merge_lanes(partial, RTC_TEAM_BITS);
    block_barrier(); /* the previous call may still be reading */
    if (RTC_THREAD % (1U << RTC_TEAM_BITS) == 0)
        of_team[RTC_THREAD >> RTC_TEAM_BITS] = partial;
    block_barrier();
    if (RTC_THREAD < widest_wave)
        partial = merge_lanes(of_team[RTC_THREAD % (1U << team_bits)], team_bits);
    return partial;
}

/* Each block of an item leaves its partial result in scratch and takes a ticket. Returns whether
 * this block was the last; its thread 0 then has them all, merged in their fixed order. */
RTC_FN int merge_parts(rtc_u64 all_partials, rtc_u64 tickets, rtc_i64 item, partial_t *partial)
{
    RTC_SHARED int is_last;
    partial_t *partials = (partial_t *)global_pointer(all_partials) + item * RTC_GRID_X;
    if (RTC_THREAD == 0) {
        partials[RTC_BLOCK_X] = *partial;
        is_last = takes_last_ticket((rtc_u32 *)global_pointer(tickets) + item, RTC_GRID_X);
    }
    block_barrier();
    if (!is_last)
        return 0;
    *partial = empty();
    for (rtc_u32 part = RTC_THREAD; part < RTC_GRID_X; part += RTC_BLOCK)
        *partial = merge(*partial, partials[part]);
    *partial = merge_block(*partial);
    return 1;
}
