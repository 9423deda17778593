/* A sum of squares that neither overflows nor loses accuracy: squares_t and its operations. */

#if defined(RTC_F64)

/* The value is (sum - RTC_BIAS) * 4^(exponent - 1023), where `exponent` is at least every exponent
 * field seen. Scaled numbers are below 4, so the bias makes the sum outweigh every square, and the
 * rounding error of each addition is recoverable in two more operations.
 *
 * The exponent moves in steps of eight, so that lanes seldom rescale and mostly agree. */
typedef struct {
    sum_t sum;
    int exponent, spare; /* padding would be shuffled byte by byte */
} squares_t;

#define RTC_BIAS 16.0
#define RTC_TOP_EXPONENT 2045 /* the largest whose reciprocal power of two is a normal number */

RTC_FN double from_exponent_field(int field)
{
    return f64_from_bits((rtc_u64)(field > 0 ? field : 0) << 52);
}

RTC_FN squares_t squares_empty(void)
{
    const squares_t squares = {{{RTC_BIAS, 0.0}}, 1, 0};
    return squares;
}

RTC_FN squares_t squares_rescaled(squares_t squares, int exponent)
{
    const double factor = from_exponent_field(1023 - 2 * (exponent - squares.exponent));
    const double high = (squares.sum.part[0] - RTC_BIAS) * factor;
    squares.sum = sum_add_pair(sum_of(RTC_BIAS), high, squares.sum.part[1] * factor);
    squares.exponent = exponent;
    return squares;
}

/* With no branch, since a chain of these is most of a short call's time. */
RTC_FN squares_t squares_merge(squares_t a, squares_t b)
{
    const int swaps = b.exponent > a.exponent;
    const int apart = swaps ? b.exponent - a.exponent : a.exponent - b.exponent;
    const double factor = from_exponent_field(1023 - 2 * apart);
    squares_t larger = {{{0}}, swaps ? b.exponent : a.exponent, 0};
    sum_t smaller;
    RTC_UNROLL
    for (int p = 0; p < 2; p++) {
        larger.sum.part[p] = swaps ? b.sum.part[p] : a.sum.part[p];
        smaller.part[p] = swaps ? a.sum.part[p] : b.sum.part[p];
    }
    larger.sum =
        sum_add_pair(larger.sum, (smaller.part[0] - RTC_BIAS) * factor, smaller.part[1] * factor);
    return larger;
}

RTC_FN sum_t add_small_square(sum_t sum, double x)
{
    const double after = fma(x, x, sum.part[0]);
    sum.part[1] += fma(x, x, sum.part[0] - after);
    sum.part[0] = after;
    return sum;
}

/* Five FP64 operations per number; the scale is found with integer ones. */
RTC_FN squares_t squares_add(squares_t squares, const stored_t *x, int count)
{
    int top = 0;
    RTC_EACH (r, count) {
        const int word = (int)(f64_bits(x[r]) >> 32 & 0x7fffffffU);
        top = word > top ? word : top;
    }
    if (top >> 20 > squares.exponent) {
        const int next = (((top >> 20) + 6) & ~7) + 1;
        squares = squares_rescaled(squares, next < RTC_TOP_EXPONENT ? next : RTC_TOP_EXPONENT);
    }
    const double scale = from_exponent_field(2046 - squares.exponent);
    RTC_SUM_EACH(squares.sum, RTC_BIAS, r, count, add_small_square, x[r] * scale);
    return squares;
}

RTC_FN stored_t squares_root(squares_t squares)
{
    const double high = squares.sum.part[0] - RTC_BIAS;
    if (!(high < from_exponent_field(2046)))
        return fabs(high);
    const sum_t total = sum_add(sum_of(high), squares.sum.part[1]);
    if (total.part[0] == 0.0)
        return 0.0;
    /* Two steps of Newton's method from a float's root; the sum is at least 2^-104. */
    const double seed = rsqrtf((float)total.part[0]), rough = total.part[0] * seed;
    const double error = fma(-0.5 * seed, rough, 0.5);
    const double root = fma(rough, error, rough), slope = fma(0.5 * seed, error, 0.5 * seed);
    const double corrected = fma(fma(-root, root, total.part[0]) + total.part[1], slope, root);
    return corrected * from_exponent_field(squares.exponent);
}

#define RTC_HAS_TEAM_SQUARES (RTC_RUN == 1)

