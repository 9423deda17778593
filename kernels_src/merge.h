/* Merges the lanes' partial results over a team, a block and the blocks of a grid row. They are of
 * the type RTC_PARTIAL, or else state_t, and the routine provides
 *
 *     partial_t empty(void)
 *     partial_t merge(partial_t a, partial_t b)
 *
 * If it has a quicker way to merge a few partial results in each lane of a team, it names that
 *
 *     partial_t RTC_MERGE_TEAM(const partial_t own[], int count)
 *
 * The order of steps and merges depends only on the launch shape and the vectors' alignment, so a
 * repeated call gives the same bits. */

#if defined(RTC_PARTIAL)
typedef RTC_PARTIAL partial_t;
#else
typedef state_t partial_t;
#endif

#if !defined(RTC_MERGE_FN) /* a large program calls these, to keep one copy of each */
#define RTC_MERGE_FN RTC_FN
#endif

#define RTC_SMALL_PARTIAL 48 /* bytes */
#define RTC_WIDEST_WAVE 64

#define RTC_WORDS(type) ((int)((sizeof(type) + 3) / 4))

/* What lane ^ mask has. Whole teams must call it. With `swaps`, the mask is as for swap_lanes. */
RTC_FN partial_t exchange(partial_t own, rtc_u32 mask, int swaps)
{
    union {
        partial_t partial;
        rtc_u32 words[RTC_WORDS(partial_t)];
    } other;
    other.partial = own;
    RTC_UNROLL
    for (int left = RTC_WORDS(partial_t); left > 0; left -= RTC_SHUFFLE_WORDS) {
        rtc_u32 *words = other.words + (RTC_WORDS(partial_t) - left);
        const int count = left < RTC_SHUFFLE_WORDS ? left : RTC_SHUFFLE_WORDS;
        if (swaps)
            swap_lanes(words, count, mask);
        else
            shuffle_xor(words, count, mask);
    }
    return other.partial;
}

RTC_FN partial_t from_lane(partial_t own, rtc_u32 mask)
{
    return exchange(own, mask, 0);
}

/* Merges over groups of 2^lane_bits neighbouring lanes, at most a team. */
RTC_MERGE_FN partial_t merge_lanes(partial_t partial, rtc_u32 lane_bits)
{
    for (rtc_u32 bit = 0; bit < lane_bits; bit++)
        partial = merge(partial, exchange(partial, 1U << bit, 1));
    return partial;
}

/* Merges over the block; thread 0 gets the result. Leaving all merges to one wave is far less work,
 * but needs shared memory for every lane, so large partial results are first merged by teams. */
RTC_MERGE_FN partial_t merge_block(partial_t partial)
{
    enum {
        FOLD_BITS = sizeof(partial_t) <= RTC_SMALL_PARTIAL ? 0 : RTC_TEAM_BITS,
        LEFT = 1 << (RTC_GPU_BLOCK_BITS - FOLD_BITS),
        LANE_BITS = FOLD_BITS ? RTC_GPU_BLOCK_BITS - FOLD_BITS : RTC_TEAM_BITS,
        EACH = LEFT >> LANE_BITS
    };
    RTC_SHARED partial_t left[RTC_BLOCK == 1 ? 1 : LEFT];
    if (RTC_BLOCK == 1)
        return partial;
    partial = merge_lanes(partial, FOLD_BITS);
    block_barrier(); /* the previous call may still be reading */
    if (RTC_THREAD % (1U << FOLD_BITS) == 0)
        left[RTC_THREAD >> FOLD_BITS] = partial;
    barrier_before_release();
    if (RTC_THREAD >= RTC_WIDEST_WAVE)
        return partial;
    partial_t own[EACH];
    RTC_UNROLL
    for (int k = 0; k < EACH; k++)
        own[k] = left[RTC_THREAD % (1U << LANE_BITS) + (k << LANE_BITS)];
#if defined(RTC_MERGE_TEAM)
    return RTC_MERGE_TEAM(own, EACH);
#else
    RTC_UNROLL
    for (int k = EACH - 1; k > 0; k--) /* as a tree, whose branches overlap in time */
        own[(k - 1) / 2] = merge(own[(k - 1) / 2], own[k]);
    return merge_lanes(own[0], LANE_BITS);
#endif
}

