/* copy: y = x. */

typedef int state_t;

#define begin(args, item, state) 1

RTC_FN void step(state_t *state, element_t *const v[], int count, rtc_i64 index)
{
    RTC_EACH (k, count)
        v[1][k] = v[0][k];
}
