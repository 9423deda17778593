/* The rows of a program's sparse products, by sparse/rows.h.
 *
 * Most rows get 2^row_bits lanes. One that would hold those up is then taken by the whole team. A
 * very long one is cut at its matrix's tiles (args/csr.h): before the pass, the crew sums each
 * tile's part of it, and leaves that as a spill. */

#define RTC_TILE RTC_TILE_ENTRIES(sizeof(element_t))

RTC_FN factors_t factors_of(const args_t *args, const group_t *group, int operand, int matrix,
                            vector_t x)
{
    const factors_t factors = {&args->persistent.matrices[matrix],
                               item_elements(args->operands[operand].place.at, 0, group->item),
                               (const element_t *)x.at, x.inc};
    return factors;
}

RTC_FN int cuts_rows(const args_t *args, const group_t *group)
{
    return RTC_BLOCK > 1 && !is_self_contained(group) && args->persistent.spills;
}

RTC_FN int is_cut(range_t row)
{
    return row.end - row.begin > RTC_LONGEST_UNCUT_ROW;
}

RTC_FN number_t *spills_of(const args_t *args, const group_t *group, int product)
{
    return (number_t *)global_pointer(args->persistent.spills) +
           group->seat * args->persistent.spills_per_seat +
           product * args->persistent.spills_per_product;
}

RTC_FN const struct rtc_cut *cuts_of(factors_t factors)
{
    return (const struct rtc_cut *)global_pointer(factors.a->cuts);
}

/* A team takes a tile, and sums its part of the row that it leaves unfinished. */
RTC_PASS_FN void leave_spills(const args_t *args, const group_t *group, int product,
                              factors_t factors, const crew_t *crew)
{
    const rtc_u32 teams = args->persistent.lanes / RTC_LANES_IN_TEAM;
    const rtc_u32 lane = RTC_THREAD % RTC_LANES_IN_TEAM;
    RTC_NO_UNROLL
    for (rtc_u64 tile = crew->rank + crew->present * (RTC_THREAD / RTC_LANES_IN_TEAM);
         tile + 1 < factors.a->tiles; tile += crew->present * teams) {
        const struct rtc_cut *cuts = cuts_of(factors) + tile;
        range_t range = row_range(factors.a, cuts[1].row);
        if (!is_cut(range))
            continue;
        range.begin = range.begin > cuts[0].entry ? range.begin : cuts[0].entry;
        range.end = cuts[1].entry;
        const number_t sum =
            sum_over_lanes(lane_share(factors, range, lane, RTC_TEAM_BITS), RTC_TEAM_BITS);
        if (lane == 0)
            spills_of(args, group, product)[tile] = sum;
    }
}

/* A team's share of a cut row's spills. The range becomes what is left, in the row's last tile. A
 * matrix with such a row has no slack. */
RTC_FN number_t take_spills(const number_t *spills, factors_t factors, rtc_u64 row, range_t *range)
{
    const rtc_u64 last = (range->end + row) / RTC_TILE;
    number_t sum = zero_number();
    RTC_NO_UNROLL
    for (rtc_u64 tile = (range->begin + row) / RTC_TILE + RTC_THREAD % RTC_LANES_IN_TEAM;
         tile < last; tile += RTC_LANES_IN_TEAM)
        sum = plus(sum, spills[tile]);
    range->begin = cuts_of(factors)[last].entry;
    return sum;
}

/* A lane of a plain matrix takes runs of neighbouring entries, whose addresses cost nothing, in a
 * third of the instructions. */
RTC_FN number_t plain_share(factors_t factors, rtc_u32 row, rtc_u32 lane, rtc_u32 lane_bits)
{
    enum {
        TERMS = RTC_RUN > 1 ? 1 : sizeof(element_t) < 16 ? RTC_MOST_TERMS : RTC_ROW_TERMS
    };
    const struct rtc_csr *a = factors.a;
    const rtc_u32 *starts = (const rtc_u32 *)global_pointer(a->starts) + row;
    const rtc_u32 first = starts[0] + lane * TERMS, stride = TERMS << lane_bits;
    rtc_u32 entry = first - a->base;
    number_t sum = zero_number();
    RTC_NO_UNROLL
    for (int left = (int)(starts[1] - first); left > 0; left -= (int)stride, entry += stride) {
        const rtc_u32 *listed = (const rtc_u32 *)global_pointer(a->columns) + entry;
        const element_t *stored = factors.values + entry;
        element_t values[TERMS], partners[TERMS];
        rtc_u32 columns[TERMS];
        RTC_EACH (k, TERMS) {
            columns[k] = 0, values[k] = partners[k] = zero_element();
            if (k == 0 || k < left)
                columns[k] = listed[k], values[k] = load_element(stored + k, RTC_LOADS_PAIRS);
        }
        RTC_EACH (k, TERMS)
            if (k == 0 || k < left)
                partners[k] = load_partner(factors, columns[k]);
        RTC_EACH (k, TERMS)
            sum = add_term(sum, a, values[k], partners[k]);
    }
    return sum;
}

/* The whole team must call it. A row past the last is 0. */
RTC_LONG_FN number_t row_of_product(const args_t *args, const group_t *group, int product,
                                    factors_t factors, rtc_i64 row)
{
    const rtc_u32 row_bits = RTC_BLOCK > 1 ? args->persistent.row_bits : 0;
    const rtc_u32 most_terms = RTC_MOST_TERMS_PER_LANE << row_bits;
    const rtc_u32 lane = RTC_THREAD % RTC_LANES_IN_TEAM, place = (lane >> row_bits) + 1;
    if (RTC_BLOCK > 1 && args->persistent.is_plain && suits_pairs(factors)) {
        number_t share = zero_number();
        if ((rtc_u32)row < (rtc_u32)args->n)
            share = plain_share(factors, (rtc_u32)row, lane & ((1U << row_bits) - 1), row_bits);
        return sum_over_lanes(share, row_bits);
    }
    range_t range = {0, 0};
    if (row < args->n)
        range = row_range(factors.a, (rtc_u64)row);
    int waits = RTC_BLOCK > 1 && range.end - range.begin > most_terms;
    if (waits)
        range.end = range.begin;

    /* The first turn takes all the short rows, and each further one the long row at `served`. */
    number_t result = zero_number(), sum = zero_number();
    RTC_NO_UNROLL
    for (rtc_u32 served = place, bits = row_bits;; bits = RTC_TEAM_BITS) {
        sum = plus(sum, lane_share(factors, range, lane & ((1U << bits) - 1), bits));
        result = either(served == place, sum_over_lanes(sum, bits), result);
        if (RTC_BLOCK == 1 || factors.a->longest <= most_terms ||
            (served = greatest_in_team(waits ? place : 0)) == 0)
            return result;
        const rtc_u64 long_row = (rtc_u64)row - place + served;
        waits &= served != place;
        range = row_range(factors.a, long_row);
        sum = cuts_rows(args, group) && is_cut(range)
                  ? take_spills(spills_of(args, group, product), factors, long_row, &range)
                  : zero_number();
    }
}
