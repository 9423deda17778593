/* The numbers of a Householder reflector, from alpha and the sum of the squares of x.
 *
 * They are worked out in double, in a unit that is a power of two near the norm of (alpha, x), so
 * nothing overflows or underflows before the results are rounded. */

/* Division by alpha - beta, whose reciprocal may be out of range: multiply by `power`, which is
 * exact, and then by `factor`. */
typedef struct {
    number_t factor;
    real_t power; /* 0 if x is to stay as it is */
} divisor_t;

typedef struct {
    number_t beta, tau;
    divisor_t divisor;
} reflector_t;

RTC_FN double power_of_two(int exponent)
{
    return f64_from_bits((rtc_u64)(1023 + exponent) << 52);
}

/* Returns the root of a sum of squares in units of 2^exponent. That is between 1 and 2, unless the
 * unit or its reciprocal would then be no normal number of the module's type. */
RTC_FN double scaled_root(squares_t squares, int *exponent)
{
#if defined(RTC_F64)
    const int most = 1022, of_sum = squares.exponent - 1023;
    squares.exponent = 1023;
    const double root = squares_root(squares);
#else
    const int most = 126, of_sum = 0;
    const double root = sqrt(squares.part[0]);
#endif
    const int wanted = of_sum + (int)(f64_bits(root) >> 52 & 0x7ff) - 1023;
    *exponent = wanted < -most ? -most : wanted > most ? most : wanted;
    return root * power_of_two(of_sum - *exponent);
}

/* No square of a nonzero number is lost, so only zeros leave a sum as it starts. */
RTC_FN int are_all_zeros(squares_t squares)
{
#if defined(RTC_F64)
    return squares.sum.part[0] == RTC_BIAS && squares.sum.part[1] == 0;
#else
    return squares.part[0] == 0;
#endif
}

RTC_FN reflector_t make_reflector(number_t alpha, squares_t of_x)
{
    reflector_t reflector = {alpha, {{0}}, {{{0}}, 0}};
    if (are_all_zeros(of_x) && (RTC_WIDTH == 1 || alpha.part[RTC_IMAG] == 0))
        return reflector;

    int exponent = 0;
    const double norm = scaled_root(squares_add(of_x, alpha.part, RTC_WIDTH), &exponent);
    const double power = power_of_two(-exponent);
    const double beta = alpha.part[0] < 0 ? norm : -norm;
    const double real = alpha.part[0] * power - beta, imaginary = alpha.part[RTC_IMAG] * power;
    const double square = fma(real, real, imaginary * imaginary);
    if (RTC_WIDTH == 2) {
        reflector.beta.part[RTC_IMAG] = 0;
        reflector.tau.part[RTC_IMAG] = (real_t)(-imaginary / beta);
        reflector.divisor.factor.part[RTC_IMAG] = (real_t)(-imaginary / square);
    }
    reflector.beta.part[0] = (real_t)(beta * power_of_two(exponent));
    reflector.tau.part[0] = (real_t)(-real / beta);
    reflector.divisor.factor.part[0] = (real_t)(RTC_WIDTH == 2 ? real / square : 1 / real);
    reflector.divisor.power = (real_t)power;
    return reflector;
}

RTC_FN number_t divided(number_t x, divisor_t divisor)
{
    RTC_UNROLL
    for (int k = 0; k < RTC_WIDTH; k++)
        x.part[k] *= divisor.power;
    return scaled(divisor.factor, x);
}
