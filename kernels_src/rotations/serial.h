/* Sweeps on a CPU, where a thread has a strip to itself and each rotation is a loop across the
 * strip's lines, which the compiler vectorises. */

#if RTC_RUN > 1

#define RTC_ACROSS (RTC_SERIAL_STRIP / RTC_REAL_BYTES)
#define RTC_ADVANCE 16                   /* positions that enter the window together */
#define RTC_WINDOW (2 * RTC_MOST_SWEEPS) /* position p is in row p % RTC_WINDOW */
#define RTC_ROW(position) ((position) & (RTC_WINDOW - 1))

RTC_FN void rotate_across(rotation_t rotation, real_t *restrict p, real_t *restrict q, int reals)
{
    if (is_identity(rotation))
        return;
    for (int i = 0; i < reals; i++)
        rotate(rotation, &p[i], &q[i]);
}

RTC_FN void copy_real(real_t *in_matrix, real_t *in_window, int outward)
{
    *(outward ? in_matrix : in_window) = *(outward ? in_window : in_matrix);
}

/* Copies `count` positions between a strip and rows of the window, in the order of memory. */
RTC_FN void copy_positions(const struct rtc_rotations_args *args, real_t *restrict strip, int lines,
                           real_t (*restrict rows)[RTC_ACROSS], rtc_i64 first_row, int count,
                           int outward)
{
    const rtc_i64 line_step = args->line_step, position_step = args->position_step;
    if (args->is_left)
        for (int line = 0; line < lines; line++)
            for (int k = 0; k < count; k++)
                for (int part = 0; part < RTC_WIDTH; part++)
                    copy_real(strip + line * line_step + k * position_step + part,
                              rows[RTC_ROW(first_row + k)] + line * RTC_WIDTH + part, outward);
    else
        for (int k = 0; k < count; k++)
            for (int i = 0; i < lines * RTC_WIDTH; i++)
                copy_real(strip + k * position_step + i, rows[RTC_ROW(first_row + k)] + i, outward);
}

/* The same for those of the RTC_ADVANCE positions from `first` on that pass through the window. */
RTC_FN void advance_window(const struct rtc_rotations_args *args, real_t *strip, int lines,
                           real_t (*window)[RTC_ACROSS], rtc_i64 first, int outward)
{
    const int low = clamped(args->is_pivot_fixed - first, RTC_ADVANCE);
    const int high = clamped(args->rotations + 1 - first, RTC_ADVANCE);
    copy_positions(args, strip + (first + low) * args->position_step, lines, window, first + low,
                   high - low, outward);
}

/* Slides a window that fits the first-level cache along the strip. Each of the `count` sweeps
 * follows one position behind the one before it. */
RTC_FN void pass_through_window(const struct rtc_rotations_args *args, rtc_i64 item, real_t *strip,
                                int lines, rtc_i64 first_sweep, int count)
{
    real_t window[RTC_WINDOW][RTC_ACROSS] __attribute__((aligned(64))), pivot[1][RTC_ACROSS];
    real_t *pivot_home = strip + args->pivot * args->position_step;
    copy_positions(args, pivot_home, lines, pivot, 0, (int)args->is_pivot_fixed, 0);
    for (rtc_i64 first = 0; first <= args->rotations + count; first += RTC_ADVANCE) {
        advance_window(args, strip, lines, window, first, 0);
        for (int j = 0; j < count; j++) {
            const sweep_t sweep = find_sweep(args, item, first_sweep + j);
            for (rtc_i64 r = first - j - 1; r < first - j - 1 + RTC_ADVANCE; r++) {
                const rotation_t rotation = settled(args, fetch_rotation(args, sweep, r), r);
                real_t *p = args->is_pivot_fixed ? pivot[0] : window[RTC_ROW(r)];
                if (lines * RTC_WIDTH == RTC_ACROSS)
                    rotate_across(rotation, p, window[RTC_ROW(r + 1)], RTC_ACROSS);
                else
                    rotate_across(rotation, p, window[RTC_ROW(r + 1)], lines * RTC_WIDTH);
            }
        }
        advance_window(args, strip, lines, window, first - count, 1);
    }
    copy_positions(args, pivot_home, lines, pivot, 0, (int)args->is_pivot_fixed, 1);
}

/* One sweep from the right gains nothing from a copy. */
RTC_FN void sweep_in_place(const struct rtc_rotations_args *args, rtc_i64 item, real_t *strip,
                           int lines)
{
    const sweep_t sweep = find_sweep(args, item, 0);
    for (rtc_i64 r = 0; r < args->rotations; r++)
        rotate_across(settled(args, fetch_rotation(args, sweep, r), r),
                      strip + (args->is_pivot_fixed ? args->pivot : r) * args->position_step,
                      strip + (r + 1) * args->position_step, lines * RTC_WIDTH);
}

RTC_FN void sweep_serially(const struct rtc_rotations_args *args)
{
    for (rtc_i64 item = RTC_BLOCK_Y; item < args->batch; item += RTC_GRID_Y)
        for (rtc_i64 line = (rtc_i64)RTC_BLOCK_X << args->line_bits; line < args->lines;
             line += (rtc_i64)RTC_GRID_X << args->line_bits) {
            real_t *strip = item_reals(args->a, args->indirect, item) + line * args->line_step;
            const int lines = clamped(args->lines - line, 1 << args->line_bits);
            if (args->sweeps == 1 && !args->is_left)
                sweep_in_place(args, item, strip, lines);
            else
                for (rtc_i64 j = 0; j < args->sweeps; j += args->sweeps_per_pass)
                    pass_through_window(args, item, strip, lines, j,
                                        clamped(args->sweeps - j, args->sweeps_per_pass));
        }
}

RTC_KERNEL(main, struct rtc_rotations_args, 0)
{
    sweep_serially(&args);
}

#endif
