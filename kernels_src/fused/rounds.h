/* The memory side of a pass, which takes its elements in rounds:
 *
 *     const walk_t w = open_walk(args, group, places, count, gait, backwards);
 *     RTC_EACH_ROUND (r, w) {
 *         held_t v[count];
 *         load_round(&w, &r, places, v);
 *         RTC_EACH_ELEMENT (k, r)
 *             ... get(v + j, k, format) ... put(v + j, k, places[j].stores, raw) ...
 *         store_round(&w, &r, places, v);
 *     }
 *
 * A lane's round has at most RTC_STEP elements. Some may lie outside the vectors; they read as 0,
 * are not stored, and `is_inside` tells them apart. */

typedef struct {
    vector_t vector;
    int loads, stores;
} place_t;

/* What a pass allows. In one with a sparse product, an element may need several lanes. */
enum {
    BY_PACKS,
    BY_ELEMENTS,
    BY_ROWS
};

/* NOLINTBEGIN(bugprone-macro-parentheses): r and k are declarators */
#define RTC_EACH_ROUND(r, w)                                       \
    RTC_NO_UNROLL                                                  \
    for (round_t r = round_at(&w, w.first_turn); r.turn < w.turns; \
         r = round_at(&w, r.turn + w.next_turn))

#if RTC_RUN > 1

/* A lone lane takes a run of rounds, and works on them where they lie. */

#define RTC_STEP RTC_SERIAL_STEP
#define RTC_EACH_ELEMENT(k, r) RTC_INDEPENDENT for (int k = 0; k < r.count; k++)
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct {
    rtc_i64 first_turn, next_turn, turns;
    int count;
} walk_t;

typedef struct {
    rtc_i64 turn; /* its first element */
    int count;
} round_t;

typedef struct {
    char *at;
} held_t;

RTC_FN walk_t open_walk(const args_t *args, const group_t *group, const place_t places[], int count,
                        int gait, int backwards)
{
    const rtc_i64 share = group->parts > 1 ? ((args->n - 1) / group->parts | 63) + 1 : args->n;
    const rtc_i64 first = group->part * share, end = first + share;
    const walk_t w = {first, args->contiguous ? RTC_STEP : 1, end < args->n ? end : args->n, count};
    return w;
}

RTC_FN round_t round_at(const walk_t *w, rtc_i64 turn)
{
    const round_t r = {turn,
                       (int)(w->turns - turn < w->next_turn ? w->turns - turn : w->next_turn)};
    return r;
}

#define is_inside(r, k) 1
#define is_whole(r) 1
#define index_of(r, k) ((r)->turn + (k))
#define get(held, k, format) load_raw((held)->at, format, k)
#define put(held, k, stores, raw) ((stores) ? store_raw((held)->at, k, raw) : (void)0)
#define store_round(w, r, places, held) ((void)0)

RTC_FN void load_round(const walk_t *w, const round_t *r, const place_t places[], held_t held[])
{
    RTC_UNROLL
    for (int j = 0; j < w->count; j++)
        held[j].at = address_of(places[j].vector, r->turn);
}

#else

/* A lane holds RTC_DEPTH packs of RTC_PER_PACK elements. The widest vector's packs have 16 bytes,
 * and a narrower one's fewer, so every access is coalesced. Where the vectors are not aligned
 * together, or a pack is ragged, neighbouring lanes take neighbouring elements instead. */

#define RTC_STEP (RTC_DEPTH * RTC_PER_PACK)
#define RTC_EACH_ELEMENT(k, r) RTC_EACH (k, (r).count)
/* A constant spares the compiler the code for packs, which it would unroll before it dropped it. */
#define RTC_HAS_PACKS (!RTC_PERSISTENT && !RTC_CALLS_PASSES && RTC_PER_PACK * RTC_WIDTH > 1)

typedef struct {
    rtc_i64 first_turn, next_turn, turns, n;
    rtc_u32 lane, lane_bits, round_bits;
    rtc_u32 lead; /* how many elements before the vectors the first round starts */
    int count, is_aligned, is_streamed, backwards;
    rtc_u32 spacing, low; /* these four are for chunks.h */
    int depth, is_short;  /* a short one counts in 32 bits */
} walk_t;

