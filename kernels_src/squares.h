/* A sum of squares that neither overflows nor loses accuracy: sum_t and its operations. */

#if defined(RTC_F64)

/* The sum is (high + low) * 4^(exponent - 1023), where `exponent` is the largest exponent field
 * seen. Scaled numbers are below 4, so their squares are below RTC_SUM_BIAS. While a thread
 * gathers, `high` carries that bias: it then outweighs every square, which makes the rounding error
 * of each addition recoverable in two more operations. `high` alone says whether an Inf or a NaN
 * was met. */
typedef struct {
    double high, low;
    int exponent;
} sum_t;

#define RTC_SUM_BIAS 16.0
#define RTC_SUM_WORDS 5
#define RTC_TOP_EXPONENT 2045 /* the largest whose reciprocal power of two is a normal number */

RTC_FN double from_exponent_field(int field)
{
    return f64_from_bits((rtc_u64)(field > 0 ? field : 0) << 52);
}

RTC_FN sum_t sum_zero(void)
{
    const sum_t sum = {0.0, 0.0, 1};
    return sum;
}

RTC_FN sum_t sum_rescale(sum_t sum, int exponent)
{
    const double factor = from_exponent_field(1023 - 2 * (exponent - sum.exponent));
    sum.high *= factor;
    sum.low *= factor;
    sum.exponent = exponent;
    return sum;
}

RTC_FN sum_t sum_merge(sum_t a, sum_t b)
{
    const int exponent = a.exponent > b.exponent ? a.exponent : b.exponent;
    a = sum_rescale(a, exponent);
    b = sum_rescale(b, exponent);
    const double high = a.high + b.high, from_b = high - a.high;
    a.low = (a.low + b.low) + ((a.high - (high - from_b)) + (b.high - from_b));
    a.high = high;
    return a;
}

RTC_FN sum_t sum_open(sum_t sum)
{
    const sum_t bias = {RTC_SUM_BIAS, 0.0, sum.exponent};
    return sum_merge(sum, bias);
}

RTC_FN sum_t sum_close(sum_t sum)
{
    sum.high -= RTC_SUM_BIAS;
    return sum;
}

/* Five FP64 operations per number; the scale is found with integer ones. */
RTC_FN sum_t sum_add(sum_t sum, const stored_t *values, int count)
{
    rtc_u32 top = 0;
    RTC_UNROLL
    for (int i = 0; i < count; i++) {
        const rtc_u32 word = (rtc_u32)(f64_bits(values[i]) >> 32) & 0x7fffffffU;
        top = word > top ? word : top;
    }
    const int exponent = top >> 20 < RTC_TOP_EXPONENT ? (int)(top >> 20) : RTC_TOP_EXPONENT;
    if (exponent > sum.exponent)
        sum = sum_open(sum_rescale(sum_close(sum), exponent));

    const double scale = from_exponent_field(2046 - sum.exponent);
    RTC_UNROLL
    for (int i = 0; i < count; i++) {
        const double x = values[i] * scale, high = fma(x, x, sum.high);
        sum.low += fma(x, x, sum.high - high);
        sum.high = high;
    }
    return sum;
}

RTC_FN stored_t sum_root(sum_t sum)
{
    if (!(sum.high < from_exponent_field(2046)))
        return fabs(sum.high);
    const double total = sum.high + sum.low, from_low = total - sum.high;
    const double rest = (sum.high - (total - from_low)) + (sum.low - from_low);
    if (total == 0.0)
        return 0.0;
    const double root = sqrt(total);
    const double corrected = root + (fma(-root, root, total) + rest) / (root + root);
    return corrected * from_exponent_field(sum.exponent);
}

#else

/* The square of any narrower number is exact in a double, and far from its limits. */
typedef double sum_t;

#define RTC_SUM_WORDS 2
#define sum_zero() 0.0
#define sum_open(sum) (sum)
#define sum_close(sum) (sum)
#define sum_merge(a, b) ((a) + (b))

#if defined(RTC_F16)
typedef float square_t; /* holds a few dozen squares of halves with 13 bits to spare */
#define square_mad fmaf
#else
typedef double square_t;
#define square_mad fma
#endif

RTC_FN sum_t sum_add(sum_t sum, const stored_t *values, int count)
{
    square_t chains[2] = {0, 0};
    RTC_UNROLL
    for (int i = 0; i < count; i++) {
        const square_t x = widen(values[i]);
        chains[i % 2] = square_mad(x, x, chains[i % 2]);
    }
    return sum + (double)(chains[0] + chains[1]);
}

RTC_FN stored_t sum_root(sum_t sum)
{
    return narrow((float)fabs(sqrt(sum)));
}

#endif

/* Merges over groups of 2^lane_bits neighbouring lanes, at most a team. Whole waves must call it.
 */
RTC_FN sum_t sum_over_lanes(sum_t sum, rtc_u32 lane_bits)
{
    for (rtc_u32 step = 0; step < lane_bits; step++) {
        union {
            sum_t sum;
            rtc_u32 words[RTC_SUM_WORDS];
        } other;
        other.sum = sum;
        shuffle_xor(other.words, RTC_SUM_WORDS, 1U << step);
        sum = sum_merge(sum, other.sum);
    }
    return sum;
}

/* Merges over the block; thread 0 gets the result. */
RTC_FN sum_t sum_over_block(sum_t sum)
{
    RTC_SHARED sum_t of_team[1U << (RTC_GPU_BLOCK_BITS - RTC_TEAM_BITS)];
    const rtc_u32 team_bits = RTC_GPU_BLOCK_BITS - RTC_TEAM_BITS, widest_wave = 64;
    if (RTC_BLOCK == 1)
        return sum;
    sum = sum_over_lanes(sum, RTC_TEAM_BITS);
    block_barrier(); /* the previous call may still be reading */
    if (RTC_THREAD % (1U << RTC_TEAM_BITS) == 0)
        of_team[RTC_THREAD >> RTC_TEAM_BITS] = sum;
    block_barrier();
    if (RTC_THREAD < widest_wave)
        sum = sum_over_lanes(of_team[RTC_THREAD % (1U << team_bits)], team_bits);
    return sum;
}
