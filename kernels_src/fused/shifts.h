/* A vector read at i + shift, which gives 0 where there is no element:
 *
 *     const shifted_t h = load_shifted(&r, vector, n, shift);    before load_round
 *     ... get_shifted(&h, &r, k) ...
 *
 * A pass that has one does not go in packs. */

#if RTC_RUN > 1

typedef struct {
    vector_t vector;
    rtc_i64 n;
    integer_t shift;
} shifted_t;

RTC_FN shifted_t load_shifted(const round_t *r, vector_t vector, rtc_i64 n, integer_t shift)
{
    const shifted_t shifted = {vector, n, shift};
    return shifted;
}

RTC_FN raw_t get_shifted(const shifted_t *shifted, const round_t *r, int k)
{
    return element_at(shifted->vector, shifted->n, RTC_WRAPPING(index_of(r, k), +, shifted->shift));
}

#else

typedef struct {
    held_t held;
    int format;
} shifted_t;

RTC_FN shifted_t load_shifted(const round_t *r, vector_t vector, rtc_i64 n, integer_t shift)
{
    shifted_t shifted;
    shifted.format = vector.format;
#if RTC_PERSISTENT /* the vector may be in shared memory */
    RTC_EACH (k, r->count) {
        const integer_t index = RTC_WRAPPING(index_of(r, k), +, shift);
        hold_element(&shifted.held, k, address_of(vector, index), vector.format,
                     (rtc_u64)index < (rtc_u64)n);
    }
#else
    const rtc_u64 apart = (rtc_u64)vector.inc * bytes_of(vector.format);
    const void *own = global_pointer((rtc_u64)vector.at + index_of(r, 0) * apart);
    rtc_u64 at = (rtc_u64)own + shift * apart, index = RTC_WRAPPING(index_of(r, 0), +, shift);
    RTC_EACH (k, RTC_STEP) {
        const void *from = global_pointer(at);
        hold_element(&shifted.held, k, from, vector.format, index < (rtc_u64)n);
        at = (rtc_u64)from + r->spacing * apart;
        index += r->spacing;
    }
#endif
    return shifted;
}

RTC_FN raw_t get_shifted(const shifted_t *shifted, const round_t *r, int k)
{
    return arrived(&shifted->held, k, shifted->format);
}

#endif