typedef struct {
    rtc_i64 turn, first;
    /* The lane's element k is start + k / RTC_PER_PACK * stride + k % RTC_PER_PACK * spacing past
     * the first. Of those, `span` from `low` on are inside the vectors. */
    rtc_u32 start, stride, spacing, low, span;
    int count, in_packs;
} round_t;

typedef struct {
    rtc_u64 parts[RTC_STEP][2];
    const char *at; /* the next to load, and the step in bytes, unless they go in packs */
    rtc_i64 apart;
} held_t;

#if !RTC_PERSISTENT

/* Rounds start on a pack, or a long item's on a cache line. That may take one more of them, which
 * the shortest items cannot afford. */
#define RTC_LONG_ROUNDS 2048

RTC_FN walk_t open_walk(const args_t *args, const group_t *group, const place_t places[], int count,
                        int gait, int backwards)
{
    const rtc_u32 line_bytes = 128;
    walk_t w = {group->part,
                group->parts,
                0,
                args->n,
                group->lane,
                group->lane_bits,
                group->lane_bits + args->gather_bits};
    w.count = count;
    w.backwards = backwards;
    w.is_streamed = RTC_STREAMS && args->streams;
    if (RTC_HAS_PACKS && gait == BY_PACKS) {
        const vector_t first = places[0].vector;
        rtc_u32 misalignment = 0;
        const rtc_i64 rounds = args->contiguous ? args->n >> w.round_bits : 0;
        if (rounds > 1)
            w.lead = (rtc_u32)(rtc_u64)first.at % line_bytes / bytes_of(first.format);
        if (rounds < RTC_LONG_ROUNDS || group->parts == 1)
            w.lead %= RTC_PER_PACK;
        RTC_EACH (j, count) {
            const rtc_u32 bytes = bytes_of(places[j].vector.format);
            misalignment |=
                ((rtc_u32)(rtc_u64)places[j].vector.at - w.lead * bytes) % (RTC_PER_PACK * bytes);
        }
        w.is_aligned = (args->contiguous || RTC_PER_PACK == 1) && !misalignment;
    }
    w.turns = ((args->n + w.lead - 1) >> w.round_bits) + 1;
    if (RTC_TAKES_RUNS) { /* the last few blocks take all that is left */
        const rtc_u32 first = group->part & (0U - args->abreast), left = group->parts - first;
        w.first_turn = (rtc_i64)first * args->run + (group->part - first);
        w.next_turn = left < args->abreast ? left : args->abreast;
        w.turns = left > args->abreast ? (rtc_i64)(first + args->abreast) * args->run : w.turns;
    }
    return w;
}

RTC_FN round_t round_at(const walk_t *w, rtc_i64 turn)
{
    const rtc_u32 size = 1U << w->round_bits;
    const rtc_i64 tile = w->backwards ? w->turns - 1 - turn : turn;
    round_t r = {turn, (rtc_i64)((rtc_u64)tile << w->round_bits) - w->lead};
    r.low = tile == 0 ? w->lead : 0;
    r.span = (w->n - r.first < size ? (rtc_u32)(w->n - r.first) : size) - r.low;
    r.count = RTC_STEP;
    r.in_packs = w->is_aligned && (r.low | r.span) % RTC_PER_PACK == 0;
    r.start = r.in_packs ? w->lane * RTC_PER_PACK : w->lane;
    r.stride = RTC_PER_PACK << w->lane_bits;
    r.spacing = r.in_packs ? 1 : 1U << w->lane_bits;
    return r;
}

#endif

RTC_FN rtc_u32 step_to(const round_t *r, int k)
{
    return k / RTC_PER_PACK * r->stride + k % RTC_PER_PACK * r->spacing;
}

RTC_FN int is_inside(const round_t *r, int k)
{
    return r->start + step_to(r, k) - r->low < r->span;
}

/* Whether all its elements are known to be inside. */
RTC_FN int is_whole(const round_t *r)
{
    return !RTC_PERSISTENT && RTC_STEP > 1 && r->span == r->stride * RTC_DEPTH;
}

