/* What the reductions of one pass accumulate. RTC_SUMS and its like are the most of each kind in
 * any pass. A least value is found as the greatest of the negatives.
 *
 * Each function that adds terms takes a round's, of `width` reals each, and may change them. */

#define RTC_TOTALS (RTC_SUMS + RTC_SQUARES + RTC_TOPS + RTC_INTEGER_SUMS + RTC_INTEGER_TOPS)

typedef struct {
#if RTC_SUMS
    sum_t sums[RTC_SUMS];
#endif
#if RTC_SQUARES
    squares_t squares[RTC_SQUARES];
#endif
#if RTC_INTEGER_SUMS
    integer_t integer_sums[RTC_INTEGER_SUMS];
#endif
#if RTC_INTEGER_TOPS
    integer_t integer_tops[RTC_INTEGER_TOPS];
#endif
#if RTC_TOPS
    real_t tops[RTC_TOPS];
#endif
#if RTC_TOTALS == 0
    int none;
#endif
} totals_t;

#define RTC_PARTIAL totals_t

#if RTC_CALLS_PASSES
#define RTC_PASS_FN RTC_CALLED_FN
#else
#define RTC_PASS_FN RTC_LONG_FN
#endif

#define RTC_MERGE_FN RTC_PASS_FN

/* Starts the function of a pass. */
#define RTC_PASS(name)                                                                        \
    RTC_PASS_FN void name(const args_t *__restrict__ args, const group_t *__restrict__ group, \
                          const scalars_t *__restrict__ s, totals_t *__restrict__ t)

RTC_FN integer_t greater_integer(integer_t a, integer_t b)
{
    return a > b ? a : b;
}

RTC_FN totals_t empty(void)
{
    totals_t totals = {0};
#if RTC_SQUARES
    RTC_EACH (i, RTC_SQUARES)
        totals.squares[i] = squares_empty();
#endif
#if RTC_INTEGER_TOPS
    RTC_EACH (i, RTC_INTEGER_TOPS)
        totals.integer_tops[i] = RTC_LEAST_INTEGER;
#endif
#if RTC_TOPS
    RTC_EACH (i, RTC_TOPS)
        totals.tops[i] = -RTC_INFINITY;
#endif
    return totals;
}

RTC_COSTLY_FN totals_t merge(totals_t a, totals_t b)
{
#if RTC_SUMS
    RTC_EACH (i, RTC_SUMS)
        a.sums[i] = sum_merge(a.sums[i], b.sums[i]);
#endif
#if RTC_SQUARES
    RTC_EACH (i, RTC_SQUARES)
        a.squares[i] = squares_merge(a.squares[i], b.squares[i]);
#endif
#if RTC_INTEGER_SUMS
    RTC_EACH (i, RTC_INTEGER_SUMS)
        a.integer_sums[i] = RTC_WRAPPING(a.integer_sums[i], +, b.integer_sums[i]);
#endif
#if RTC_INTEGER_TOPS
    RTC_EACH (i, RTC_INTEGER_TOPS)
        a.integer_tops[i] = greater_integer(a.integer_tops[i], b.integer_tops[i]);
#endif
#if RTC_TOPS
    RTC_EACH (i, RTC_TOPS)
        a.tops[i] = greater(a.tops[i], b.tops[i]);
#endif
    return a;
}

#if RTC_HAS_TEAM_SQUARES && RTC_SQUARES == 1 && RTC_TOTALS == 1
#define RTC_MERGE_TEAM(own, count) as_totals(merge_team_of_squares((const squares_t *)(own), count))

RTC_FN totals_t as_totals(squares_t squares)
{
    const totals_t totals = {{squares}};
    return totals;
}
#endif

RTC_COSTLY_FN real_t norm_of(squares_t squares)
{
    return squares_root(squares);
}

RTC_FN void fill_outside(real_t *x, const round_t *r, int width, real_t value)
{
    if (RTC_RUN > 1 && r->count < 1)
        __builtin_unreachable();
    if (is_whole(r))
        return;
    if (!RTC_PERSISTENT)
        keep_branch();
    RTC_EACH (p, r->count * width)
        x[p] = is_inside(r, p / width) ? x[p] : value;
}

#define clear_outside(x, r, width) fill_outside(x, r, width, 0)

RTC_FN void add_terms(sum_t *sums, real_t *x, const round_t *r, int width)
{
    clear_outside(x, r, width);
    RTC_UNROLL
    for (int p = 0; p < width; p++)
        RTC_SUM_EACH(sums[p], 0, k, r->count, sum_add, x[k * width + p]);
}

RTC_FN void add_sizes(sum_t *sum, real_t *x, const round_t *r, int width)
{
    clear_outside(x, r, width);
    RTC_SUM_EACH(*sum, 0, p, r->count * width, sum_add_size, x[p]);
}

RTC_FN void add_squares(squares_t *squares, real_t *x, const round_t *r, int width)
{
    clear_outside(x, r, width);
    *squares = squares_add(*squares, x, r->count * width);
}

RTC_FN void add_products(sum_t *sums, real_t *x, real_t *y, const round_t *r, int width,
                         int conjugates_x)
{
    clear_outside(x, r, width);
    clear_outside(y, r, width);
    sum_add_dot(sums, x, y, r->count, width, conjugates_x);
}

#define add_dot(sums, x, y, r, width) add_products(sums, x, y, r, width, 0)
#define add_dotc(sums, x, y, r, width) add_products(sums, x, y, r, width, 1)

/* A NaN in either part is passed on, even beside an infinity. */
RTC_FN void raise_by_sizes(real_t *top, real_t *x, const round_t *r, int width)
{
    clear_outside(x, r, width);
    RTC_EACH (k, r->count) {
        const real_t real = x[k * width], imag = x[k * width + width - 1];
        const real_t size = greater(size_of(real), size_of(imag));
        *top = greater(*top, width == 1 || size != size ? size : hypotenuse(real, imag));
    }
}

RTC_FN void raise_by_terms(real_t *top, real_t *x, const round_t *r, int width)
{
    fill_outside(x, r, width, -RTC_INFINITY);
    RTC_EACH (k, r->count)
        *top = greater(*top, x[k]);
}

RTC_FN void raise_by_negatives(real_t *top, real_t *x, const round_t *r, int width)
{
    fill_outside(x, r, width, RTC_INFINITY);
    RTC_EACH (k, r->count)
        *top = greater(*top, -x[k]);
}

/* Defines a function that does `*total = update` with each x that is inside. */
#define RTC_DEFINE_FOLD(name, update)                                                       \
    RTC_FN void name(integer_t *total, const integer_t *terms, const round_t *r, int width) \
    {                                                                                       \
        RTC_EACH (k, r->count) {                                                            \
            const integer_t x = terms[k];                                                   \
            *total = is_inside(r, k) ? (update) : *total;                                   \
        }                                                                                   \
    }

RTC_DEFINE_FOLD(add_integers, RTC_WRAPPING(*total, +, x))
RTC_DEFINE_FOLD(raise_by_integers, greater_integer(*total, x))
RTC_DEFINE_FOLD(raise_by_complements, greater_integer(*total, ~x))
