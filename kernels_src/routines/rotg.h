/* rotg in device pointer mode: a thread per problem. */

RTC_DEFINE_ROTG(rotg, real_t)

RTC_KERNEL(main, struct rtc_givens_args, 0)
{
    RTC_NO_UNROLL
    for (rtc_i64 item = (rtc_i64)RTC_BLOCK_X * RTC_BLOCK + RTC_THREAD; item < args.batch;
         item += (rtc_i64)RTC_GRID_X * RTC_BLOCK)
        rotg(item_reals(args.operand[0], args.indirect, item),
             item_reals(args.operand[1], args.indirect, item),
             item_reals(args.operand[2], args.indirect, item),
             item_reals(args.operand[3], args.indirect, item), RTC_WIDTH, (int)args.swaps);
}
