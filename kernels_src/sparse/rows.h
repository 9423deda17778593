/* Rows of the product A x, for a sparse A. With 2^lane_bits neighbouring lanes for a row, it is
 *
 *     sum_over_lanes(lane_share(factors, row_range(a, row), lane, lane_bits), lane_bits)
 *
 * This needs number.h, args/csr.h and sparse/indices.h. It uses no shared memory and no barrier,
 * and does not ask where in the grid it runs. */

#define RTC_MOST_TERMS 8                     /* that a lane has in flight */
#define RTC_ROW_TERMS (RTC_RUN == 1 ? 4 : 1) /* the same in lane_share */

/* Whether a round loads both parts of an element at once, which needs them aligned. */
#define RTC_LOADS_PAIRS (RTC_WIDTH == 2 && RTC_RUN == 1)

typedef struct {
    const struct rtc_csr *a;
    const element_t *values; /* of one item, in global memory */
    const element_t *x;      /* its element 0, in any memory */
    rtc_i64 incx;
} factors_t;

RTC_FN number_t add_term(number_t sum, const struct rtc_csr *a, element_t value, element_t partner)
{
    return add_product(sum, conjugate_if(a->conjugates, as_number(value)), as_number(partner));
}

/* This serves any matrix, but waits for each entry on its own. */
RTC_FN number_t add_entry(number_t sum, factors_t factors, rtc_u64 entry)
{
    const struct rtc_csr *a = factors.a;
    const rtc_u64 position = a->positions ? load_index(a, a->positions, entry) : entry;
    return add_term(sum, a, factors.values[position],
                    factors.x[(rtc_i64)column_at(a, entry) * factors.incx]);
}

RTC_FN int suits_pairs(factors_t factors)
{
    return !RTC_LOADS_PAIRS || are_elements_aligned((rtc_u64)factors.values | (rtc_u64)factors.x);
}

/* Whether entries can be loaded in rounds instead, which gives the same bits. */
RTC_FN int suits_rounds(factors_t factors)
{
    return !factors.a->is_vast && suits_pairs(factors);
}

/* How a round finds its values. */
typedef enum {
    IN_ORDER,
    STREAMED, /* in order, and past the caches */
    BY_POSITIONS
} way_t;

/* A lane's part of a round: the entries first + lane, first + lane + lanes and so on. Entry
 * first + last stands in for any beyond it, so that no load needs a guard. */
typedef struct {
    rtc_u64 first;
    rtc_u32 lane, lanes, last;
    int terms; /* a constant */
    way_t way;
} round_of_terms_t;

typedef struct {
    element_t values[RTC_MOST_TERMS];
    rtc_u32 columns[RTC_MOST_TERMS]; /* from the matrix's base */
} entries_t;

RTC_FN element_t load_value(const element_t *from, way_t way)
{
    if (way != STREAMED)
        return load_element(from, RTC_LOADS_PAIRS);
    return sizeof(element_t) == RTC_PACK_BYTES ? stream_pack(from).elements[0]
                                               : stream_element(from, RTC_LOADS_PAIRS);
}

RTC_FN void load_entries(factors_t factors, round_of_terms_t round, entries_t *entries)
{
    const struct rtc_csr *a = factors.a;
    rtc_u32 offsets[RTC_MOST_TERMS], positions[RTC_MOST_TERMS];
    RTC_EACH (k, round.terms) {
        const rtc_u32 offset = round.lane + (rtc_u32)k * round.lanes;
        positions[k] = offsets[k] = offset < round.last ? offset : round.last;
    }
    if (round.way == BY_POSITIONS)
        load_low_words(a, a->positions, round.first, offsets, round.terms, 0, positions);
    load_low_words(a, a->columns, round.first, offsets, round.terms, round.way == STREAMED,
                   entries->columns);
    const element_t *values = (const element_t *)global_pointer(
        (rtc_u64)(factors.values + (round.way == BY_POSITIONS ? 0 : round.first)));
    RTC_EACH (k, round.terms)
        entries->values[k] = load_value(values + positions[k], round.way);
}

/* The element of x that an entry multiplies. Counting in bytes from where column 0 would be leaves
 * one multiply-add for each address. */
RTC_FN element_t load_partner(factors_t factors, rtc_u32 column)
{
    const rtc_u64 step = (rtc_u64)factors.incx * sizeof(element_t);
    const char *origin = (const char *)factors.x - (factors.a->base ? (rtc_i64)step : 0);
    return load_element((const element_t *)(origin + (rtc_i64)(column * step)), RTC_LOADS_PAIRS);
}

RTC_FN void load_partners(factors_t factors, const entries_t *entries, int terms,
                          element_t *partners)
{
    RTC_EACH (k, terms)
        partners[k] = load_partner(factors, entries->columns[k]);
}

RTC_FN number_t sum_in_rounds(factors_t factors, range_t range, rtc_u32 lanes, way_t way)
{
    const rtc_u32 most = RTC_ROW_TERMS * lanes;
    number_t sum = zero_number();
    RTC_NO_UNROLL
    for (rtc_u64 first = range.begin; first < range.end; first += most) {
        const rtc_u32 left = range.end - first < most ? (rtc_u32)(range.end - first) : most;
        const round_of_terms_t round = {first, 0, lanes, left - 1, RTC_ROW_TERMS, way};
        entries_t entries;
        element_t partners[RTC_ROW_TERMS];
        load_entries(factors, round, &entries);
        load_partners(factors, &entries, RTC_ROW_TERMS, partners);
        RTC_EACH (k, RTC_ROW_TERMS)
            sum = either((rtc_u32)k * lanes < left,
                         add_term(sum, factors.a, entries.values[k], partners[k]), sum);
    }
    return sum;
}

/* The sum of the range's terms `lane`, lane + 2^lane_bits and so on, in that order. */
RTC_FN number_t lane_share(factors_t factors, range_t range, rtc_u32 lane, rtc_u32 lane_bits)
{
    const rtc_u32 lanes = 1U << lane_bits;
    range.begin += lane;
    if (suits_rounds(factors))
        return sum_in_rounds(factors, range, lanes, factors.a->positions ? BY_POSITIONS : IN_ORDER);
    number_t sum = zero_number();
    RTC_NO_UNROLL
    for (rtc_u64 entry = range.begin; entry < range.end; entry += lanes)
        sum = add_entry(sum, factors, entry);
    return sum;
}

/* Adds over sets of 2^lane_bits neighbouring lanes, which all get the sum. The whole team must call
 * it. */
RTC_FN number_t sum_over_lanes(number_t sum, rtc_u32 lane_bits)
{
    RTC_NO_UNROLL
    for (rtc_u32 bit = 0; RTC_BLOCK > 1 && bit < lane_bits; bit++)
        sum = plus(sum, shuffled(sum, 1U << bit));
    return sum;
}
