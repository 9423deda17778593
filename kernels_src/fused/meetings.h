/* How a persistent program's passes end. Every lane of the crew then sees what the others have
 * stored, and has the same bits for the totals, so they all take the same branches. */

#define RTC_LANES_IN_TEAM (RTC_BLOCK > 1 ? 1U << RTC_TEAM_BITS : 1)
#define RTC_MOST_TEAMS (RTC_RESIDENT << (RTC_GPU_BLOCK_BITS - RTC_TEAM_BITS))
#define RTC_PAIRS ((int)((sizeof(totals_t) + 7) / 8))

typedef union {
    totals_t totals;
    rtc_u64 pairs[RTC_PAIRS];
    rtc_u32 words[2 * RTC_PAIRS];
} parcel_t;

typedef char parcels_fit_their_scratch[sizeof(parcel_t) <= RTC_TOTALS_BYTES ? 1 : -1];

/* How many totals of each kind a pass has, in the order of totals_t. Only those are moved. */
typedef struct {
    int sums, squares, integer_sums, integer_tops, tops;
} tally_t;

RTC_FN int has_totals(tally_t tally)
{
    return tally.sums + tally.squares + tally.integer_sums + tally.integer_tops + tally.tops > 0;
}

/* `byte` counts from the first of a kind of totals, and is left counting from the next kind. */
RTC_FN int is_among(int *byte, int used, int all, int size)
{
    const int is_in = (rtc_u32)*byte < (rtc_u32)(used * size);
    *byte -= all * size;
    return is_in;
}

/* A function that is called could not tell at compile time, and so moves them all. */
RTC_FN int is_used(tally_t tally, int pair)
{
    int byte = 8 * pair, found = RTC_CALLS_PASSES;
    found |= is_among(&byte, tally.sums, RTC_SUMS, sizeof(sum_t));
    found |= is_among(&byte, tally.squares, RTC_SQUARES, sizeof(squares_t));
    found |= is_among(&byte, tally.integer_sums, RTC_INTEGER_SUMS, sizeof(integer_t));
    found |= is_among(&byte, tally.integer_tops, RTC_INTEGER_TOPS, sizeof(integer_t));
    return found | is_among(&byte, tally.tops, RTC_TOPS, sizeof(real_t));
}

RTC_FN void copy_used(tally_t tally, parcel_t *to, const parcel_t *from)
{
    RTC_EACH (pair, RTC_PAIRS)
        if (is_used(tally, pair))
            to->pairs[pair] = from->pairs[pair];
}

RTC_FN parcel_t parcel_of(totals_t totals)
{
    parcel_t parcel;
    parcel.pairs[RTC_PAIRS - 1] = 0;
    parcel.totals = totals;
    return parcel;
}

RTC_FN parcel_t fetched(tally_t tally, const parcel_t *parcels, rtc_u32 index, rtc_u32 count)
{
    parcel_t parcel = parcel_of(empty());
    if (index < count)
        copy_used(tally, &parcel, parcels + index);
    return parcel;
}

RTC_FN parcel_t merged_in_steps(tally_t tally, parcel_t own, rtc_u32 bits)
{
    RTC_UNROLL
    for (rtc_u32 bit = 0; bit < RTC_TEAM_BITS; bit++) {
        if (RTC_BLOCK == 1 || bit >= bits)
            break;
        parcel_t other = own;
        RTC_EACH (pair, RTC_PAIRS)
            if (is_used(tally, pair))
                swap_lanes(other.words + 2 * pair, 2, 1U << bit);
        own.totals = merge(own.totals, other.totals);
    }
    return own;
}

/* The whole team must call it, and its first lane gets the result. Lanes from 2^bits on have
 * nothing to add. */
RTC_PASS_FN parcel_t merged_over_lanes(tally_t tally, parcel_t own, rtc_u32 bits)
{
#if RTC_HAS_TEAM_SQUARES && RTC_SQUARES && !RTC_CALLS_PASSES
    tally_t others = tally;
    others.squares = 0;
    parcel_t merged = merged_in_steps(others, own, bits);
    RTC_EACH (i, tally.squares)
        merged.totals.squares[i] = merge_team_of_squares(own.totals.squares + i, 1);
    return merged;
#else
    return merged_in_steps(tally, own, bits);
#endif
}

RTC_FN int is_in_first_team(void)
{
    return same_in_team(RTC_THREAD / RTC_LANES_IN_TEAM) == 0;
}

RTC_FN void crew_barrier(const crew_t *crew)
{
    if (is_self_contained(&crew->group))
        block_barrier();
    else
        barrier_before_release();
}

/* Each team's first lane, if it `has` a parcel, leaves that for the block. Using two buffers by
 * turns saves a second barrier. */
