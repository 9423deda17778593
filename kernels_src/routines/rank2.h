/* her2 (RTC_CONJUGATE) and syr2: A += alpha x y' + alpha' y x' on one triangle.
 *
 * The columns are cut into strips, and a thread updates a patch: one row of a strip. A short strip
 * and the long one that mirrors it are stacked into a fold; all folds have about the same height,
 * so numbering their patches in turn covers the triangles of a batch with few idle threads and no
 * square root. */

#define RTC_COLUMNS ((int)RTC_RANK2_COLUMNS(sizeof(element_t), RTC_RUN > 1))

/* Whether the columns' x and y are loaded together with A. The widest elements then need so many
 * registers that one block fewer fits, which pays only if no increments need registers too. */
#define RTC_WIDEST (sizeof(element_t) == RTC_PACK_BYTES)
#define RTC_PRELOADS (!RTC_WIDEST || RTC_INCX == 1)

/* The ' of the formula. */
RTC_FN element_t adjoint(element_t a)
{
    return RTC_CONJUGATE ? conjugate(a) : a;
}

typedef struct {
    const element_t *x, *y;
    element_t *a;
    element_t alpha;
    int column, row; /* the first of the patch */
} patch_t;

/* What a row contributes to each of its elements: alpha x[i] and alpha' y[i]. */
typedef struct {
    element_t alpha_x, alpha_y;
} row_t;

RTC_FN row_t scale_row(element_t alpha, element_t x_i, element_t y_i)
{
    const row_t row = {add_product(zero_element(), alpha, x_i),
                       add_product(zero_element(), adjoint(alpha), y_i)};
    return row;
}

#if RTC_RUN == 1

/* A patch of one row, with every load of A in flight before the first store. */
RTC_FN void update_patch(const struct rtc_rank2_args *args, const patch_t *p, int aligned)
{
    const rtc_i64 incx = RTC_INC(RTC_INCX, args->incx), incy = RTC_INC(RTC_INCY, args->incy);
    const element_t *x_j = p->x + p->column * incx, *y_j = p->y + p->column * incy;
    /* Columns first..last of the strip are the row's part of the triangle. */
    const int diagonal = p->row - p->column, first = args->upper ? diagonal : 0;
    const int last = args->upper ? args->n - 1 - p->column : diagonal;
    element_t *at = p->a + p->row + p->column * args->lda;
    element_t a[RTC_COLUMNS], x[RTC_COLUMNS], y[RTC_COLUMNS];
    const element_t x_i = load_element(p->x + p->row * incx, aligned);
    const element_t y_i = load_element(p->y + p->row * incy, aligned);
    RTC_UNROLL
    for (int k = 0; k < RTC_COLUMNS; k++) {
        a[k] = x[k] = y[k] = zero_element();
        if (k >= first && k <= last) {
            a[k] = load_element(at + k * args->lda, aligned);
            if (RTC_PRELOADS) {
                x[k] = load_element(x_j + k * incx, aligned);
                y[k] = load_element(y_j + k * incy, aligned);
            }
        }
    }

    const row_t row = scale_row(p->alpha, x_i, y_i);
    RTC_UNROLL
    for (int k = 0; k < RTC_COLUMNS; k++) {
        if (!RTC_PRELOADS && k >= first && k <= last) {
            x[k] = load_element(x_j + k * incx, aligned);
            y[k] = load_element(y_j + k * incy, aligned);
        }
        a[k] =
            add_product(add_product(a[k], row.alpha_x, adjoint(y[k])), row.alpha_y, adjoint(x[k]));
        if (RTC_CONJUGATE && k == diagonal)
            a[k].part[RTC_IMAG] = 0;
        if (k >= first && k <= last)
            store_element(at + k * args->lda, a[k], aligned);
    }
}

#else

/* A patch of many rows, a column at a time. With alpha x and alpha' y laid out both plain and times
 * i, a column is the same few multiply-adds on a run of reals, which a CPU's compiler vectorises.
 */
