/* Adds the dot product of `count` elements, of `width` reals each, to as many sums as that. Among
 * an element's reals, part p of its product pairs x[r] with y[r ^ p]. */
RTC_FN void sum_add_dot(sum_t *sums, const stored_t *x, const stored_t *y, int count, int width,
                        int conjugates_x)
{
    RTC_UNROLL
    for (int p = 0; p < width; p++) {
        const int negates_imag = width == 2 && p == conjugates_x;
        RTC_SUM_EACH(sums[p], 0, r, count * width, sum_add_product,
                     negates_imag && r % 2 ? -widen(x[r]) : widen(x[r]), widen(y[r ^ p]));
    }
}
