/* symv, hemv (RTC_CONJUGATE) and trmv (no RTC_SCALES): a product that reads one triangle once.
 *
 * The triangle is cut into square tiles, whose rows and columns are each a band. An element adds to
 * its row's sum and, as its own mirror image, to its column's; trmv wants only one of the two. A
 * tile leaves both sets of sums in scratch and takes a ticket for each band. The last to come adds
 * the band's up in their fixed order. By then every tile has read that band of x, so trmv may
 * overwrite it. An item of one tile needs no scratch, and may share its block with others. */

#define RTC_COLUMNS ((int)RTC_SYMV_COLUMNS(sizeof(element_t)))
#define RTC_MOST_TILE RTC_SYMV_MOST_TILE(sizeof(element_t))
#define RTC_LANES (RTC_BLOCK == 1 ? 1 : 1 << RTC_TEAM_BITS) /* of a team */

#define RTC_TO_ROWS(args) (RTC_SCALES || !(args)->transposed)
#define RTC_TO_COLUMNS(args) (RTC_SCALES || (args)->transposed)

typedef struct {
    rtc_i64 item;
    int row_band, column_band, rows, columns, is_diagonal;
    int lane, lanes;    /* among the threads that share the tile */
    number_t *x;        /* shared: for the columns */
    number_t *row_sums; /* shared: RTC_MOST_TILE for each of the tile's teams */
} tile_t;

RTC_FN int band_width(const struct rtc_symv_args *args, int band)
{
    const int left = args->n - (band << args->tile_bits), most = 1 << args->tile_bits;
    return left < most ? left : most;
}

/* Tiles go down the columns. A long column and a short one make a fold, as in update.h. */
RTC_FN void find_tile(const struct rtc_symv_args *args, rtc_u64 index, tile_t *t)
{
    rtc_u64 in_item, depth;
    t->item = (rtc_i64)divide(index, args->tiles_per_item, &in_item);
    const int fold = (int)divide(in_item, args->fold_tiles, &depth), last = args->bands - 1;
    const int is_second = (int)depth > last - fold;
    const int row = is_second ? (int)depth - 1 : fold + (int)depth;
    const int column = is_second ? last - fold : fold;
    t->row_band = args->upper ? last - row : row;
    t->column_band = args->upper ? last - column : column;
    t->rows = band_width(args, t->row_band);
    t->columns = band_width(args, t->column_band);
    t->is_diagonal = row == column;
}

/* A band has a place for one set of sums from each band that crosses it. */
RTC_FN number_t *partials_of(const struct rtc_symv_args *args, rtc_i64 item, int band, int crossing)
{
    return (number_t *)global_pointer(args->product.partials) +
           (((item * args->bands + band) * args->bands + crossing) << args->tile_bits);
}

RTC_FN const element_t *corner_of(const struct rtc_symv_args *args, const tile_t *t)
{
    return item_elements(args->product.a, args->product.indirect, t->item) +
           ((t->row_band + t->column_band * args->lda) << args->tile_bits);
}

RTC_FN const element_t *x_of(const struct rtc_symv_args *args, const tile_t *t, int band)
{
    return item_elements(args->product.x, args->product.indirect, t->item) +
           (band << args->tile_bits) * args->product.incx;
}

/* Fetches x for the columns, and starts the row sums with the matrix's diagonal. */
RTC_FN void begin_tile(const struct rtc_symv_args *args, const tile_t *t)
{
    const element_t *a = corner_of(args, t), *x = x_of(args, t, t->column_band);
    RTC_NO_UNROLL
    for (int i = t->lane; i < t->rows || i < t->columns; i += t->lanes) {
        number_t x_i = zero_number(), diagonal = zero_number();
        if (i < t->columns)
            x_i = x[i * args->product.incx];
        if (t->is_diagonal && !args->unit)
            diagonal = a[i + i * args->lda];
        if (args->bands == 1)
            expect_delivery(&args->product, t->item, i);
        t->x[i] = x_i = conjugate_if(args->product.conjugates, x_i);
        if (RTC_CONJUGATE)
            diagonal.part[RTC_IMAG] = 0;
        if (t->is_diagonal)
            diagonal = args->unit ? x_i : scaled(diagonal, x_i);
        t->row_sums[i] = diagonal;
        for (int team = 1; team < t->lanes / RTC_LANES; team++)
            t->row_sums[team * RTC_MOST_TILE + i] = zero_number();
    }
}

/* A diagonal tile's columns are its rows. */
RTC_FN void leave_column_sum(const struct rtc_symv_args *args, const tile_t *t, number_t *row_sums,
                             int j, number_t sum)
{
    if (t->is_diagonal)
        row_sums[j] = plus(row_sums[j], sum);
    else
        partials_of(args, t->item, t->column_band, t->row_band)[j] = sum;
}

