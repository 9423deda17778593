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

/* Among an element's reals, part p of its product pairs x[r] with y[r ^ p]. */
RTC_FN void step(state_t *state, element_t *const v[], int count, rtc_i64 index)
{
    const stored_t *x = (const stored_t *)v[0], *y = (const stored_t *)v[1];
    RTC_UNROLL
    for (int p = 0; p < RTC_WIDTH; p++) {
        const int negates_imag = RTC_WIDTH == 2 && p == RTC_CONJUGATE;
        RTC_SUM_EACH(state->part[p], 0, r, count * RTC_WIDTH, sum_add_product,
                     negates_imag && r % 2 ? -widen(x[r]) : widen(x[r]), widen(y[r ^ p]));
    }
}

RTC_FN state_t merge(state_t a, state_t b)
{
    RTC_UNROLL
    for (int p = 0; p < RTC_WIDTH; p++)
        a.part[p] = sum_merge(a.part[p], b.part[p]);
    return a;
}

RTC_FN result_t finish(state_t state, rtc_u32 result_bytes)
{
    result_t result;
    RTC_UNROLL
    for (int p = 0; p < RTC_WIDTH; p++)
        result.part[p] = sum_round(state.part[p]);
    return result;
}
