/* nrm2 in one launch. The order of additions depends only on the launch shape and the alignment of
 * x, so a repeated call gives the same bits. The host passes |incx|. */

/* Which share of a vector a thread sums: lane `lane` of `lanes`, in block `part` of `parts`. */
typedef struct {
    rtc_u32 lane, lanes, part, parts;
} share_t;

/* Contiguous data is a run of reals, complex or not: aligned packs between two ragged edges. */
RTC_FN sum_t gather_contiguous(sum_t sum, const stored_t *x, rtc_i64 count, share_t share)
{
    const rtc_i64 to_boundary = (rtc_i64)((0 - (rtc_u64)x) % RTC_PACK_BYTES / sizeof(stored_t));
    const rtc_i64 head = to_boundary < count ? to_boundary : count;
    const rtc_i64 packs = (rtc_i64)((rtc_u64)(count - head) / RTC_PACK_REALS);
    const pack_t *body = (const pack_t *)(x + head);
    const rtc_u32 round = share.lanes * RTC_NRM2_LOADS, tile = round * RTC_RUN;

    RTC_NO_UNROLL
    for (rtc_i64 first = share.part * tile + share.lane; first < packs; first += share.parts * tile)
        for (rtc_i64 run = 0, p = first; run < RTC_RUN && p < packs; run++, p += round) {
            union {
                pack_t packs[RTC_NRM2_LOADS];
                stored_t reals[RTC_NRM2_LOADS * RTC_PACK_REALS];
            } group;
            RTC_UNROLL
            for (rtc_u32 k = 0; k < RTC_NRM2_LOADS; k++) {
                rtc_b128 bits = {0, 0, 0, 0};
                if (k == 0 || p + k * share.lanes < packs)
                    bits = load_pack(body + p + k * share.lanes).bits;
                group.packs[k].bits = bits;
            }
            sum = sum_add(sum, group.reals, RTC_NRM2_LOADS * RTC_PACK_REALS);
        }

    const rtc_u32 ragged = share.part == 0 ? (rtc_u32)(count - packs * RTC_PACK_REALS) : 0;
    RTC_NO_UNROLL
    for (rtc_u32 i = share.lane; i < ragged; i += share.lanes) {
        const stored_t value = x[i < head ? i : i + packs * RTC_PACK_REALS];
        sum = sum_add(sum, &value, 1);
    }
    return sum;
}

#define RTC_GATHERED (RTC_NRM2_GATHER / RTC_WIDTH)

RTC_FN sum_t gather_strided(sum_t sum, const element_t *x, rtc_i64 n, rtc_i64 inc, share_t share,
                            int whole)
{
    const rtc_u32 round = share.lanes * RTC_GATHERED, tile = round * RTC_RUN;

    RTC_NO_UNROLL
    for (rtc_i64 first = share.part * tile + share.lane; first < n; first += share.parts * tile)
        for (rtc_i64 run = 0, i = first; run < RTC_RUN && i < n; run++, i += round) {
            union {
                element_t elements[RTC_GATHERED];
                stored_t reals[RTC_GATHERED * RTC_WIDTH];
            } group;
            const element_t *from = x + i * inc;
            const rtc_u32 left = n - i < round ? (rtc_u32)(n - i) : round;
            RTC_UNROLL
            for (rtc_u32 k = 0; k < RTC_GATHERED; k++, from += share.lanes * inc)
                group.elements[k] =
                    k * share.lanes < left ? load_element(from, whole) : zero_element();
            sum = sum_add(sum, group.reals, RTC_GATHERED * RTC_WIDTH);
        }
    return sum;
}

RTC_FN sum_t gather(const struct rtc_nrm2_args *args, rtc_i64 item, share_t share)
{
    const element_t *x = item_elements(args->x, args->indirect, item);
    const rtc_i64 inc = RTC_INC(RTC_INCX, args->incx);
    sum_t sum = sum_open(sum_zero());
    if (RTC_INCX == 1)
        sum = gather_contiguous(sum, (const stored_t *)x, args->n * RTC_WIDTH, share);
    else if (moves_whole((rtc_u64)x))
        sum = gather_strided(sum, x, args->n, inc, share, 1);
    else
        sum = gather_strided(sum, x, args->n, inc, share, 0);
    return sum_close(sum);
}

RTC_FN void deliver(const struct rtc_nrm2_args *args, rtc_i64 item, sum_t sum)
{
    const stored_t norm = sum_root(sum);
    if (args->to_mailbox)
        post_to_host((rtc_u64 *)global_pointer(args->result), stored_bits(norm) & ~RTC_SIGN_BIT);
    else
        ((stored_t *)global_pointer(args->result))[item] = norm;
}

/* Long vectors: the blocks of a grid row share an item. Each leaves its partial sum and takes a
 * ticket; whichever is last adds the partials, in their fixed order. */
RTC_KERNEL(main, struct rtc_nrm2_args, 4)
{
    RTC_SHARED rtc_u32 ticket;
    const share_t share = {RTC_THREAD, RTC_BLOCK, RTC_BLOCK_X, RTC_GRID_X};

    for (rtc_i64 item = RTC_BLOCK_Y; item < args.batch; item += RTC_GRID_Y) {
        sum_t sum = sum_over_block(gather(&args, item, share));
        if (share.parts > 1) {
            sum_t *partials = (sum_t *)global_pointer(args.partials) + item * share.parts;
            rtc_u32 *counter = (rtc_u32 *)global_pointer(args.tickets) + item;
            if (share.lane == 0) {
                partials[share.part] = sum;
                ticket = take_ticket(counter);
            }
            block_barrier();
            if (ticket != share.parts - 1)
                continue;
            sum = sum_zero();
            for (rtc_u32 part = share.lane; part < share.parts; part += RTC_BLOCK)
                sum = sum_merge(sum, partials[part]);
            sum = sum_over_block(sum);
            if (share.lane == 0)
                *counter = 0;
        }
        if (share.lane == 0)
            deliver(&args, item, sum);
    }
}

/* Short vectors: an item gets at most a team, and a block holds many items. */
RTC_KERNEL(teams, struct rtc_nrm2_args, 0)
{
    const rtc_u32 lane_bits = RTC_BLOCK == 1 ? 0 : args.lane_bits;
    const rtc_i64 per_block = RTC_BLOCK >> lane_bits;
    const share_t share = {RTC_THREAD & ((1U << lane_bits) - 1), 1U << lane_bits, 0, 1};

    for (rtc_i64 first = RTC_BLOCK_X * per_block; first < args.batch;
         first += RTC_GRID_X * per_block) {
        const rtc_i64 item = first + (RTC_THREAD >> lane_bits);
        sum_t sum = item < args.batch ? gather(&args, item, share) : sum_zero();
        sum = sum_over_lanes(sum, lane_bits);
        if (item < args.batch && share.lane == 0)
            deliver(&args, item, sum);
    }
}
