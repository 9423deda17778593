/* rot's arithmetic, for pairs.h: x' = c x + s y, y' = c y - conj(s) x. */

typedef struct {
    real_t c, s, s_imag;
} transform_t;

/* Returns whether there is anything to do. */
RTC_FN int load_transform(const struct rtc_pair_args *args, rtc_i64 item, transform_t *t)
{
    t->s_imag = 0;
    if (args->by_value) {
        t->c = widen(args->scalars.RTC_BY_VALUE[0]);
        t->s = widen(args->scalars.RTC_BY_VALUE[1]);
        if (RTC_SCALAR_WIDTH == 2)
            t->s_imag = widen(args->scalars.RTC_BY_VALUE[2]);
    } else {
        const stored_t *s = item_reals(args->s, 0, item);
        t->c = widen(*item_reals(args->c, 0, item));
        t->s = widen(s[0]);
        if (RTC_SCALAR_WIDTH == 2)
            t->s_imag = widen(s[1]);
    }
    return 1;
}

RTC_FN void transform(transform_t t, element_t *x, element_t *y)
{
    const element_t old_x = *x, old_y = *y;
    RTC_UNROLL
    for (int k = 0; k < RTC_WIDTH; k++) {
        real_t s_y = t.s * widen(old_y.part[k]), s_x = t.s * widen(old_x.part[k]);
        if (RTC_SCALAR_WIDTH == 2) {
            const real_t cross = k == 0 ? -t.s_imag : t.s_imag;
            s_y = mad(cross, widen(old_y.part[RTC_WIDTH - 1 - k]), s_y);
            s_x = mad(-cross, widen(old_x.part[RTC_WIDTH - 1 - k]), s_x);
        }
        x->part[k] = narrow(mad(t.c, widen(old_x.part[k]), s_y));
        y->part[k] = narrow(mad(t.c, widen(old_y.part[k]), -s_x));
    }
}