/* Merges `count` partial results in memory. Few are not worth a barrier. */
RTC_MERGE_FN partial_t merge_array(const partial_t *partials, rtc_u32 count)
{
    enum {
        HELD = sizeof(partial_t) <= RTC_SMALL_PARTIAL ? 3 : 1
    };
    const int is_few = RTC_BLOCK > 1 && count <= HELD << RTC_TEAM_BITS;
    const rtc_u32 lanes = is_few ? 1U << RTC_TEAM_BITS : RTC_BLOCK;
    partial_t held[HELD];
    RTC_UNROLL
    for (rtc_u32 k = 0; k < HELD; k++) {
        held[k] = empty();
        if (RTC_THREAD + k * lanes < count)
            held[k] = partials[RTC_THREAD + k * lanes];
    }
    if (is_few && RTC_THREAD >= RTC_WIDEST_WAVE)
        return held[0];
#if defined(RTC_MERGE_TEAM)
    if (is_few)
        return RTC_MERGE_TEAM(held, HELD);
#endif
    RTC_UNROLL
    for (rtc_u32 k = 1; k < HELD; k++)
        if (k * lanes < count)
            held[0] = merge(held[0], held[k]);
    RTC_NO_UNROLL
    for (rtc_u32 part = RTC_THREAD + HELD * lanes; part < count; part += lanes)
        held[0] = merge(held[0], partials[part]);
    return is_few ? merge_lanes(held[0], RTC_TEAM_BITS) : merge_block(held[0]);
}

/* Each block of an item leaves its partial result in scratch and takes a ticket. Returns whether
 * this block was the last; its thread 0 then has them all, merged in their fixed order. With no
 * tickets none is the last, and a second launch calls merge_left_parts. */
RTC_FN int merge_parts(rtc_u64 all_partials, rtc_u64 tickets, rtc_i64 item, partial_t *partial)
{
    RTC_SHARED int is_last;
    partial_t *partials = (partial_t *)global_pointer(all_partials) + item * RTC_GRID_X;
    if (RTC_THREAD == 0)
        partials[RTC_BLOCK_X] = *partial;
    if (RTC_SPLIT_L2 && !tickets)
        return 0;
    if (RTC_THREAD == 0)
        is_last = takes_last_ticket((rtc_u32 *)global_pointer(tickets) + item, RTC_GRID_X);
    block_barrier();
    if (!is_last)
        return 0;
    *partial = merge_array(partials, RTC_GRID_X);
    return 1;
}

/* In the second launch, each item is a row of the grid with one block. */
RTC_FN partial_t merge_left_parts(rtc_u64 all_partials, rtc_u32 parts)
{
    return merge_array((const partial_t *)global_pointer(all_partials) + RTC_BLOCK_Y * parts,
                       parts);
}

/* Merges over a group (group.h). Returns whether this block or team has the result, which is then
 * in the group's first lane. */
RTC_FN int merge_group(const group_t *group, rtc_u64 partials, rtc_u64 tickets, partial_t *partial)
{
    if (group->kind == OF_LEFT_PARTS)
        *partial = merge_left_parts(partials, group->parts);
    else if (group->kind == IN_TEAM)
        *partial = merge_lanes(*partial, group->lane_bits);
    else
        *partial = merge_block(*partial);
    return group->kind != OF_BLOCKS || group->parts == 1 ||
           merge_parts(partials, tickets, group->item, partial);
}

/* Gives every lane of a group within one block the first lane's result, and its sight of the
 * others' stores. Lanes merge in different orders, so their own may differ. */
RTC_FN partial_t share_in_group(const group_t *group, partial_t partial)
{
    RTC_SHARED partial_t of_block;
    if (RTC_BLOCK == 1)
        return partial;
    if (group->kind != IN_TEAM && RTC_THREAD == 0)
        of_block = partial;
    group_barrier(group);
    return group->kind == IN_TEAM ? from_lane(partial, group->lane) : of_block;
}

#undef merge /* that launch's entry point has the name */
