/* larfg walks x twice: once to sum its squares, and once to divide it. */

typedef struct {
    int divides; /* a constant in each walk */
    squares_t squares;
    divisor_t divisor;
} state_t;

#define RTC_IS_WRITTEN(state, j) ((state)->divides)

#define RTC_PARTIAL squares_t
#define empty squares_empty
#define merge squares_merge

RTC_FN void step(state_t *state, element_t *const v[], int count, rtc_i64 index)
{
    const divisor_t divisor = state->divisor;
    if (!state->divides) {
        state->squares = squares_add(state->squares, (const stored_t *)v[0], count * RTC_WIDTH);
        return;
    }
    RTC_EACH (k, count)
        v[0][k] = divided(v[0][k], divisor);
}