RTC_FN void update_patch(const struct rtc_rank2_args *args, const patch_t *p, int aligned)
{
    const rtc_i64 incx = RTC_INC(RTC_INCX, args->incx), incy = RTC_INC(RTC_INCY, args->incy);
    const int limit =
        args->upper && p->column + RTC_COLUMNS < args->n ? p->column + RTC_COLUMNS : args->n;
    const int start = !args->upper && p->column > p->row ? p->column - p->row : 0;
    const int rows = limit - p->row < RTC_RUN ? limit - p->row : RTC_RUN;
    real_t terms[2][RTC_WIDTH][RTC_RUN * RTC_WIDTH];
    for (int i = start; i < rows; i++) {
        const row_t row = scale_row(p->alpha, load_element(p->x + (p->row + i) * incx, aligned),
                                    load_element(p->y + (p->row + i) * incy, aligned));
        RTC_UNROLL
        for (int t = 0; t < 2; t++) {
            const element_t term = t ? row.alpha_y : row.alpha_x;
            terms[t][RTC_IMAG][i * RTC_WIDTH] = -term.part[RTC_IMAG];
            terms[t][RTC_IMAG][i * RTC_WIDTH + RTC_IMAG] = term.part[0];
            terms[t][0][i * RTC_WIDTH] = term.part[0];
            terms[t][0][i * RTC_WIDTH + RTC_IMAG] = term.part[RTC_IMAG];
        }
    }
    for (int j = p->column; j < p->column + RTC_COLUMNS && j < args->n; j++) {
        const element_t factors[2] = {adjoint(p->y[j * incy]), adjoint(p->x[j * incx])};
        const int diagonal = j - p->row, begin = args->upper || diagonal < start ? start : diagonal;
        const int end = args->upper && diagonal < rows ? diagonal + 1 : rows;
        real_t *a = (real_t *)(p->a + p->row + j * args->lda);
        for (int r = begin * RTC_WIDTH; r < end * RTC_WIDTH; r++) {
            real_t sum = a[r];
            RTC_UNROLL
            for (int k = 0; k < 2 * RTC_WIDTH; k++)
                /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): rows start..rows are set */
                sum = mad(terms[k / RTC_WIDTH][k % RTC_WIDTH][r],
                          factors[k / RTC_WIDTH].part[k % RTC_WIDTH], sum);
            a[r] = sum;
        }
        if (RTC_CONJUGATE && diagonal >= 0 && diagonal < rows)
            a[diagonal * RTC_WIDTH + RTC_IMAG] = 0;
    }
}

#endif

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
    return depth < rows && p->row < args->n && !(is_second && strip == fold);
}

RTC_FN rtc_u64 divide(rtc_u64 dividend, struct rtc_divisor divisor, int *remainder)
{
    const rtc_u64 quotient = high_product(dividend + 1, divisor.reciprocal);
    *remainder = (int)((rtc_u32)dividend - (rtc_u32)quotient * (rtc_u32)divisor.value);
    return quotient;
}

RTC_KERNEL(main, struct rtc_rank2_args, (RTC_WIDEST && RTC_PRELOADS) ? 3 : 4)
{
    RTC_NO_UNROLL
    for (rtc_u64 index = RTC_BLOCK_X * RTC_BLOCK + RTC_THREAD; index < args.patches;
         index += RTC_GRID_X * RTC_BLOCK) {
        int depth, fold;
        const rtc_i64 item = (rtc_i64)divide(divide(index, args.patches_per_fold, &depth),
                                             args.folds_per_item, &fold);
        patch_t p;
        if (!find_patch(&args, fold, depth * RTC_RUN, &p))
            continue;
        p.alpha = load_scalar(&args.alpha, args.by_value, item);
        if (equals(p.alpha, 0))
            continue;
        /* Pointers that are set before a `continue` lose their address space, and load slowly. */
        p.x = item_elements(args.x, args.indirect, item);
        p.y = item_elements(args.y, args.indirect, item);
        p.a = item_elements(args.a, args.indirect, item);
        if (are_elements_aligned((rtc_u64)p.x | (rtc_u64)p.y | (rtc_u64)p.a))
            update_patch(&args, &p, 1);
        else
            update_patch(&args, &p, 0);
    }
}
