/* her2 (RTC_CONJUGATE) and syr2: A += alpha x y' + alpha' y x' on one triangle.
 *
 * The columns are cut into strips, and a thread updates a patch: one row of a strip. A short strip
 * and the long one that mirrors it are stacked into a fold; all folds have about the same height,
 * so numbering their patches in turn covers the triangles of a batch with few idle threads and no
 * square root. */

#define RTC_COLUMNS ((int)RTC_RANK2_COLUMNS(sizeof(element_t)))
#define RTC_IMAG (RTC_WIDTH - 1)

RTC_FN element_t prime(element_t a)
{
    if (RTC_CONJUGATE)
        a.part[RTC_IMAG] = -a.part[RTC_IMAG];
    return a;
}

RTC_FN element_t add_product(element_t sum, element_t a, element_t b)
{
    sum.part[0] = mad(a.part[0], b.part[0], sum.part[0]);
    if (RTC_WIDTH == 2) {
        sum.part[0] = mad(-a.part[RTC_IMAG], b.part[RTC_IMAG], sum.part[0]);
        sum.part[RTC_IMAG] = mad(a.part[0], b.part[RTC_IMAG], sum.part[RTC_IMAG]);
        sum.part[RTC_IMAG] = mad(a.part[RTC_IMAG], b.part[0], sum.part[RTC_IMAG]);
    }
    return sum;
}

typedef struct {
    const element_t *x, *y;
    element_t *a;
    element_t alpha;
    int column, row; /* the first of the patch */
} patch_t;

/* `inside` promises that the whole patch is in the triangle and off the diagonal. */
RTC_FN void update_patch(const struct rtc_rank2_args *args, const patch_t *p, int inside, int whole)
{
    const rtc_i64 incx = RTC_INC(RTC_INCX, args->incx), incy = RTC_INC(RTC_INCY, args->incy);
    const element_t *x_j = p->x + p->column * incx, *y_j = p->y + p->column * incy;

    for (int run = 0, i = p->row; run < RTC_RUN && (inside || i < args->n); run++, i++) {
        /* Columns first..last of the strip are row i's part of the triangle. */
        const int diagonal = i - p->column, first = args->upper ? diagonal : 0;
        const int last = args->upper ? args->n - 1 - p->column : diagonal;
        element_t *row = p->a + i + p->column * args->lda;
        element_t a[RTC_COLUMNS], x[RTC_COLUMNS], y[RTC_COLUMNS];
        const element_t x_i = load_element(p->x + i * incx, whole);
        const element_t y_i = load_element(p->y + i * incy, whole);
        RTC_UNROLL
        for (int k = 0; k < RTC_COLUMNS; k++) {
            a[k] = x[k] = y[k] = zero_element();
            if (inside || (k >= first && k <= last)) {
                a[k] = load_element(row + k * args->lda, whole);
                x[k] = load_element(x_j + k * incx, whole);
                y[k] = load_element(y_j + k * incy, whole);
            }
        }

        const element_t alpha_x = add_product(zero_element(), p->alpha, x_i);
        const element_t alpha_y = add_product(zero_element(), prime(p->alpha), y_i);
        RTC_UNROLL
        for (int k = 0; k < RTC_COLUMNS; k++) {
            a[k] = add_product(add_product(a[k], alpha_x, prime(y[k])), alpha_y, prime(x[k]));
            if (RTC_CONJUGATE && !inside && k == diagonal)
                a[k].part[RTC_IMAG] = 0;
            if (inside || (k >= first && k <= last))
                store_element(row + k * args->lda, a[k], whole);
        }
    }
}

/* The rows that a strip spans, widened to multiples of row_align so that waves start on cache
 * lines. Returns their count. */
RTC_FN int strip_rows(const struct rtc_rank2_args *args, int strip, int *begin)
{
    const int mask = args->row_align - 1, end = args->upper ? (strip + 1) * RTC_COLUMNS : args->n;
    *begin = args->upper ? 0 : (strip * RTC_COLUMNS) & ~mask;
    return ((end + mask) & ~mask) - *begin;
}

/* Finds the patch at `depth` in a fold. Returns 0 if the fold ends before that. */
RTC_FN int find_patch(const struct rtc_rank2_args *args, int fold, int depth, patch_t *p)
{
    int begin = 0;
    const int first_rows = strip_rows(args, fold, &begin), is_second = depth >= first_rows;
    const int strip = is_second ? args->strips - 1 - fold : fold;
    const int rows = strip_rows(args, strip, &begin);
    depth -= is_second ? first_rows : 0;
    p->column = strip * RTC_COLUMNS;
    p->row = begin + depth;
    return depth < rows && !(is_second && strip == fold);
}

/* Returns 0 if alpha is zero, before anything else is read. */
RTC_FN int load_operands(const struct rtc_rank2_args *args, rtc_i64 item, patch_t *p)
{
    if (args->by_value) {
        p->alpha.part[0] = args->scalars.RTC_BY_VALUE[0];
        p->alpha.part[RTC_IMAG] = args->scalars.RTC_BY_VALUE[RTC_IMAG];
    } else {
        p->alpha = *item_elements(args->alpha, 0, item);
    }
    if (p->alpha.part[0] == 0 && p->alpha.part[RTC_IMAG] == 0)
        return 0;
    p->x = item_elements(args->x, args->indirect, item);
    p->y = item_elements(args->y, args->indirect, item);
    p->a = item_elements(args->a, args->indirect, item);
    return 1;
}

RTC_FN rtc_u64 divide(rtc_u64 dividend, struct rtc_divisor divisor, int *remainder)
{
    const rtc_u64 quotient = high_product(dividend + 1, divisor.reciprocal);
    *remainder = (int)((rtc_u32)dividend - (rtc_u32)quotient * (rtc_u32)divisor.value);
    return quotient;
}

RTC_KERNEL(main, struct rtc_rank2_args,
           sizeof(element_t) < RTC_PACK_BYTES ? 4
           : RTC_INCX == 1                    ? 3
                                              : 2)
{
    RTC_NO_UNROLL
    for (rtc_u64 index = RTC_BLOCK_X * RTC_BLOCK + RTC_THREAD; index < args.patches;
         index += RTC_GRID_X * RTC_BLOCK) {
        int depth, fold;
        const rtc_u64 item =
            divide(divide(index, args.patches_per_fold, &depth), args.folds_per_item, &fold);
        patch_t p;
        if (!find_patch(&args, fold, depth * RTC_RUN, &p) ||
            !load_operands(&args, (rtc_i64)item, &p))
            continue;
        /* Only a thread with many rows gains from a second copy without the tests. */
        const int below = p.row >= p.column + RTC_COLUMNS && p.row + RTC_RUN <= args.n;
        const int above = p.row + RTC_RUN <= p.column && p.column + RTC_COLUMNS <= args.n;
        if (RTC_RUN > 1 && (args.upper ? above : below))
            update_patch(&args, &p, 1, 0);
        else if (moves_whole((rtc_u64)p.x | (rtc_u64)p.y | (rtc_u64)p.a))
            update_patch(&args, &p, 0, 1);
        else
            update_patch(&args, &p, 0, 0);
    }
}