RTC_FN rtc_i64 index_of(const round_t *r, int k)
{
    return r->first + r->start + step_to(r, k);
}

RTC_FN raw_t get(const held_t *held, int k, int format)
{
    const raw_t raw = {{held->parts[k][0], held->parts[k][1]}, format};
    return raw;
}

RTC_FN void put(held_t *held, int k, int stores, raw_t raw)
{
    held->parts[k][0] = raw.part[0];
    held->parts[k][1] = raw.part[1];
}

/* Element k's address, by steps that are the same in every round. */
RTC_FN char *address_in(const round_t *r, vector_t vector, int k, int in_packs)
{
    if (in_packs && RTC_PER_PACK > 1)
        vector.inc = 1;
    vector.at = address_of(vector, r->first + r->start);
    return address_of(vector, step_to(r, k));
}

typedef union {
    rtc_b128 bits;
    rtc_u32 words[4];
    rtc_u64 halves[2];
} words_t;

#define RTC_LOAD_PACK(pack, load, from, bytes)                                      \
    ((bytes) == RTC_PACK_BYTES                                                      \
         ? (void)((pack).bits = load((const rtc_b128 *)(from)))                     \
         : (void)((pack).halves[0] = (bytes) == 8   ? load((const rtc_u64 *)(from)) \
                                     : (bytes) == 4 ? load((const rtc_u32 *)(from)) \
                                                    : load((const rtc_u16 *)(from))))

/* A pack goes into its first element's parts as it is, until all the round's loads are issued. */
RTC_FN void load_pack_of(const char *from, int bytes, int streams, rtc_u64 parts[2])
{
    words_t pack;
    pack.bits = repeated_word(0);
    RTC_EXPECT_ALIGNED(from, bytes);
    if (streams) { /* as in stream_pack */
        keep_load_in_branch();
        RTC_LOAD_PACK(pack, RTC_LOAD_ONCE, from, bytes);
        keep_load_in_branch();
    } else {
        RTC_LOAD_PACK(pack, *, from, bytes);
    }
    parts[0] = pack.halves[0], parts[1] = pack.halves[1];
}

/* As after_round does, for as many bytes as were loaded. */
RTC_FN rtc_u64 after_loads(rtc_u64 bits, int bytes)
{
    rtc_u32 word = (rtc_u32)bits;
    if (bytes >= 8)
        RTC_KEEP_USES_BELOW(bits);
    else
        RTC_KEEP_USES_BELOW(word);
    return bytes >= 8 ? bits : word;
}

RTC_FN void unpack(held_t *held, int first, int format)
{
    const int size = part_bytes(format), bytes = RTC_PER_PACK * bytes_of(format);
    if (bytes == RTC_PACK_BYTES)
        RTC_KEEP_USES_OF_PAIR_BELOW(rtc_u64, held->parts[first]);
    else
        held->parts[first][0] = after_loads(held->parts[first][0], bytes);
    const rtc_u64 low = held->parts[first][0], high = held->parts[first][1];
    RTC_EACH (p, RTC_PER_PACK * width_of(format))
        held->parts[first + p / width_of(format)][p % width_of(format)] =
            (p * size < 8 ? low : high) >> p * size % 8 * 8 & ~0ULL >> (64 - 8 * size);
}

RTC_FN void load_packs(const walk_t *w, const round_t *r, const place_t places[], held_t held[],
                       int streams)
{
    RTC_EACH (d, RTC_DEPTH)
        RTC_EACH (j, w->count)
            if (places[j].loads && is_inside(r, d * RTC_PER_PACK))
                load_pack_of(address_in(r, places[j].vector, d * RTC_PER_PACK, 1),
                             RTC_PER_PACK * bytes_of(places[j].vector.format), streams,
                             held[j].parts[d * RTC_PER_PACK]);
    RTC_EACH (d, RTC_DEPTH)
        RTC_EACH (j, w->count)
            unpack(held + j, d * RTC_PER_PACK, places[j].vector.format);
}

/* An element too stays as it was loaded, which for a c32 is in one piece, until `arrived`. Were the
 * guard around `put`, hipRTC 7.2 would join several into one value, and wait for each load. */
