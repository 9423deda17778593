/* swap: (x, y) = (y, x). */

typedef int state_t;

#define begin(args, item, state) 1

RTC_FN void step(state_t *state, element_t *const v[], int count, rtc_i64 index)
{
    RTC_EACH (k, count) {
        const element_t x = v[0][k], y = v[1][k];
        v[1][k] = x;
        v[0][k] = y;
    }
}
