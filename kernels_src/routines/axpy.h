/* axpy: y += alpha x. */

typedef number_t state_t;

RTC_FN int begin(const struct rtc_walk_args *args, rtc_i64 item, state_t *alpha)
{
    *alpha = load_scalar(&args->scalars[0], args->by_value, item);
    return !equals(*alpha, 0);
}

RTC_FN void step(state_t *alpha, element_t *const v[], int count, rtc_i64 index)
{
    RTC_EACH (k, count)
        v[1][k] = as_element(add_product(as_number(v[1][k]), *alpha, as_number(v[0][k])));
}
