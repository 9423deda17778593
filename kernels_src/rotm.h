/* rotm's arithmetic, for pairs.h: (x', y') = H (x, y). */

typedef struct {
    real_t h11, h21, h12, h22;
} transform_t;

/* Entries that the flag implies are not read. Returns whether there is anything to do. */
RTC_FN int load_transform(const struct rtc_pair_args *args, rtc_i64 item, transform_t *t)
{
    const real_t *param = args->by_value ? 0 : item_reals(args->c, args->indirect_c, item);
    const union rtc_scalars given = args->scalars;
#define RTC_PARAM(i) (args->by_value ? given.RTC_BY_VALUE[i] : param[i])
    const real_t flag = RTC_PARAM(0);
    if (flag == -2)
        return 0;
    t->h11 = flag == 0 ? 1 : RTC_PARAM(1);
    t->h21 = flag <= 0 ? RTC_PARAM(2) : -1;
    t->h12 = flag <= 0 ? RTC_PARAM(3) : 1;
    t->h22 = flag == 0 ? 1 : RTC_PARAM(4);
    return 1;
}

RTC_FN void transform(transform_t t, element_t *x, element_t *y)
{
    const real_t old_x = x->part[0], old_y = y->part[0];
    x->part[0] = mad(t.h11, old_x, t.h12 * old_y);
    y->part[0] = mad(t.h22, old_y, t.h21 * old_x);
}
