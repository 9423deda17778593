/* rot: (x, y) = (c x + s y, c y - conj(s) x). */

typedef struct {
    real_t c;
    number_t s;
} state_t;

RTC_FN int begin(const struct rtc_walk_args *args, rtc_i64 item, state_t *t)
{
    t->c = load_real(&args->scalars[0], args->by_value, 0, item, 0);
    t->s = load_scalar(&args->scalars[1], args->by_value, item);
    return 1;
}

RTC_FN void step(state_t *t, element_t *const v[], int count, rtc_i64 index)
{
    RTC_EACH (k, count) {
        number_t x = as_number(v[0][k]), y = as_number(v[1][k]);
        const number_t s_y = scaled(t->s, y), s_x = scaled(conjugate(t->s), x);
        RTC_UNROLL
        for (int p = 0; p < RTC_WIDTH; p++) {
            x.part[p] = mad(t->c, x.part[p], s_y.part[p]);
            y.part[p] = mad(t->c, y.part[p], -s_x.part[p]);
        }
        v[1][k] = as_element(y);
        v[0][k] = as_element(x);
    }
}
