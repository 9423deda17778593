/* The one definition of rotg's arithmetic: the kernel and the host both compile this text.
 *
 * Both precisions work in doubles on inputs scaled by powers of two, so c and s are right even
 * where r overflows. The includer provides RTC_FN, fabs, fma, frexp, ldexp and sqrt. */

typedef struct {
    double r[2], c, s[2], z;
} rotg_t;

/* Scales a complex number so that its larger part is in [0.5, 1), and returns the exponent taken
 * out. Zero gets one below any other's; Inf and NaN stay as they are. */
RTC_FN int take_exponent(double *real, double *imag)
{
    const double larger = fabs(*real) > fabs(*imag) ? fabs(*real) : fabs(*imag);
    int exponent = 0;
    if (larger == 0)
        return -2000;
    if (larger - larger == 0)
        (void)frexp(larger, &exponent);
    *real = ldexp(*real, -exponent);
    *imag = ldexp(*imag, -exponent);
    return exponent;
}

/* r has the phase of a, or is |b| if a is zero. */
RTC_FN rotg_t rotg_solve_complex(double a_real, double a_imag, double b_real, double b_imag)
{
    rotg_t out = {{a_real, a_imag}, 1, {0, 0}, 0};
    if (b_real == 0 && b_imag == 0)
        return out;

    const int a_exponent = take_exponent(&a_real, &a_imag);
    const int b_exponent = take_exponent(&b_real, &b_imag);
    const int exponent = a_exponent > b_exponent ? a_exponent : b_exponent;
    const double a_squared = fma(a_real, a_real, a_imag * a_imag);
    const double b_squared = fma(b_real, b_real, b_imag * b_imag);
    const double length = sqrt(ldexp(a_squared, 2 * (a_exponent - exponent)) +
                               ldexp(b_squared, 2 * (b_exponent - exponent)));
    const double a_size = a_imag == 0 ? fabs(a_real) : sqrt(a_squared);
    const double phase_real = a_size == 0 ? 1 : a_real / a_size;
    const double phase_imag = a_size == 0 ? 0 : a_imag / a_size;

    out.c = ldexp(a_size / length, a_exponent - exponent);
    out.z = ldexp(length / a_size, exponent - a_exponent); /* 1 / c, even where c is subnormal */
    out.s[0] = ldexp(fma(phase_real, b_real, phase_imag * b_imag) / length, b_exponent - exponent);
    out.s[1] = ldexp(fma(phase_imag, b_real, -phase_real * b_imag) / length, b_exponent - exponent);
    out.r[0] = ldexp(phase_real * length, exponent);
    out.r[1] = ldexp(phase_imag * length, exponent);
    return out;
}

/* r has the sign of the larger input, and z encodes c and s in one number. */
RTC_FN rotg_t rotg_solve_real(double a, double b)
{
    rotg_t out = {{b, 0}, 0, {1, 0}, 1};
    if (a == 0 && b != 0)
        return out;
    out = rotg_solve_complex(a, 0, b, 0);
    if (b == 0)
        return out;
    const int a_leads = fabs(a) > fabs(b);
    if (!a_leads && (a < 0) != (b < 0)) {
        out.r[0] = -out.r[0];
        out.c = -out.c;
        out.s[0] = -out.s[0];
        out.z = -out.z;
    }
    out.z = a_leads ? out.s[0] : out.z;
    return out;
}

/* With `swaps`, a = 0 gives the rotation that exchanges a and b, whatever b is. */
RTC_FN rotg_t rotg_solve_pair(double a_real, double a_imag, double b_real, double b_imag, int swaps)
{
    const rotg_t swap = {{b_real, b_imag}, 0, {1, 0}, 1};
    if (swaps && a_real == 0 && a_imag == 0)
        return swap;
    return rotg_solve_complex(a_real, a_imag, b_real, b_imag);
}

/* Defines the routine on numbers of one type; a complex number is `width` = 2 of them. Where c is
 * zero once rounded, z is 1, which decodes to c = 0 and s = 1. */
#define RTC_DEFINE_ROTG(name, real)                                                                \
    RTC_FN void name(real a[], real b[], real c[], real s[], int width, int swaps)                 \
    {                                                                                              \
        const rotg_t out =                                                                         \
            width == 1 ? rotg_solve_real(*a, *b) : rotg_solve_pair(a[0], a[1], b[0], b[1], swaps); \
        *a = (real)out.r[0];                                                                       \
        *c = (real)out.c;                                                                          \
        *s = (real)out.s[0];                                                                       \
        if (width == 1) {                                                                          \
            *b = (real)out.c == 0 ? 1 : (real)out.z;                                               \
        } else {                                                                                   \
            a[1] = (real)out.r[1];                                                                 \
            s[1] = (real)out.s[1];                                                                 \
        }                                                                                          \
    }