#if RTC_RUN == 1

/* Adds each of `sums` over the team, and returns that of column lane % RTC_COLUMNS. At each step a
 * lane gives half of its sums away, so this takes few more shuffles than there are columns. */
RTC_FN number_t sum_columns(number_t sums[RTC_COLUMNS], int lane)
{
    RTC_UNROLL
    for (int half = RTC_COLUMNS / 2; half > 0; half /= 2) {
        RTC_UNROLL
        for (int k = 0; k < RTC_COLUMNS / 2; k++) {
            if (k >= half)
                continue;
            const number_t low = sums[k], high = sums[k + half];
            sums[k] = plus(either(lane & half, high, low),
                           shuffled(either(lane & half, low, high), (rtc_u32)half));
        }
    }
    RTC_UNROLL
    for (rtc_u32 mask = RTC_COLUMNS; mask < RTC_LANES; mask *= 2)
        sums[0] = plus(sums[0], shuffled(sums[0], mask));
    return sums[0];
}

/* A team takes a few columns at a time and goes down them. Row i always falls to lane i % 32, which
 * thus needs no barrier to keep its sum in shared memory. */
RTC_FN void multiply_columns(const struct rtc_symv_args *args, const tile_t *t, const element_t *a,
                             const element_t *x, int aligned)
{
    const int lane = t->lane % RTC_LANES, team = t->lane / RTC_LANES;
    number_t *row_sums = t->row_sums + team * RTC_MOST_TILE;
    RTC_NO_UNROLL
    for (int j = team * RTC_COLUMNS; j < t->columns; j += t->lanes / RTC_LANES * RTC_COLUMNS) {
        const int width = t->columns - j < RTC_COLUMNS ? t->columns - j : RTC_COLUMNS;
        const int top = t->is_diagonal && !args->upper ? j + 1 : 0;
        const int end = t->is_diagonal && args->upper ? j + width - 1 : t->rows;
        number_t sums[RTC_COLUMNS];
        RTC_UNROLL
        for (int k = 0; k < RTC_COLUMNS; k++)
            sums[k] = zero_number();

        RTC_NO_UNROLL
        for (int i = top + ((lane - top) & (RTC_LANES - 1)); i < end; i += RTC_LANES) {
            rtc_u32 inside = (1U << width) - 1; /* a bit for each column */
            if (t->is_diagonal && (rtc_u32)(i - j) < RTC_COLUMNS)
                inside &= args->upper ? ~1U << (i - j) : (1U << (i - j)) - 1;
            const element_t *at = a + i + (int)recomputed((rtc_u32)j) * args->lda;
            element_t held[RTC_COLUMNS];
            RTC_UNROLL
            for (int k = 0; k < RTC_COLUMNS; k++, at += args->lda) {
                held[k] = zero_element();
                if (inside >> k & 1)
                    held[k] = load_element(at, aligned);
            }
            const number_t x_i = conjugate_if(args->product.conjugates,
                                              load_element(x + i * args->product.incx, aligned));
            number_t sum = row_sums[i];
            RTC_UNROLL
            for (int k = 0; k < RTC_COLUMNS; k++) {
                if (inside >> k & 1 && RTC_TO_ROWS(args))
                    sum = add_product(sum, held[k], t->x[j + k]);
                if (inside >> k & 1 && RTC_TO_COLUMNS(args))
                    sums[k] = add_product(sums[k], conjugate_if(RTC_CONJUGATE, held[k]), x_i);
            }
            row_sums[i] = sum;
        }
        if (!RTC_TO_COLUMNS(args))
            continue;
        const number_t sum = sum_columns(sums, lane);
        const int k = lane - j % RTC_LANES;
        if (k >= 0 && k < width)
            leave_column_sum(args, t, row_sums, j + k, sum);
    }
}

RTC_FN void multiply_tile(const struct rtc_symv_args *args, const tile_t *t)
{
    const element_t *a = corner_of(args, t), *x = x_of(args, t, t->row_band);
    if (are_elements_aligned((rtc_u64)a | (rtc_u64)x))
        multiply_columns(args, t, a, x, 1);
    else
        multiply_columns(args, t, a, x, 0);
}

#else

RTC_FN void multiply_tile(const struct rtc_symv_args *args, const tile_t *t)
{
    number_t x[RTC_MOST_TILE];
    gather(x, x_of(args, t, t->row_band), args->product.incx,
           args->product.conjugates ^ RTC_CONJUGATE, t->rows);
    for (int j = 0; j < t->columns; j++) {
        const int top = t->is_diagonal && !args->upper ? j + 1 : 0;
        const int count = (t->is_diagonal && args->upper ? j : t->rows) - top;
        const element_t *column = corner_of(args, t) + top + j * args->lda;
        if (RTC_TO_ROWS(args))
            add_column(t->row_sums + top, column, 1, t->x[j], count);
        if (RTC_TO_COLUMNS(args))
            leave_column_sum(args, t, t->row_sums, j,
                             conjugate_if(RTC_CONJUGATE, column_dot(column, 1, x + top, count)));
    }
}

