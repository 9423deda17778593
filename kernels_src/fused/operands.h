/* Where a program finds its vectors and scalars. */

typedef struct rtc_fused_args args_t;

/* Those that outlive their stage. */
typedef struct {
    RTC_SCALARS
} scalars_t;

typedef struct {
    char *at; /* element 0 */
    rtc_i64 inc;
    int format;
} vector_t;

RTC_FN vector_t operand_vector(const args_t *args, const group_t *group, int operand, int format)
{
    const rtc_u64 address =
        item_address(args->operands[operand].place.at, args->indirect, group->item);
    const vector_t vector = {(char *)global_pointer(address), args->operands[operand].place.inc,
                             format};
    return vector;
}

/* A called function could not tell at compile time. */
RTC_FN int is_self_contained(const group_t *group)
{
    return RTC_PERSISTENT && !RTC_CALLS_PASSES && group->kind == SELF_CONTAINED;
}

RTC_FN vector_t scratch_vector(const args_t *args, const group_t *group, int offset, int format)
{
#if RTC_PERSISTENT
    const rtc_u64 padded = args->persistent.padded;
    if (is_self_contained(group)) {
        const vector_t near = {group->near + offset * (rtc_u32)padded, 1, format};
        return near;
    }
#else
    const rtc_u64 padded = RTC_PADDED(args->n);
#endif
    const rtc_u64 of_seat = args->vectors + group->seat * (padded * RTC_SCRATCH_BYTES);
    const vector_t vector = {(char *)global_pointer(of_seat + offset * padded), 1, format};
    return vector;
}

RTC_FN char *address_of(vector_t vector, rtc_i64 index)
{
    return vector.at + RTC_WRAPPING(index, *, vector.inc * bytes_of(vector.format));
}

RTC_FN raw_t element_at(vector_t vector, rtc_i64 n, integer_t index)
{
    raw_t raw = raw_zero(vector.format);
    if ((rtc_u64)index < (rtc_u64)n)
        raw = load_raw(address_of(vector, index), vector.format, 0);
    return raw;
}

RTC_FN void *scalar_address(const args_t *args, const group_t *group, int operand)
{
    return global_pointer(item_address(args->operands[operand].place.at, 0, group->item));
}

RTC_FN raw_t read_scalar(const args_t *args, const group_t *group, int operand, int format)
{
    const rtc_u64 *given = args->operands[operand].bits;
    raw_t raw = {{given[0], format == AS_C32 ? given[0] >> 32 : given[1]}, format};
    if (!((RTC_PARAMETERS | args->by_value) >> operand & 1)) {
        raw = load_raw(scalar_address(args, group, operand), format, 0);
        keep_load_in_branch();
    }
    return raw;
}

/* `posted` counts the words that precede this scalar in the mailbox. */
RTC_FN void write_scalar(const args_t *args, const group_t *group, int operand, int posted,
                         raw_t raw)
{
    if (!leads(group))
        return;
    if (!args->mailbox) {
        store_raw(scalar_address(args, group, operand), 0, raw);
        return;
    }
    rtc_u64 *to = (rtc_u64 *)global_pointer(args->mailbox) + posted;
    const int words = (part_bytes(raw.format) + 3) / 4;
    RTC_EACH (i, words * width_of(raw.format))
        post_to_host(to + i, RTC_MAILBOX_FULL | (rtc_u32)((i < words ? raw.part[0] : raw.part[1]) >>
                                                          i % words * 32));
}
