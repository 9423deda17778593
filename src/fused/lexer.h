/* A fused program's text as tokens, and errors that point into it. */
#ifndef RTC_FUSED_LEXER_H
#define RTC_FUSED_LEXER_H

#include "base/error.h"

#include <stdbool.h>
#include <string.h>

enum rtc_token_kind {
    RTC_TOKEN_END,
    RTC_TOKEN_WORD,
    RTC_TOKEN_NUMBER,
    RTC_TOKEN_SYMBOL,
    RTC_TOKEN_STRAY /* no part of the language */
};

struct rtc_token {
    enum rtc_token_kind kind;
    const char *start;
    int length;
};

static inline bool rtc_token_is(struct rtc_token token, const char *spelling)
{
    return *token.start == *spelling && strlen(spelling) == (size_t)token.length &&
           memcmp(token.start, spelling, (size_t)token.length) == 0;
}

/* The first token at or after `from`, which is in a C string. */
struct rtc_token rtc_token_at(const char *from);

/* A token as an error names it: quoted, shortened and printable. */
struct rtc_token_name {
    char text[176];
};

struct rtc_token_name rtc_token_name(struct rtc_token token);

/* Puts the token's line and column before the last error, and the marked line after it. */
void rtc_point_error_at(const char *text, struct rtc_token token);

#endif
