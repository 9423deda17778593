/* dot: sum x y, or with RTC_CONJUGATE, sum conj(x) y. */

typedef struct {
    sum_t part[RTC_WIDTH];
} state_t;

typedef struct {
    scalar_t part[RTC_WIDTH];
} result_t;

RTC_FN state_t empty(void)
{
    const state_t state = {{{{0}}}};
    return state;
}

RTC_FN void step(state_t *state, element_t *const v[], int count, rtc_i64 index)
{
    sum_add_dot(state->part, (const stored_t *)v[0], (const stored_t *)v[1], count, RTC_WIDTH,
                RTC_CONJUGATE);
}

RTC_FN state_t merge(state_t a, state_t b)
{
    RTC_UNROLL
    for (int p = 0; p < RTC_WIDTH; p++)
        a.part[p] = sum_merge(a.part[p], b.part[p]);
    return a;
}

RTC_FN result_t finish(state_t state, const struct rtc_reduce_args *args)
{
    result_t result;
    RTC_UNROLL
    for (int p = 0; p < RTC_WIDTH; p++)
        result.part[p] = sum_round(state.part[p]);
    return result;
}
