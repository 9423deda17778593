/* her2 (RTC_CONJUGATE) and syr2: A += alpha x y' + alpha' y x' on one triangle.
 *
 * The columns are cut into strips, and a thread updates one row of a strip. A short strip and the
 * long one that mirrors it are stacked into a fold; all folds have about the same height, so a
 * rectangular grid covers the triangle with few idle threads and no square root. */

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
    rtc_i64 column, row; /* the first of the thread's */
} patch_t;

/* `inside` promises that the whole patch is in the triangle and off the diagonal. */
RTC_FN void update_patch(const struct rtc_rank2_args *args, const patch_t *p, int inside, int whole)
{
    const rtc_i64 incx = RTC_INC(RTC_INCX, args->incx), incy = RTC_INC(RTC_INCY, args->incy);
    const rtc_i64 columns_left = args->n - p->column;

    for (rtc_i64 run = 0, i = p->row; run < RTC_RUN && (inside || i < args->n); run++, i++) {
        /* Columns first..last of the strip belong to row i's part of the triangle. */
        const rtc_i64 below = i - p->column;
        const int diagonal = below < 0 ? -1 : below < RTC_COLUMNS ? (int)below : RTC_COLUMNS;
        const int edge = columns_left < RTC_COLUMNS ? (int)columns_left - 1 : RTC_COLUMNS - 1;
        const int first = args->upper ? diagonal : 0, last = args->upper ? edge : diagonal;
        element_t *row = p->a + i + p->column * args->lda;
        element_t a[RTC_COLUMNS];
        RTC_UNROLL
        for (int k = 0; k < RTC_COLUMNS; k++)
            a[k] = inside || (k >= first && k <= last) ? load_element(row + k * args->lda, whole)
                                                       : zero_element();

        const element_t alpha_x =
            add_product(zero_element(), p->alpha, load_element(p->x + i * incx, whole));
        const element_t alpha_y =
            add_product(zero_element(), prime(p->alpha), load_element(p->y + i * incy, whole));
        RTC_UNROLL
        for (int k = 0; k < RTC_COLUMNS; k++) {
            const rtc_i64 j = p->column + (inside || k < edge ? k : edge);
            a[k] = add_product(a[k], alpha_x, prime(load_element(p->y + j * incy, whole)));
            a[k] = add_product(a[k], alpha_y, prime(load_element(p->x + j * incx, whole)));
            if (RTC_CONJUGATE && !inside && k == diagonal)
                a[k].part[RTC_IMAG] = 0;
        }
        RTC_UNROLL
        for (int k = 0; k < RTC_COLUMNS; k++)
            if (inside || (k >= first && k <= last))
                store_element(row + k * args->lda, a[k], whole);
    }
}

/* The rows that a strip spans, widened to multiples of row_align so that waves start on cache
 * lines. */
RTC_FN void strip_rows(const struct rtc_rank2_args *args, rtc_i64 strip, rtc_i64 *begin,
                       rtc_i64 *count)
{
    const rtc_i64 mask = (rtc_i64)args->row_align - 1;
    const rtc_i64 end = args->upper ? (strip + 1) * RTC_COLUMNS : args->n;
    *begin = args->upper ? 0 : (strip * RTC_COLUMNS) & ~mask;
    *count = ((end + mask) & ~mask) - *begin;
}

/* Finds the patch at `depth` in a fold. Returns 0 if the fold ends before that. */
RTC_FN int find_patch(const struct rtc_rank2_args *args, rtc_i64 strips, rtc_i64 fold,
                      rtc_i64 depth, patch_t *p)
{
    rtc_i64 strip = fold, begin, count;
    strip_rows(args, strip, &begin, &count);
    if (depth >= count) {
        depth -= count;
        strip = strips - 1 - fold;
        strip_rows(args, strip, &begin, &count);
        if (strip == fold || depth >= count)
            return 0;
    }
    p->column = strip * RTC_COLUMNS;
    p->row = begin + depth;
    return 1;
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

/* Grid columns run down a fold, 2^lane_bits lanes at a time; grid rows and the rest of the block
 * run over the folds of all items. */
RTC_KERNEL(main, struct rtc_rank2_args)
{
    const rtc_u32 lane_bits = RTC_BLOCK == 1 ? 0 : args.lane_bits;
    const rtc_i64 per_block = RTC_BLOCK >> lane_bits;
    const rtc_i64 depth =
        (((rtc_i64)RTC_BLOCK_X << lane_bits) + (RTC_THREAD & ((1U << lane_bits) - 1))) * RTC_RUN;
    const rtc_i64 strips = (rtc_i64)(((rtc_u64)args.n + RTC_COLUMNS - 1) / RTC_COLUMNS);
    const rtc_i64 folds = (strips + 1) >> 1;

    RTC_NO_UNROLL
    for (rtc_i64 slot = RTC_BLOCK_Y * per_block + (RTC_THREAD >> lane_bits);
         slot < folds * args.batch; slot += RTC_GRID_Y * per_block) {
        const rtc_i64 item = slot < folds ? 0 : (rtc_i64)((rtc_u64)slot / (rtc_u64)folds);
        patch_t p;
        if (!find_patch(&args, strips, slot - item * folds, depth, &p) ||
            !load_operands(&args, item, &p))
            continue;
        /* Only a thread with many rows gains from a second copy without the tests. */
        const int inside =
            RTC_RUN > 1 && p.column + RTC_COLUMNS <= args.n &&
            (args.upper ? p.row + RTC_RUN <= p.column
                        : p.row >= p.column + RTC_COLUMNS && p.row + RTC_RUN <= args.n);
        if (inside)
            update_patch(&args, &p, 1, 0);
        else if (moves_whole((rtc_u64)p.x | (rtc_u64)p.y | (rtc_u64)p.a))
            update_patch(&args, &p, 0, 1);
        else
            update_patch(&args, &p, 0, 0);
    }
}
