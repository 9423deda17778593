#include "fused/operations.h"

/* clang-format off */
#define EACH(spelling, takes, gives, code) {spelling, takes, gives, RTC_TOTAL_NONE, code}

/* Rows of one spelling go from the narrowest types to the widest. A truth is the real 1 or 0. */
static const struct rtc_operation operations[] = {
    EACH(RTC_OPERATION_PROMOTE, "r", 'c', "complex_of($0, 0)"),
    EACH(RTC_OPERATION_ADD_PRODUCT, "rrr", 'r', "mad($0, $1, $2)"),
    EACH(RTC_OPERATION_ADD_PRODUCT, "rrc", 'c', "complex_of(mad($0, $1, $2.part[0]), $2.part[1])"),
    EACH(RTC_OPERATION_ADD_PRODUCT, "rcc", 'c', "add_real_product($2, $0, $1)"),
    EACH(RTC_OPERATION_ADD_PRODUCT, "crc", 'c', "add_real_product($2, $1, $0)"),
    EACH(RTC_OPERATION_ADD_PRODUCT, "ccc", 'c', "add_product($2, $0, $1)"),

    EACH("+", "rr", 'r', "$0 + $1"),
    EACH("+", "cc", 'c', "plus($0, $1)"),
    EACH("-", "rr", 'r', "$0 - $1"),
    EACH("-", "cc", 'c', "complex_of($0.part[0] - $1.part[0], $0.part[1] - $1.part[1])"),
    EACH("-", "r", 'r', "-$0"),
    EACH("-", "c", 'c', "negated($0)"),
    EACH("*", "rr", 'r', "$0 * $1"),
    EACH("*", "rc", 'c', "complex_of($0 * $1.part[0], $0 * $1.part[1])"),
    EACH("*", "cr", 'c', "complex_of($0.part[0] * $1, $0.part[1] * $1)"),
    EACH("*", "cc", 'c', "scaled($0, $1)"),
    EACH("/", "rr", 'r', "$0 / $1"),
    EACH("/", "cr", 'c', "complex_of($0.part[0] / $1, $0.part[1] / $1)"),
    EACH("/", "cc", 'c', "complex_quotient($0, $1)"),

    EACH("<", "rr", 'r', "$0 < $1"),
    EACH("<=", "rr", 'r', "$0 <= $1"),
    EACH(">", "rr", 'r', "$0 > $1"),
    EACH(">=", "rr", 'r', "$0 >= $1"),
    EACH("==", "rr", 'r', "$0 == $1"),
    EACH("==", "cc", 'r', "are_equal($0, $1)"),
    EACH("!=", "rr", 'r', "$0 != $1"),
    EACH("!=", "cc", 'r', "!are_equal($0, $1)"),
    EACH("!", "r", 'r', "$0 == 0"),
    EACH("!", "c", 'r', "equals($0, 0)"),
    EACH("&&", "rr", 'r', "$0 != 0 && $1 != 0"),
    EACH("&&", "cc", 'r', "!equals($0, 0) && !equals($1, 0)"),
    EACH("||", "rr", 'r', "$0 != 0 || $1 != 0"),
    EACH("||", "cc", 'r', "!equals($0, 0) || !equals($1, 0)"),
    EACH("?", "rrr", 'r', "$0 != 0 ? $1 : $2"),
    EACH("?", "crr", 'r', "!equals($0, 0) ? $1 : $2"),
    EACH("?", "rcc", 'c', "either($0 != 0, $1, $2)"),
    EACH("?", "ccc", 'c', "either(!equals($0, 0), $1, $2)"),

    EACH("sqrt", "r", 'r', "real_root($0)"),
    EACH("sqrt", "c", 'c', "complex_root($0)"),
    EACH("abs", "r", 'r', "size_of($0)"),
    EACH("abs", "c", 'r', "hypotenuse($0.part[0], $0.part[1])"),
    EACH("real", "r", 'r', "$0"),
    EACH("real", "c", 'r', "$0.part[0]"),
    EACH("imag", "r", 'r', "0"),
    EACH("imag", "c", 'r', "$0.part[1]"),
    EACH("conj", "r", 'r', "$0"),
    EACH("conj", "c", 'c', "conjugate($0)"),
    EACH("min", "rr", 'r', "lesser($0, $1)"),
    EACH("max", "rr", 'r', "greater($0, $1)"),
    EACH("hypot", "rr", 'r', "hypotenuse($0, $1)"),
    EACH("copysign", "rr", 'r', "with_sign_of($0, $1)"),

    {"sum", "r", 'r', RTC_TOTAL_SUMS, "add_terms"},
    {"sum", "c", 'c', RTC_TOTAL_SUMS, "add_terms"},
    {"asum", "r", 'r', RTC_TOTAL_SUMS, "add_sizes"},
    {"asum", "c", 'r', RTC_TOTAL_SUMS, "add_sizes"},
    {"nrm2", "r", 'r', RTC_TOTAL_SQUARES, "add_squares"},
    {"nrm2", "c", 'r', RTC_TOTAL_SQUARES, "add_squares"},
    {"maxabs", "r", 'r', RTC_TOTAL_TOPS, "raise_top"},
    {"maxabs", "c", 'r', RTC_TOTAL_TOPS, "raise_top"},
    {"dot", "rr", 'r', RTC_TOTAL_SUMS, "add_dot"},
    {"dot", "cc", 'c', RTC_TOTAL_SUMS, "add_dot"},
    {"dotc", "rr", 'r', RTC_TOTAL_SUMS, "add_dot"},
    {"dotc", "cc", 'c', RTC_TOTAL_SUMS, "add_dotc"},
};
/* clang-format on */

static bool accepts(const char *takes, const char *types)
{
    while (*takes && *types && (*takes == 'c' || *types == 'r'))
        takes++, types++;
    return !*takes && !*types;
}

const struct rtc_operation *rtc_operation_for(const char *spelling, const char *types)
{
    for (const struct rtc_operation *row = operations; row < operations + RTC_COUNT(operations);
         row++)
        if (strcmp(row->spelling, spelling) == 0 && accepts(row->takes, types))
            return row;
    return NULL;
}

const struct rtc_operation *rtc_function_named(struct rtc_token word)
{
    for (size_t i = 0; i < RTC_COUNT(operations) && word.kind == RTC_TOKEN_WORD; i++)
        if (rtc_token_is(word, operations[i].spelling))
            return &operations[i];
    return NULL;
}
