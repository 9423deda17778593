/* Applies `transform` to each pair (x[i], y[i]): the memory side of rot and rotm.
 *
 * x and y point at element 0. An item gets 2^lane_bits lanes of each block in a grid row, and a
 * lane takes 2^pair_bits pairs at a time. y is stored before x, as in the reference BLAS. */

typedef struct {
    transform_t t;
    element_t *x, *y;
    rtc_i64 n, incx, incy;
    rtc_u32 lane, lanes, round; /* a round is the pairs that the lanes take together */
} pairs_t;

#define RTC_CONTIGUOUS (RTC_INCX == 1 && (RTC_INCY == 1 || RTC_INCY == -1))
#define RTC_PAIRS \
    (RTC_CONTIGUOUS || RTC_PACK < RTC_MOST_STRIDED_PAIRS ? RTC_PACK : RTC_MOST_STRIDED_PAIRS)
#define RTC_LINE_BYTES 128U

/* Neighbouring lanes take neighbouring elements, which coalesces whatever the alignment. A lane
 * loads all of its share of the round that starts at element `first` before it stores any. */
RTC_FN void transform_elements(const pairs_t *p, rtc_i64 first, int whole)
{
    const rtc_i64 i = first + p->lane;
    const int left = p->n - i < p->round ? (int)(p->n - i) : (int)p->round;
    element_t *const at_x = p->x + i * p->incx, *const at_y = p->y + i * p->incy;
    const rtc_i64 step_x = p->lanes * p->incx, step_y = p->lanes * p->incy;
    element_t x[RTC_PAIRS], y[RTC_PAIRS];
    RTC_UNROLL
    for (int k = 0; k < RTC_PAIRS; k++) {
        x[k] = y[k] = zero_element();
        if (k * (int)p->lanes < left) {
            x[k] = load_element(at_x + k * step_x, whole);
            y[k] = load_element(at_y + k * step_y, whole);
        }
    }
    RTC_UNROLL
    for (int k = 0; k < RTC_PAIRS; k++) {
        transform(p->t, &x[k], &y[k]);
        if (k * (int)p->lanes < left) {
            store_element(at_y + k * step_y, y[k], whole);
            store_element(at_x + k * step_x, x[k], whole);
        }
    }
}

RTC_FN void transform_one(const pairs_t *p, rtc_i64 i)
{
    element_t x = p->x[i * p->incx], y = p->y[i * p->incy];
    transform(p->t, &x, &y);
    p->y[i * p->incy] = y;
    p->x[i * p->incx] = x;
}

/* The lowest address of y's partners for the pack of x that starts at element i. */
RTC_FN element_t *partner_pack(const pairs_t *p, rtc_i64 i)
{
    return RTC_INCY == 1 ? p->y + i : p->y - i - (RTC_PACK - 1);
}

/* The aligned pack that starts at element i. One that sticks out of the vector at either end is
 * done an element at a time. */
RTC_FN void transform_pack(const pairs_t *p, rtc_i64 i)
{
    if (i < 0 || i + RTC_PACK > p->n) {
        RTC_NO_UNROLL
        for (rtc_i64 k = i < 0 ? 0 : i; k < i + RTC_PACK && k < p->n; k++)
            transform_one(p, k);
        return;
    }
    pack_t x = load_pack(p->x + i), y = load_pack(partner_pack(p, i));
    RTC_UNROLL
    for (int k = 0; k < RTC_PACK; k++)
        transform(p->t, &x.elements[k], &y.elements[RTC_INCY == 1 ? k : RTC_PACK - 1 - k]);
    store_pack(partner_pack(p, i), y);
    store_pack(p->x + i, x);
}

#if RTC_RUN == 1

/* Returns whether the item reaches this block's next tile. */
RTC_FN int transform_tile(const pairs_t *p, rtc_i64 tile, int is_long)
{
    /* Long vectors start their waves on a cache line; short ones have no lanes to spare. */
    const rtc_u32 offset = (rtc_u32)(rtc_u64)p->x % (is_long ? RTC_LINE_BYTES : RTC_PACK_BYTES);
    const int lead = (int)(offset / sizeof(element_t));
    const int in_packs =
        RTC_CONTIGUOUS &&
        ((rtc_u64)(p->x - lead) | (rtc_u64)partner_pack(p, -lead)) % RTC_PACK_BYTES == 0;
    const rtc_i64 first = tile * p->round - (in_packs ? lead : 0);
    if (first >= p->n)
        return 0;
    if (in_packs)
        transform_pack(p, first + p->lane * RTC_PACK);
    else if (moves_whole((rtc_u64)p->x | (rtc_u64)p->y))
        transform_elements(p, first, 1);
    else
        transform_elements(p, first, 0);
    return first + (rtc_i64)RTC_GRID_X * p->round < p->n;
}

#else

/* A lone lane takes its tile in order, which a CPU's compiler vectorises. */
RTC_FN int transform_tile(const pairs_t *p, rtc_i64 tile, int is_long)
{
    const rtc_i64 length = p->round * RTC_RUN, first = tile * length;
    const rtc_i64 end = first + length < p->n ? first + length : p->n;
    for (rtc_i64 i = first; i < end; i++)
        transform_one(p, i);
    return first + RTC_GRID_X * length < p->n;
}

#endif

RTC_FN int load_pairs(const struct rtc_pair_args *args, rtc_i64 item, pairs_t *p)
{
    p->x = item_elements(args->x, args->indirect, item);
    p->y = item_elements(args->y, args->indirect, item);
    p->n = args->n;
    p->incx = RTC_INC(RTC_INCX, args->incx);
    p->incy = RTC_INC(RTC_INCY, args->incy);
    return load_transform(args, item, &p->t);
}

/* One flat loop, which nearly always runs once: nesting it would have the compiler keep a dozen
 * precomputed steps in registers, at the cost of occupancy. */
RTC_KERNEL(main, struct rtc_pair_args, 0)
{
    const rtc_u32 lane_bits = RTC_BLOCK == 1 ? 0 : args.lane_bits;
    const rtc_u32 per_block = RTC_BLOCK >> lane_bits;
    rtc_i64 item = RTC_BLOCK_Y * per_block + (RTC_THREAD >> lane_bits), tile = RTC_BLOCK_X;

    RTC_NO_UNROLL
    while (item < args.batch) {
        pairs_t p;
        p.lanes = recomputed(1U << lane_bits);
        p.lane = RTC_THREAD & (p.lanes - 1);
        p.round = RTC_CONTIGUOUS ? p.lanes * RTC_PACK : p.lanes << args.pair_bits;
        if (load_pairs(&args, item, &p) && transform_tile(&p, tile, RTC_GRID_X > 1)) {
            tile += RTC_GRID_X;
        } else {
            tile = RTC_BLOCK_X;
            item += RTC_GRID_Y * per_block;
        }
    }
}

#if RTC_INCX == 0
/* A zero increment makes each step depend on the one before: one thread takes an item, in order. */
RTC_KERNEL(in_order, struct rtc_pair_args, 0)
{
    for (rtc_i64 item = (rtc_i64)RTC_BLOCK_X * RTC_BLOCK + RTC_THREAD; item < args.batch;
         item += (rtc_i64)RTC_GRID_X * RTC_BLOCK) {
        pairs_t p;
        if (!load_pairs(&args, item, &p))
            continue;
        RTC_NO_UNROLL
        for (rtc_i64 i = 0; i < p.n; i++)
            transform_one(&p, i);
    }
}
#endif