#endif

RTC_FN number_t row_sum(const tile_t *t, int i)
{
    number_t sum = t->row_sums[i];
    for (int team = 1; team < t->lanes / RTC_LANES; team++)
        sum = plus(sum, t->row_sums[team * RTC_MOST_TILE + i]);
    return sum;
}

/* The whole block adds up a band's partial sums. */
RTC_FN void finish_band(const struct rtc_symv_args *args, rtc_i64 item, int band)
{
    const rtc_u32 bits = RTC_BLOCK == 1 ? 0 : args->tile_bits, lane = RTC_THREAD >> bits;
    const int from_before = args->upper ? RTC_TO_COLUMNS(args) : RTC_TO_ROWS(args);
    const int from_after = args->upper ? RTC_TO_ROWS(args) : RTC_TO_COLUMNS(args);
    const rtc_u32 first = from_before ? 0 : band, end = from_after ? args->bands : band + 1;
    RTC_NO_UNROLL
    for (int i = RTC_THREAD & ((1U << bits) - 1); i < 1 << args->tile_bits; i += RTC_BLOCK) {
        const int is_row = i < band_width(args, band);
        number_t sum = sum_partials(partials_of(args, item, band, 0) + i, args->tile_bits,
                                    first + lane, RTC_BLOCK >> bits, is_row ? end : 0);
        sum = sum_over_threads(sum, bits, RTC_BLOCK_BITS);
        if (is_row && lane == 0)
            deliver(&args->product, item, (band << args->tile_bits) + i, sum);
    }
}

RTC_FN void finish_bands(const struct rtc_symv_args *args, const tile_t *t)
{
    RTC_SHARED int is_last[2];
    rtc_u32 *tickets = (rtc_u32 *)global_pointer(args->product.tickets) + t->item * args->bands;
    const rtc_u32 count = t->is_diagonal ? 1 : 2;
    block_barrier();
    RTC_NO_UNROLL
    for (rtc_u32 k = RTC_THREAD; k < count; k += RTC_BLOCK)
        is_last[k] = takes_last_ticket(tickets + (k ? t->column_band : t->row_band), args->bands);
    block_barrier();
    RTC_NO_UNROLL
    for (rtc_u32 k = 0; k < count; k++)
        if (is_last[k])
            finish_band(args, t->item, k ? t->column_band : t->row_band);
}

RTC_KERNEL(main, struct rtc_symv_args, 4)
{
    RTC_SHARED number_t x[RTC_SYMV_MOST_HELD(sizeof(element_t))];
    RTC_SHARED number_t row_sums[RTC_BLOCK / RTC_LANES * RTC_MOST_TILE];
    const rtc_u32 lane_bits = RTC_BLOCK == 1 ? 0 : args.lane_bits;
    const rtc_u32 place = RTC_THREAD >> lane_bits, place_bits = RTC_BLOCK_BITS - lane_bits;

    RTC_NO_UNROLL
    for (rtc_u64 run = RTC_BLOCK_X; run << place_bits < args.tiles; run += RTC_GRID_X) {
        const rtc_u64 index = (run << place_bits) + place;
        tile_t t;
        find_tile(&args, index, &t);
        t.lanes = 1 << lane_bits;
        t.lane = (int)RTC_THREAD & (t.lanes - 1);
        t.x = x + place * (RTC_SYMV_MOST_HELD(sizeof(element_t)) >> place_bits);
        t.row_sums = row_sums + (place << lane_bits) / RTC_LANES * RTC_MOST_TILE;
        const int multiplies = index < args.tiles && has_product(&args.product, t.item);
        const int shares = multiplies && args.bands > 1;

        if (run != RTC_BLOCK_X)
            block_barrier();
        if (multiplies)
            begin_tile(&args, &t);
        block_barrier();
        if (multiplies)
            multiply_tile(&args, &t);
        block_barrier();
        RTC_NO_UNROLL
        for (int i = t.lane; i < t.rows && index < args.tiles; i += t.lanes) {
            const number_t sum = multiplies ? row_sum(&t, i) : zero_number();
            if (shares && (t.is_diagonal || RTC_TO_ROWS(&args)))
                partials_of(&args, t.item, t.row_band, t.column_band)[i] = sum;
            else if (!shares && t.is_diagonal)
                deliver(&args.product, t.item, (t.row_band << args.tile_bits) + i, sum);
        }
        if (shares)
            finish_bands(&args, &t);
    }
}