RTC_FN const parcel_t *gathered(crew_t *crew, tally_t tally, int has, parcel_t parcel)
{
    RTC_SHARED parcel_t buffers[2][RTC_BLOCK > 1 ? RTC_MOST_TEAMS : 1];
    parcel_t *buffer = buffers[(crew->sides ^= 1) & 1];
    if (has && RTC_THREAD % RTC_LANES_IN_TEAM == 0)
        copy_used(tally, buffer + RTC_THREAD / RTC_LANES_IN_TEAM, &parcel);
    crew_barrier(crew);
    return buffer;
}

/* One for each chunk. A block may be filling one half while a slower one still reads the other. */
RTC_FN parcel_t *partials_of(const args_t *args, const crew_t *crew)
{
    return (parcel_t *)global_pointer(args->partials) +
           (2 * crew->group.seat + (crew->sides >> 1)) * crew->group.parts;
}

/* If the item has one chunk, every lane gets its totals. Otherwise they are left in scratch. */
RTC_PASS_FN void end_chunk(const args_t *args, crew_t *crew, tally_t tally, totals_t *totals)
{
    const rtc_u32 teams = args->persistent.lanes / RTC_LANES_IN_TEAM;
    const rtc_u32 lane = RTC_THREAD % RTC_LANES_IN_TEAM;
    parcel_t parcel = merged_over_lanes(tally, parcel_of(*totals), RTC_TEAM_BITS);
    const parcel_t *of_teams = gathered(crew, tally, teams > 1, parcel);
    if (teams > 1) {
        if (is_shared(&crew->group) && !is_in_first_team())
            return;
        parcel = merged_over_lanes(tally, fetched(tally, of_teams, lane, teams),
                                   32 - (rtc_u32)leading_zeros(teams - 1));
    }
    if (is_shared(&crew->group) && RTC_THREAD == 0)
        copy_used(tally, partials_of(args, crew) + crew->group.part, &parcel);
    RTC_EACH (pair, RTC_PAIRS)
        if (is_used(tally, pair) && !is_shared(&crew->group) && RTC_BLOCK > 1)
            broadcast_in_lone_team(parcel.words + 2 * pair, 2, (int)lane, 0);
    *totals = parcel.totals;
}

/* The first team adds up all the chunks, in their order, as it does in every other block. */
RTC_PASS_FN void merge_chunks(const args_t *args, crew_t *crew, tally_t tally, totals_t *totals)
{
    enum {
        HELD = RTC_BLOCK == 1 || sizeof(parcel_t) > 96 ? 1 : sizeof(parcel_t) > 48 ? 3 : 5
    };
    const int adds_up = is_in_first_team();
    parcel_t parcel = parcel_of(empty());
    await_crew(args, crew);
    if (adds_up) {
        team_barrier();
        RTC_NO_UNROLL
        for (rtc_u32 first = 0; first < crew->group.parts; first += HELD * RTC_LANES_IN_TEAM) {
            parcel_t held[HELD];
            RTC_EACH (k, HELD)
                held[k] = fetched(tally, partials_of(args, crew),
                                  first + k * RTC_LANES_IN_TEAM + RTC_THREAD, crew->group.parts);
            keep_loads_together();
            RTC_EACH (k, HELD)
                if (first + k == 0)
                    parcel = held[0];
                else if (first + k * RTC_LANES_IN_TEAM < crew->group.parts)
                    parcel.totals = merge(parcel.totals, held[k].totals);
        }
        parcel = merged_over_lanes(tally, parcel, RTC_TEAM_BITS);
    }
    crew->sides ^= 2;
    *totals = fetched(tally, gathered(crew, tally, adds_up, parcel), 0, 1).totals;
}

/* With no totals. */
RTC_PASS_FN void meet(const args_t *args, crew_t *crew)
{
    crew_barrier(crew);
    if (is_shared(&crew->group)) {
        await_crew(args, crew);
        block_barrier();
    }
}

/* For run_program, whose names it uses. The pass's tally follows its function. */
#define RTC_MAKE_PASS(pass, ...)                                 \
    do {                                                         \
        const tally_t tally = {__VA_ARGS__};                     \
        group->part = crew->rank;                                \
        RTC_NO_UNROLL                                            \
        do {                                                     \
            *t = empty();                                        \
            if (is_self_contained(group) || args->n > 0)         \
                pass(args, group, s, t);                         \
            if (has_totals(tally))                               \
                end_chunk(args, crew, tally, t);                 \
        } while ((group->part += crew->present) < group->parts); \
        if (!has_totals(tally))                                  \
            meet(args, crew);                                    \
        else if (is_shared(group))                               \
            merge_chunks(args, crew, tally, t);                  \
    } while (0)
