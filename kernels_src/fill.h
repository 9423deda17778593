/* memset as a kernel, for graphs: ROCm 7.0 can replay a memset node with a wrong pattern. */

RTC_KERNEL(fill, struct rtc_fill_args, 0)
{
    const rtc_u64 lane = (rtc_u64)RTC_BLOCK_X * RTC_BLOCK + RTC_THREAD;
    const rtc_u64 lanes = (rtc_u64)RTC_GRID_X * RTC_BLOCK;
    const rtc_u64 to_boundary = (0 - args.address) % RTC_PACK_BYTES;
    const rtc_u64 head = to_boundary < args.bytes ? to_boundary : args.bytes;
    const rtc_u64 packs = (args.bytes - head) / RTC_PACK_BYTES, body = packs * RTC_PACK_BYTES;
    unsigned char *bytes = (unsigned char *)global_pointer(args.address);
    const rtc_b128 pack = repeated_word(args.pattern);

    RTC_NO_UNROLL
    for (rtc_u64 i = lane; i < packs; i += lanes)
        store_wide(bytes + head + i * RTC_PACK_BYTES, pack);
    RTC_NO_UNROLL
    for (rtc_u64 i = lane; i < args.bytes - body; i += lanes)
        bytes[i < head ? i : i + body] = (unsigned char)args.pattern;
}
