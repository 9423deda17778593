/* The language's operators and functions: what each takes and gives, and its kernel text. */
#ifndef RTC_FUSED_OPERATIONS_H
#define RTC_FUSED_OPERATIONS_H

#include "fused/lexer.h"

#define RTC_MOST_INPUTS 3

/* What a reduction accumulates: the members of totals_t, in kernels_src/fused/totals.h. */
enum rtc_total {
    RTC_TOTAL_NONE,
    RTC_TOTAL_SUMS,
    RTC_TOTAL_SQUARES,
    RTC_TOTAL_TOPS,
    RTC_TOTAL_COUNT
};

/* In a type, 'r' is real and 'c' complex. A real argument may stand where a complex one is taken.
 */
struct rtc_operation {
    const char *spelling, *takes;
    char gives;
    enum rtc_total total;
    /* With $0, $1 and $2 for the arguments. For a reduction, the function that adds terms. */
    const char *code;
};

/* Spellings of the operations that the parser makes itself, which no token has. */
#define RTC_OPERATION_PROMOTE "(complex)"
#define RTC_OPERATION_ADD_PRODUCT "*+"

/* The first row with this spelling that takes these types, or null. */
const struct rtc_operation *rtc_operation_for(const char *spelling, const char *types);

/* The first row of the function that a word names, or null. */
const struct rtc_operation *rtc_function_named(struct rtc_token word);

#endif
