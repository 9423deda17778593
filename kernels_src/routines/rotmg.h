/* rotmg in device pointer mode: a thread per problem. */

RTC_DEFINE_ROTMG(rotmg, real_t)

RTC_KERNEL(main, struct rtc_givens_args, 4)
{
    RTC_NO_UNROLL
    for (rtc_i64 item = (rtc_i64)RTC_BLOCK_X * RTC_BLOCK + RTC_THREAD; item < args.batch;
         item += (rtc_i64)RTC_GRID_X * RTC_BLOCK) {
        real_t *param = item_reals(args.operand[4], args.indirect, item);
        /* Only part of param is written, so the cache needs the rest. And a thread has too few
         * bytes in flight to cover the memory's latency, so it also fetches for a later one. */
        prefetch(param);
        RTC_UNROLL
        for (int input = 0; input < 4; input++)
            if (args.lookahead && item + args.lookahead < args.batch)
                prefetch(item_reals(args.operand[input], 0, item + args.lookahead));
        rotmg(item_reals(args.operand[0], args.indirect, item),
              item_reals(args.operand[1], args.indirect, item),
              item_reals(args.operand[2], args.indirect, item),
              item_reals(args.operand[3], args.indirect, item), param);
    }
}
