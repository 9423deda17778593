/* The inner loops of level 2 in the serial geometry, written for a CPU's compiler to vectorise. A
 * column's elements are `step` apart, which is 1 or -1. */
#if RTC_RUN > 1

RTC_FN void add_column_by(number_t *sums, const element_t *column, int step, number_t factor,
                          int count)
{
    for (int i = 0; i < count; i++)
        sums[i] = add_product(sums[i], as_number(column[i * step]), factor);
}

/* sums += factor column. */
RTC_FN void add_column(number_t *sums, const element_t *column, int step, number_t factor,
                       int count)
{
    if (step > 0)
        add_column_by(sums, column, 1, factor, count);
    else
        add_column_by(sums, column, -1, factor, count);
}

RTC_FN number_t column_dot_by(const element_t *column, int step, const number_t *x, int count)
{
    enum {
        CHAINS = 16 / RTC_WIDTH
    };
    number_t chains[CHAINS] = {{{0}}}, sum = zero_number();
    int i = 0;
    for (; i + CHAINS <= count; i += CHAINS)
        for (int c = 0; c < CHAINS; c++)
            chains[c] = add_product(chains[c], as_number(column[(i + c) * step]), x[i + c]);
    for (int c = 0; i > 0 && c < CHAINS; c++)
        sum = plus(sum, chains[c]);
    for (; i < count; i++)
        sum = add_product(sum, as_number(column[i * step]), x[i]);
    return sum;
}

RTC_FN number_t column_dot(const element_t *column, int step, const number_t *x, int count)
{
    return step > 0 ? column_dot_by(column, 1, x, count) : column_dot_by(column, -1, x, count);
}

/* Copies a run of a vector. */
RTC_FN void gather(number_t *to, const element_t *x, rtc_i64 inc, rtc_u32 conjugates, int count)
{
    for (int i = 0; i < count; i++)
        to[i] = conjugate_if(conjugates, as_number(x[i * inc]));
}

#endif
