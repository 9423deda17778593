/* The rounds of a persistent program on a GPU. They are dealt out in turn to a fixed number of
 * chunks, so which elements are summed together never depends on which block takes a chunk.
 *
 * Neighbouring lanes take neighbouring elements, and a turn is the index of a round's first. In a
 * pass with a product, 2^row_bits lanes share each element, and it is inside for only the first. */

#if RTC_RUN == 1

#define RTC_FAR (1U << 30) /* beyond any round */

RTC_FN walk_t open_walk(const args_t *args, const group_t *group, const place_t places[], int count,
                        int gait, int backwards)
{
    const rtc_u32 bits = gait == BY_ROWS ? args->persistent.row_bits : 0;
    walk_t w = {0};
    w.count = count;
    w.depth = gait == BY_ROWS || is_self_contained(group) ? 1 : RTC_STEP;
    w.lane = group->lane >> bits;
    w.spacing = args->persistent.lanes >> bits;
    w.low = w.lane << bits == group->lane ? 0 : RTC_FAR;
    w.first_turn = group->part * w.spacing * w.depth;
    w.next_turn = group->parts * w.spacing * w.depth;
    w.is_short = is_self_contained(group);
    w.turns = w.is_short ? (rtc_u32)args->n : args->n;
    if (w.is_short && w.turns == 0)
        __builtin_unreachable();
    return w;
}

RTC_FN round_t round_at(const walk_t *w, rtc_i64 turn)
{
    turn = w->is_short ? (rtc_u32)turn : turn;
    const rtc_u32 left = (rtc_u32)w->turns - (rtc_u32)turn;
    const round_t r = {turn,
                       turn,
                       w->lane,
                       0,
                       w->spacing,
                       w->low,
                       w->is_short || w->turns - turn < RTC_FAR ? left : RTC_FAR,
                       w->depth};
    return r;
}

#endif
