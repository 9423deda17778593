/* check_numerics. Every module carries this entry point, so checking never needs another compile.
 */

RTC_FN rtc_u32 classify(stored_t value)
{
    const rtc_u64 size = stored_bits(value) & ~RTC_SIGN_BIT;
    const rtc_u64 smallest_normal = 1ULL << RTC_FRACTION_BITS;
    const rtc_u64 infinity = RTC_SIGN_BIT - smallest_normal;
    if (size >= infinity)
        return size > infinity ? RTC_NUMBER_NAN : RTC_NUMBER_INF;
    return size != 0 && size < smallest_normal ? RTC_NUMBER_SUBNORMAL : RTC_NUMBER_FINE;
}

/* Grid columns run down the rows; grid rows run over the columns of all items. */
RTC_KERNEL(scan, struct rtc_scan_args, 0)
{
    RTC_NO_UNROLL
    for (rtc_i64 line = RTC_BLOCK_Y; line < args.columns * args.batch; line += RTC_GRID_Y) {
        const rtc_i64 item = (rtc_i64)((rtc_u64)line / (rtc_u64)args.columns);
        const rtc_i64 column = line - item * args.columns;
        const rtc_i64 begin = args.shape == RTC_SCAN_LOWER ? column : 0;
        const rtc_i64 end = args.shape == RTC_SCAN_UPPER ? column + 1 : args.rows;
        const stored_t *data = item_reals(args.data, args.indirect, item);
        RTC_NO_UNROLL
        for (rtc_i64 row = begin + (rtc_i64)RTC_BLOCK_X * RTC_BLOCK + RTC_THREAD; row < end;
             row += (rtc_i64)RTC_GRID_X * RTC_BLOCK) {
            const stored_t *number = data + (row * args.inc + column * args.ld) * args.width;
            const rtc_u32 real = classify(number[0]), imag = classify(number[args.width - 1]);
            const rtc_u32 worst = real < imag ? real : imag;
            if (worst < args.limit) {
                keep_least((rtc_u64 *)global_pointer(args.finding),
                           (rtc_u64)(line * args.rows + row) * 4 + worst);
                return; /* all that this thread would meet from here on has a greater index */
            }
        }
    }
}
