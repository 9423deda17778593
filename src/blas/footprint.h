/* The bytes that an operand references, and whether two operands have one in common. This is only
 * geometry: it knows no routine, and touches no memory. */
#ifndef RTC_BLAS_FOOTPRINT_H
#define RTC_BLAS_FOOTPRINT_H

#include <stdbool.h>
#include <stdint.h>

struct rtc_axis {
    int64_t length; /* with less than 1, the footprint is empty */
    int64_t step;   /* in elements, of either sign or 0 */
};

/* Element (i, j) of item k lies i rows, j columns and k items from `address`. A vector is one
 * column. A banded footprint has only the elements whose j - i is within its two diagonals: a
 * strict upper triangle's are 1 and INT64_MAX. BLAS's band storage has -kl and ku, and a column
 * step of lda - 1. */
struct rtc_footprint {
    uint64_t address;
    int64_t element_bytes; /* at least 1 */
    struct rtc_axis rows, columns, items;
    bool is_banded;
    int64_t first_diagonal, last_diagonal;
};

/* The first two are certain. The third means that a short search did not settle it, or that a
 * footprint is larger than any memory. Two single vectors are always decided, and so are a matrix
 * and any of its own rows, columns or diagonals. */
enum rtc_contact {
    RTC_CONTACT_APART,
    RTC_CONTACT_SHARED,
    RTC_CONTACT_UNDECIDED
};

/* Both take any values. The second ignores what item k of `a` shares with item k of `b`, so with
 * one footprint for both it tells whether two of its items meet. It needs equally many items. */
enum rtc_contact rtc_contact(const struct rtc_footprint *a, const struct rtc_footprint *b);
enum rtc_contact rtc_contact_across_items(const struct rtc_footprint *a,
                                          const struct rtc_footprint *b);

/* The addresses from a footprint's lowest to its highest. Comparing these first spares nearly every
 * call the functions above. An empty footprint's range means nothing. */
struct rtc_range {
    uint64_t start, bytes;
    bool has_spaced_items; /* whether each item ends before the next starts */
};

/* Of all the items, given that of the first. The arithmetic wraps, since a step that is never taken
 * may be anything. */
static inline struct rtc_range rtc_range_of_items(struct rtc_range first, struct rtc_axis items,
                                                  uint64_t element_bytes)
{
    if (items.length == 1)
        return first;
    const bool descends = items.step < 0;
    const uint64_t stride = (uint64_t)(descends ? -items.step : items.step) * element_bytes;
    const uint64_t reach = (uint64_t)(items.length - 1) * stride;
    return (struct rtc_range){first.start - (descends ? reach : 0), first.bytes + reach,
                              stride >= first.bytes};
}

/* For a footprint that memory could hold, and whose rows and columns do not step backwards. */
static inline struct rtc_range rtc_range_of(const struct rtc_footprint *print)
{
    const uint64_t last = ((uint64_t)print->rows.length - 1) * (uint64_t)print->rows.step +
                          ((uint64_t)print->columns.length - 1) * (uint64_t)print->columns.step;
    const uint64_t bytes = (uint64_t)print->element_bytes;
    return rtc_range_of_items((struct rtc_range){print->address, (last + 1) * bytes, true},
                              print->items, bytes);
}

/* b's last byte is then within a, or less than b's length past it. */
static inline bool rtc_ranges_meet(const struct rtc_range *a, const struct rtc_range *b)
{
    return b->start + b->bytes - 1 - a->start < a->bytes + b->bytes - 1;
}

static inline bool rtc_surely_share(const struct rtc_footprint *a, const struct rtc_footprint *b)
{
    const struct rtc_range of_a = rtc_range_of(a), of_b = rtc_range_of(b);
    return rtc_ranges_meet(&of_a, &of_b) && rtc_contact(a, b) == RTC_CONTACT_SHARED;
}

#endif