RTC_FN void hold_element(held_t *held, int k, const void *from, int format, int is_there)
{
    raw_t raw = raw_zero(format);
    if (is_there) {
        raw = load_raw(from, format, 0);
        if (format == AS_C32)
            raw.part[0] |= raw.part[1] << 32, raw.part[1] = 0;
    }
    put(held, k, 1, raw);
}

RTC_FN raw_t arrived(const held_t *held, int k, int format)
{
    raw_t raw = get(held, k, format);
    raw.part[0] = after_loads(raw.part[0], bytes_of(format));
    if (format == AS_C32)
        raw.part[1] = raw.part[0] >> 32, raw.part[0] = (rtc_u32)raw.part[0];
    if (format == AS_C64)
        raw.part[1] = after_loads(raw.part[1], part_bytes(format));
    return raw;
}

RTC_FN void load_elements(const walk_t *w, const round_t *r, const place_t places[], held_t held[])
{
    RTC_EACH (j, w->count) {
        const vector_t vector = places[j].vector;
        held[j].at = address_in(r, vector, 0, 0);
        held[j].apart = RTC_WRAPPING(r->spacing, *, vector.inc * bytes_of(vector.format));
        if (places[j].loads && !RTC_PERSISTENT) {
            RTC_HAVE_READY((rtc_i64)held[j].at);
            RTC_HAVE_READY(held[j].apart);
        }
    }
    RTC_EACH (k, r->count)
        RTC_EACH (j, w->count) {
            hold_element(held + j, k, held[j].at, places[j].vector.format,
                         places[j].loads && is_inside(r, k));
            held[j].at += held[j].apart;
        }
    RTC_EACH (k, r->count)
        RTC_EACH (j, w->count)
            put(held + j, k, 1, arrived(held + j, k, places[j].vector.format));
}

RTC_FN void load_round(const walk_t *w, const round_t *r, const place_t places[], held_t held[])
{
    RTC_EACH (j, w->count)
        RTC_EACH (k, RTC_STEP)
            put(held + j, k, 1, raw_zero(0));
    if (!RTC_HAS_PACKS || !r->in_packs)
        load_elements(w, r, places, held);
    else if (w->is_streamed)
        load_packs(w, r, places, held, 1);
    else
        load_packs(w, r, places, held, 0);
}

RTC_FN void store_pack_of(char *to, const held_t *held, int first, int format)
{
    const int size = part_bytes(format), bytes = RTC_PER_PACK * bytes_of(format);
    rtc_u64 low = 0, high = 0;
    RTC_EACH (p, RTC_PER_PACK * width_of(format)) {
        const rtc_u64 bits = held->parts[first + p / width_of(format)][p % width_of(format)]
                             << p * size % 8 * 8;
        low |= p * size < 8 ? bits : 0;
        high |= p * size < 8 ? 0 : bits;
    }
    words_t pack;
    pack.words[0] = (rtc_u32)low, pack.words[1] = (rtc_u32)(low >> 32);
    pack.words[2] = (rtc_u32)high, pack.words[3] = (rtc_u32)(high >> 32);
    RTC_EXPECT_ALIGNED(to, bytes);
    if (bytes == RTC_PACK_BYTES)
        store_wide(to, pack.bits);
    else
        store_part(to, bytes == 8 ? AS_I64 : bytes == 4 ? AS_I32 : AS_F16, 0, low);
}

RTC_FN void store_round(const walk_t *w, const round_t *r, const place_t places[],
                        const held_t held[])
{
    if (RTC_HAS_PACKS && r->in_packs) {
        RTC_EACH (d, RTC_DEPTH)
            RTC_EACH (j, w->count)
                if (places[j].stores && is_inside(r, d * RTC_PER_PACK))
                    store_pack_of(address_in(r, places[j].vector, d * RTC_PER_PACK, 1), held + j,
                                  d * RTC_PER_PACK, places[j].vector.format);
        return;
    }
    RTC_EACH (k, r->count)
        RTC_EACH (j, w->count)
            if (places[j].stores && is_inside(r, k))
                store_raw(address_in(r, places[j].vector, k, 0), 0,
                          get(held + j, k, places[j].vector.format));
}

#endif
