/* nrm2: sqrt(sum |x|^2). */

typedef squares_t state_t;
typedef stored_t result_t;

#define empty squares_empty
#define merge squares_merge
#define finish(state, args) squares_root(state)

RTC_FN void step(state_t *state, element_t *const v[], int count, rtc_i64 index)
{
    *state = squares_add(*state, (const stored_t *)v[0], count * RTC_WIDTH);
}

#if RTC_HAS_TEAM_SQUARES
#define RTC_MERGE_TEAM merge_team_of_squares
#endif
