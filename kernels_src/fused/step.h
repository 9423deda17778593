/* Joins a program's generated text (src/fused/source.c) to walk.h and map.h. That text provides
 *
 *     void load_scalars(const walk_args_t *args, rtc_i64 item, scalars_t *s)
 *     int begin_pass(state_t *state)
 *     void place_vectors(const walk_args_t *args, rtc_i64 item, const state_t *state,
 *                        element_t *at[], rtc_i64 inc[])
 *     void step_pass(state_t *state, element_t *const v[], int count)
 *     void conclude_pass(state_t *state)
 *     void store_scalars(const walk_args_t *args, rtc_i64 item, const scalars_t *s)
 *
 * `begin_pass` returns whether the pass has anything to do. `step_pass` takes at most RTC_STEP
 * elements. `conclude_pass` computes the scalars that follow from the pass's merged totals. */

RTC_FN void step(state_t *state, element_t *const v[], int count, rtc_i64 index)
{
    for (int first = 0; first < count; first += RTC_STEP) {
        element_t *rest[RTC_VECTORS] = {0}; /* as in walk_held */
        RTC_UNROLL
        for (int j = 0; j < RTC_VECTORS; j++)
            rest[j] = v[j] + first;
        step_pass(state, rest, count - first < RTC_STEP ? count - first : RTC_STEP);
    }
}

RTC_FN int begin(const walk_args_t *args, rtc_i64 item, state_t *state)
{
    state->pass = 0;
    load_scalars(args, item, &state->scalars);
    return begin_pass(state);
}