/* Adds both parts over the team, with no regard for rounding errors. */
RTC_FN sum_t add_over_team(sum_t own)
{
    RTC_UNROLL
    for (rtc_u32 bit = 0; bit < RTC_TEAM_BITS; bit++) {
        union {
            sum_t sum;
            rtc_u32 words[sizeof(sum_t) / 4];
        } other = {own};
        swap_lanes(other.words, (int)sizeof(sum_t) / 4, 1U << bit);
        own.part[0] += other.sum.part[0];
        own.part[1] += other.sum.part[1];
    }
    return own;
}

/* A chain of merges would be most of a short call's time. So all sums go to one scale at once, and
 * their high parts are rounded to the last place of a number 2^10 times the greatest. Up to 2^8 of
 * those add up exactly, and what the rounding took joins the low parts. */
RTC_FN squares_t merge_team_of_squares(const squares_t own[], int count)
{
    sum_t sums[1 << (RTC_GPU_BLOCK_BITS - RTC_TEAM_BITS)];
    rtc_u32 exponent = 0, top = 0;
    RTC_EACH (k, count)
        exponent = (rtc_u32)own[k].exponent > exponent ? (rtc_u32)own[k].exponent : exponent;
    exponent = greatest_in_team(exponent);
    RTC_EACH (k, count) {
        const double factor = from_exponent_field(1023 - 2 * ((int)exponent - own[k].exponent));
        sums[k].part[0] = (own[k].sum.part[0] - RTC_BIAS) * factor;
        sums[k].part[1] = own[k].sum.part[1] * factor;
        top = leading_bits(sums[k].part[0]) > top ? leading_bits(sums[k].part[0]) : top;
    }
    const rtc_u32 field = (greatest_in_team(top) >> 20) + 10;
    const double rounder = from_exponent_field(field < 2046 ? (int)field : 2046);
    sum_t total = {{-0.0, -0.0}};
    RTC_EACH (k, count) {
        const double high = (sums[k].part[0] + rounder) - rounder;
        total.part[0] += high;
        total.part[1] += sums[k].part[1] + (sums[k].part[0] - high);
    }
    total = add_over_team(total);
    const squares_t merged = {sum_add_pair(sum_of(RTC_BIAS), total.part[0], total.part[1]),
                              (int)exponent, 0};
    return merged;
}

#else

#define RTC_HAS_TEAM_SQUARES 0

/* The square of any narrower number is exact in a double, and far from its limits. */
typedef sum_t squares_t;

#define squares_empty() sum_of(0)
#define squares_merge sum_merge

RTC_FN sum_t add_square(sum_t sum, double x)
{
    return sum_of(fma(x, x, sum.part[0]));
}

#if defined(RTC_BF16)
/* Two FP64 operations for all of a step's numbers, which are squared as floats. A power of two
 * first brings the greatest below 4, so a square can underflow only where it does not count. */
RTC_FN sum_t add_scaled_squares(sum_t sum, const stored_t *x, int count)
{
    const rtc_u32 top_field = 253; /* the largest whose reciprocal power of two is normal */
    rtc_u32 top = 0;
    RTC_EACH (r, count) {
        const rtc_u32 exponent = f32_bits(widen(x[r])) & 0x7f800000U;
        top = exponent > top ? exponent : top;
    }
    const rtc_u32 field = top >> 23 < top_field ? top >> 23 : top_field;
    const float scale = f32_from_bits((254 - field) << 23);
    float scaled_sum = 0;
    RTC_EACH (r, count)
        scaled_sum = fmaf(widen(x[r]) * scale, widen(x[r]) * scale, scaled_sum);
    const double unscale = f64_from_bits((rtc_u64)(1023 - 254 + 2 * field) << 52);
    return sum_of(fma((double)scaled_sum, unscale, sum.part[0]));
}
#endif

RTC_FN squares_t squares_add(squares_t squares, const stored_t *x, int count)
{
#if defined(RTC_F16) && RTC_RUN == 1
    /* A float holds a pack's squares with 13 bits to spare, and spares the FP64 units. */
    float of_pack = 0;
    RTC_EACH (r, count)
        of_pack = fmaf(widen(x[r]), widen(x[r]), of_pack);
    return sum_add(squares, of_pack);
#else
#if defined(RTC_BF16) && RTC_RUN == 1 && RTC_SLOW_FP64
    if (count > 1)
        return add_scaled_squares(squares, x, count);
#endif
    /* NOLINTNEXTLINE(*.CallAndMessage): the caller has filled `count` elements */
    RTC_SUM_EACH(squares, 0, r, count, add_square, widen(x[r]));
    return squares;
#endif
}

RTC_FN stored_t squares_root(squares_t squares)
{
    return narrow((float)fabs(sqrt(squares.part[0])));
}

#endif
