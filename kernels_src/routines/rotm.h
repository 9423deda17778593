/* rotm: (x, y) = H (x, y). */

typedef struct {
    real_t h11, h21, h12, h22;
} state_t;

#define RTC_PARAM(k) load_real(&args->scalars[0], args->by_value, args->indirect_scalars, item, k)

/* Entries that the flag implies are not read. */
RTC_FN int begin(const struct rtc_walk_args *args, rtc_i64 item, state_t *t)
{
    const real_t flag = RTC_PARAM(0);
    if (flag == -2)
        return 0;
    t->h11 = flag == 0 ? 1 : RTC_PARAM(1);
    t->h21 = flag <= 0 ? RTC_PARAM(2) : -1;
    t->h12 = flag <= 0 ? RTC_PARAM(3) : 1;
    t->h22 = flag == 0 ? 1 : RTC_PARAM(4);
    return 1;
}

RTC_FN void step(state_t *t, element_t *const v[], int count, rtc_i64 index)
{
    RTC_EACH (k, count) {
        const real_t x = v[0][k].part[0], y = v[1][k].part[0];
        v[1][k].part[0] = mad(t->h22, y, t->h21 * x);
        v[0][k].part[0] = mad(t->h11, x, t->h12 * y);
    }
}
