/* Applies `transform` to each pair (x[i], y[i]): the memory side of rot and rotm.
 *
 * x and y point at element 0. An item gets 2^lane_bits lanes of each block in a grid row, and a
 * lane takes a pack's worth of pairs at a time. y is stored before x, as in the reference BLAS. */

typedef struct {
    transform_t t;
    element_t *x, *y;
    rtc_i64 n, incx, incy;
    rtc_u32 lane, lanes;
} pairs_t;

#define RTC_CONTIGUOUS (RTC_INCX == 1 && (RTC_INCY == 1 || RTC_INCY == -1))
#define RTC_LINE_BYTES 128U

/* Pairs first, first + spacing, ..., a pack's worth at most, with all loads before any store. */
RTC_FN void transform_spread(const pairs_t *p, rtc_i64 first, rtc_u32 spacing, int whole)
{
    element_t x[RTC_PACK], y[RTC_PACK];
    RTC_UNROLL
    for (rtc_u32 k = 0; k < RTC_PACK; k++) {
        const rtc_i64 i = first + k * spacing;
        x[k] = y[k] = zero_element();
        if (i < p->n) {
            x[k] = load_element(p->x + i * p->incx, whole);
            y[k] = load_element(p->y + i * p->incy, whole);
        }
    }
    RTC_UNROLL
    for (rtc_u32 k = 0; k < RTC_PACK; k++) {
        const rtc_i64 i = first + k * spacing;
        transform(p->t, &x[k], &y[k]);
        if (i < p->n) {
            store_element(p->y + i * p->incy, y[k], whole);
            store_element(p->x + i * p->incx, x[k], whole);
        }
    }
}

/* Neighbouring lanes take neighbouring elements, which coalesces whatever the alignment. */
RTC_FN void walk_elements(const pairs_t *p, int whole)
{
    const rtc_u32 round = p->lanes * RTC_PACK;
    const rtc_i64 tile = round * RTC_RUN;
    RTC_NO_UNROLL
    for (rtc_i64 first = RTC_BLOCK_X * tile + p->lane; first < p->n; first += RTC_GRID_X * tile)
        for (rtc_i64 run = 0, i = first; run < RTC_RUN && i < p->n; run++, i += round)
            transform_spread(p, i, p->lanes, whole);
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

/* Packs are counted from `lead` elements before x, an aligned address; those that stick out at
 * either end are done an element at a time. */
RTC_FN void walk_packs(const pairs_t *p, rtc_i64 lead)
{
    const rtc_u32 round = p->lanes * RTC_PACK;
    const rtc_i64 tile = round * RTC_RUN;
    RTC_NO_UNROLL
    for (rtc_i64 first = RTC_BLOCK_X * tile + p->lane * RTC_PACK - lead; first < p->n;
         first += RTC_GRID_X * tile)
        for (rtc_i64 run = 0, i = first; run < RTC_RUN && i < p->n; run++, i += round) {
            if (i < 0 || i + RTC_PACK > p->n) {
                RTC_NO_UNROLL
                for (rtc_i64 k = i < 0 ? 0 : i; k < i + RTC_PACK && k < p->n; k++)
                    transform_one(p, k);
                continue;
            }
            pack_t x = load_pack(p->x + i), y = load_pack(partner_pack(p, i));
            RTC_UNROLL
            for (int k = 0; k < RTC_PACK; k++)
                transform(p->t, &x.elements[k], &y.elements[RTC_INCY == 1 ? k : RTC_PACK - 1 - k]);
            store_pack(partner_pack(p, i), y);
            store_pack(p->x + i, x);
        }
}

RTC_FN int load_pairs(const struct rtc_pair_args *args, rtc_i64 item, pairs_t *p)
{
    p->x = item_elements(args->x, args->indirect, item);
    p->y = item_elements(args->y, args->indirect, item);
    p->n = args->n;
    p->incx = RTC_INC(RTC_INCX, args->incx);
    p->incy = RTC_INC(RTC_INCY, args->incy);
    return load_transform(args, item, &p->t);
}

RTC_KERNEL(main, struct rtc_pair_args)
{
    const rtc_u32 lane_bits = RTC_BLOCK == 1 ? 0 : args.lane_bits;
    const rtc_i64 per_block = RTC_BLOCK >> lane_bits;
    pairs_t p;
    p.lanes = 1U << lane_bits;
    p.lane = RTC_THREAD & (p.lanes - 1);

    RTC_NO_UNROLL
    for (rtc_i64 item = RTC_BLOCK_Y * per_block + (RTC_THREAD >> lane_bits); item < args.batch;
         item += RTC_GRID_Y * per_block) {
        if (!load_pairs(&args, item, &p))
            continue;
        /* Long vectors start their waves on a cache line; short ones have no lanes to spare. */
        const rtc_u32 offset = (rtc_u32)(rtc_u64)p.x % (RTC_GRID_X > 1 ? RTC_LINE_BYTES : 16U);
        const rtc_i64 lead = offset / (rtc_u32)sizeof(element_t);
        if (RTC_CONTIGUOUS &&
            ((rtc_u64)(p.x - lead) | (rtc_u64)partner_pack(&p, -lead)) % RTC_PACK_BYTES == 0)
            walk_packs(&p, lead);
        else if (moves_whole((rtc_u64)p.x | (rtc_u64)p.y))
            walk_elements(&p, 1);
        else
            walk_elements(&p, 0);
    }
}

#if RTC_INCX == 0
/* A zero increment makes each step depend on the one before: one thread takes an item, in order. */
RTC_KERNEL(in_order, struct rtc_pair_args)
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
