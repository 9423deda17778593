/* Moves tiles of a matrix to and from shared memory, where both sides look alike.
 *
 * A strip is 2^line_bits neighbouring lines, and a tile is 2^position_bits positions of a strip.
 * Neighbouring threads move neighbouring reals of a column, so accesses coalesce on either side and
 * at any alignment. A tile waits in registers while the one before it is rotated. */

#if RTC_RUN == 1

#define RTC_TILE_REALS ((1 << RTC_TILE_BITS) / RTC_REAL_BYTES)
#define RTC_TILE_SLOTS (RTC_TILE_REALS + RTC_BLOCK) /* with the spare elements */
#define RTC_SHARE (RTC_TILE_REALS >> RTC_GPU_BLOCK_BITS)
#define RTC_CHUNK (1 << RTC_CHUNK_BITS)

/* In shared memory, the reals from one position to the next. One spare element puts the positions
 * of a line in different banks. */
RTC_FN int tile_pitch(const struct rtc_rotations_args *args)
{
    return ((1 << args->line_bits) + 1) * RTC_WIDTH;
}

/* A thread's share of each tile of a strip: reals in one row, `columns_apart` from each other. */
typedef struct {
    real_t *at;
    rtc_i64 step;
    int slot, slot_step; /* the same in shared memory */
    int row, column, columns_apart, lines;
} share_t;

/* For one of the `lanes` threads that move a strip with `lines` lines from `strip` on. */
RTC_FN share_t find_share(const struct rtc_rotations_args *args, real_t *strip, int lines, int lane,
                          int lanes)
{
    const rtc_u32 row_bits = args->is_left ? args->position_bits : args->line_bits;
    const rtc_i64 row_step = args->is_left ? args->position_step : args->line_step;
    const rtc_i64 column_step = args->is_left ? args->line_step : args->position_step;
    const int row_slots = args->is_left ? tile_pitch(args) : RTC_WIDTH;
    const int column_slots = args->is_left ? RTC_WIDTH : tile_pitch(args);
    const int part = lane & RTC_IMAG;
    share_t share;
    share.row = lane >> RTC_IMAG & ((1 << row_bits) - 1);
    share.column = lane >> RTC_IMAG >> row_bits;
    share.columns_apart = lanes >> RTC_IMAG >> row_bits;
    share.lines = lines;
    share.at = strip + share.row * row_step + share.column * column_step + part;
    share.step = share.columns_apart * column_step;
    share.slot = share.row * row_slots + share.column * column_slots + part;
    share.slot_step = share.columns_apart * column_slots;
    return share;
}

/* A share's real k exists if from + k * columns_apart, as an unsigned number, is below `count`. */
typedef struct {
    rtc_u32 from, count;
} bounds_t;

/* For the tile that starts at position `first`, of lines that have the positions 0 to `end` - 1. */
RTC_FN bounds_t find_bounds(const struct rtc_rotations_args *args, const share_t *share,
                            rtc_i64 first, rtc_i64 end)
{
    const int positions = 1 << args->position_bits;
    int low = 0, high = positions;
    if (first < 0 || end - first < positions) {
        low = clamped(-first, positions), high = clamped(end - first, positions);
        keep_branch();
    }
    bounds_t bounds;
    bounds.from = (rtc_u32)(args->is_left ? share->column : share->column - low);
    if (args->is_left)
        bounds.count = share->row >= low && share->row < high ? (rtc_u32)share->lines : 0;
    else
        bounds.count = share->row < share->lines ? (rtc_u32)(high - low) : 0;
    return bounds;
}

/* Starts to load the share's `count` reals. */
RTC_FN void fetch_tile(const struct rtc_rotations_args *args, const share_t *share, rtc_i64 first,
                       rtc_i64 end, real_t *held, int count)
{
    const bounds_t bounds = find_bounds(args, share, first, end);
    const real_t *at = share->at + first * args->position_step;
    const rtc_u32 apart = recomputed((rtc_u32)share->columns_apart);
    RTC_EACH (k, count) {
        held[k] = bounds.from + k * apart < bounds.count ? *at : 0;
        at += share->step;
    }
}

RTC_FN void place_tile(const share_t *share, real_t *tile, const real_t *held, int count)
{
    const int slot_step = (int)recomputed((rtc_u32)share->slot_step);
    RTC_EACH (k, count)
        tile[share->slot + k * slot_step] = held[k];
}

/* A thread stores the slots that it placed, so it can place the next tile with no barrier. */
RTC_FN void store_tile(const struct rtc_rotations_args *args, const share_t *share, rtc_i64 first,
                       rtc_i64 end, const real_t *tile, int count)
{
    const bounds_t bounds = find_bounds(args, share, first, end);
    real_t *at = share->at + first * args->position_step;
    const rtc_u32 apart = recomputed((rtc_u32)share->columns_apart);
    const int slot_step = (int)recomputed((rtc_u32)share->slot_step);
    RTC_EACH (k, count) {
        const real_t value = tile[share->slot + k * slot_step];
        if (bounds.from + k * apart < bounds.count)
            *at = value;
        at += share->step;
    }
}

#endif
