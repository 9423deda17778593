/* Reduces each item to one result in one launch. Beside what walk.h needs, the routine provides
 * result_t and
 *
 *     state_t empty(void)
 *     state_t merge(state_t a, state_t b)
 *     result_t finish(state_t state, rtc_u32 result_bytes)
 *
 * The order of steps and merges depends only on the launch shape and the vectors' alignment, so a
 * repeated call gives the same bits. */

#define RTC_WORDS(type) ((int)((sizeof(type) + 3) / 4))

typedef char partial_fits_its_scratch[sizeof(state_t) <= RTC_PARTIAL_BYTES ? 1 : -1];

/* A lane's share of the tiles part, part + parts, and so on. */
RTC_FN state_t reduce_lane(const struct rtc_walk_args *args, rtc_i64 item, rtc_u32 lanes,
                           rtc_u32 part, rtc_u32 parts)
{
    const walk_t w = walk_open(args, item, lanes, 0);
    state_t state = empty();
    RTC_NO_UNROLL
    for (rtc_i64 tile = part; walk_has_tile(&w, tile); tile += parts)
        walk_tile(&w, &state, tile);
    if (part == 0)
        walk_edges(&w, &state);
    return state;
}

/* Merges over groups of 2^lane_bits neighbouring lanes, at most a team. Whole waves must call it.
 */
RTC_FN state_t merge_lanes(state_t state, rtc_u32 lane_bits)
{
    for (rtc_u32 bit = 0; bit < lane_bits; bit++) {
        union {
            state_t state;
            rtc_u32 words[RTC_WORDS(state_t)];
        } other;
        other.state = state;
        shuffle_xor(other.words, RTC_WORDS(state_t), 1U << bit);
        state = merge(state, other.state);
    }
    return state;
}

/* Merges over the block; thread 0 gets the result. */
RTC_FN state_t merge_block(state_t state)
{
    RTC_SHARED state_t of_team[1U << (RTC_GPU_BLOCK_BITS - RTC_TEAM_BITS)];
    const rtc_u32 team_bits = RTC_GPU_BLOCK_BITS - RTC_TEAM_BITS, widest_wave = 64;
    if (RTC_BLOCK == 1)
        return state;
    state = merge_lanes(state, RTC_TEAM_BITS);
    block_barrier(); /* the previous call may still be reading */
    if (RTC_THREAD % (1U << RTC_TEAM_BITS) == 0)
        of_team[RTC_THREAD >> RTC_TEAM_BITS] = state;
    block_barrier();
    if (RTC_THREAD < widest_wave)
        state = merge_lanes(of_team[RTC_THREAD % (1U << team_bits)], team_bits);
    return state;
}

/* Each block of an item leaves its partial result and takes a ticket. Returns whether this block
 * was the last; its thread 0 then has all the partial results, merged in their fixed order. */
RTC_FN int merge_parts(const struct rtc_reduce_args *args, rtc_i64 item, state_t *state)
{
    RTC_SHARED int is_last;
    state_t *partials = (state_t *)global_pointer(args->partials) + item * RTC_GRID_X;
    rtc_u32 *tickets = (rtc_u32 *)global_pointer(args->tickets);
    if (RTC_THREAD == 0) {
        partials[RTC_BLOCK_X] = *state;
        is_last = takes_last_ticket(tickets + item, RTC_GRID_X);
    }
    block_barrier();
    if (!is_last)
        return 0;
    *state = empty();
    for (rtc_u32 part = RTC_THREAD; part < RTC_GRID_X; part += RTC_BLOCK)
        *state = merge(*state, partials[part]);
    *state = merge_block(*state);

    const rtc_u32 batch = (rtc_u32)args->walk.batch;
    if (RTC_THREAD == 0 && args->receipt &&
        (batch == 1 || takes_last_ticket(tickets + batch, batch)))
        post_to_host((rtc_u64 *)global_pointer(args->receipt), args->serial);
    return 1;
}

/* A result goes out by words, since the call may want fewer of them than result_t has. */
RTC_FN void deliver(const struct rtc_reduce_args *args, rtc_i64 item, state_t state)
{
    void *to = global_pointer(args->results + (rtc_u64)item * args->result_bytes);
    union {
        rtc_u32 words[RTC_WORDS(result_t)];
        rtc_u16 half;
        result_t value;
    } result = {{0}};
    result.value = finish(state, args->result_bytes);
    RTC_UNROLL
    for (int i = 0; i < RTC_WORDS(result_t); i++) {
        if (i > 0 && 4U * i >= args->result_bytes)
            break;
        if (args->to_mailbox)
            post_to_host((rtc_u64 *)to + i, RTC_MAILBOX_FULL | result.words[i]);
        else if (sizeof(result_t) == 2)
            *(rtc_u16 *)to = result.half;
        else
            ((rtc_u32 *)to)[i] = result.words[i];
    }
}

/* Long items: the blocks of a grid row share one. */
RTC_KERNEL(main, struct rtc_reduce_args, 4)
{
    RTC_NO_UNROLL
    for (rtc_i64 item = RTC_BLOCK_Y; item < args.walk.batch; item += RTC_GRID_Y) {
        state_t state =
            merge_block(reduce_lane(&args.walk, item, RTC_BLOCK, RTC_BLOCK_X, RTC_GRID_X));
        if ((RTC_GRID_X == 1 || merge_parts(&args, item, &state)) && RTC_THREAD == 0)
            deliver(&args, item, state);
    }
}

/* Short items: each gets at most a team, and a block holds many. */
RTC_KERNEL(teams, struct rtc_reduce_args, 0)
{
    const rtc_u32 lane_bits = RTC_BLOCK == 1 ? 0 : args.walk.lane_bits, lanes = 1U << lane_bits;
    const rtc_i64 per_block = RTC_BLOCK >> lane_bits, batch = args.walk.batch;

    RTC_NO_UNROLL
    for (rtc_i64 first = RTC_BLOCK_X * per_block; first < batch; first += RTC_GRID_X * per_block) {
        const rtc_i64 item = first + (RTC_THREAD >> lane_bits);
        state_t state = empty();
        if (item < batch)
            state = reduce_lane(&args.walk, item, recomputed(lanes), 0, 1);
        state = merge_lanes(state, lane_bits);
        if (item < batch && RTC_THREAD % lanes == 0)
            deliver(&args, item, state);
    }
}
