/* amax, or with RTC_LEAST, amin: the place of the first NaN, else of the first extreme size.
 *
 * An element's rank is an integer that is greater the better it does. A complex size, |re| + |im|,
 * is its rounded value, which may exceed the largest number, and the rest that rounding lost. */

#if defined(RTC_F64)
typedef rtc_u64 rank_t;
#else
typedef rtc_u32 rank_t;
#endif

#define RTC_NAN_RANK (~(rank_t)0)
#define RTC_BINADE ((rank_t)1 << RTC_FRACTION_BITS)
#define RTC_INFINITY ((rank_t)RTC_SIGN_BIT - RTC_BINADE)

typedef struct {
    rtc_i64 index;
    rank_t rank;
#if RTC_WIDTH == 2
    real_t rest;
#endif
} state_t;

typedef union {
    rtc_i64 wide;
    int narrow;
} result_t;

RTC_FN rank_t size_bits(real_t value)
{
    return stored_bits(value) & ~(rank_t)RTC_SIGN_BIT;
}

/* gcc would mix a plain choice into the search for the top rank, and then not vectorise that. */
#if RTC_RUN > 1
#define RTC_CHOOSE(first, a, b) ((b) ^ (((a) ^ (b)) & -(rank_t)(first)))
#else
#define RTC_CHOOSE(first, a, b) ((first) ? (a) : (b))
#endif

#if RTC_WIDTH == 1

RTC_FN rank_t rank_of(element_t x)
{
    const rank_t size = size_bits(x.part[0]);
    return RTC_CHOOSE(size > RTC_INFINITY, RTC_NAN_RANK, RTC_LEAST ? RTC_INFINITY - size : size);
}

#else

RTC_FN rank_t rank_of(element_t x)
{
    const real_t a = size_of(x.part[0]), b = size_of(x.part[1]);
    const rank_t sum = size_bits(a + b), half = size_bits(mad(a, (real_t)0.5, b / 2));
    const rank_t large = RTC_CHOOSE(half < RTC_INFINITY, half + RTC_BINADE, RTC_NAN_RANK - 1);
    const rank_t size = RTC_CHOOSE(sum < RTC_INFINITY, sum, large);
    return RTC_CHOOSE(half > RTC_INFINITY, RTC_NAN_RANK,
                      RTC_LEAST ? RTC_NAN_RANK - 1 - size : size);
}

RTC_FN real_t rest_of(element_t x)
{
    real_t a = size_of(x.part[0]), b = size_of(x.part[1]);
    if (size_bits(a + b) >= RTC_INFINITY)
        a /= 2, b /= 2;
    const real_t rest = a > b ? b - (a + b - a) : a - (a + b - b);
    return rest != rest ? 0 : RTC_LEAST ? -rest : rest;
}

#endif

RTC_FN state_t candidate(element_t x, rtc_i64 index)
{
    state_t state;
    state.index = index;
    state.rank = rank_of(x);
#if RTC_WIDTH == 2
    state.rest = rest_of(x);
#endif
    return state;
}

/* It ties with the worst of elements, and comes after all. */
RTC_FN state_t empty(void)
{
    const state_t state = {(rtc_i64)(~0ULL >> 1)};
    return state;
}

RTC_FN state_t merge(state_t a, state_t b)
{
    int wins_tie = b.index < a.index;
#if RTC_WIDTH == 2
    wins_tie = b.rest > a.rest || (b.rest == a.rest && wins_tie);
#endif
    if (b.rank > a.rank || (b.rank == a.rank && wins_tie))
        a = b;
    return a;
}

/* Most searches find nothing better, which their top rank alone shows. */
RTC_FN void search(state_t *state, element_t *const v[], int count, rtc_i64 index)
{
    rank_t top = 0;
    RTC_EACH (k, count) {
        const rank_t rank = rank_of(v[0][k]);
        top = rank > top ? rank : top;
    }
    if (top < state->rank || (top == state->rank && RTC_WIDTH == 1 && index > state->index))
        return;
    RTC_EACH (k, count)
        if (rank_of(v[0][k]) == top)
            *state = merge(*state, candidate(v[0][k], index + k));
}

/* A CPU searches a long step in pieces, since it looks for the top one element at a time. */
RTC_FN void step(state_t *state, element_t *const v[], int count, rtc_i64 index)
{
    const int piece = 128;
    element_t *rest = v[0];
    for (; RTC_RUN > 1 && count > piece; count -= piece, rest += piece, index += piece)
        search(state, &rest, piece, index);
    search(state, &rest, count, index);
}

RTC_FN result_t finish(state_t state, const struct rtc_reduce_args *args)
{
    result_t result = {state.index + args->first_index};
    if (args->result_bytes == sizeof result.narrow)
        result.narrow = (int)result.wide;
    return result;
}
