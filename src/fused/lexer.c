#include "fused/lexer.h"

#include <stdio.h>

#define DIGITS "0123456789"
#define LONGEST_NAME_SHOWN 40
#define CONTEXT_SHOWN 60 /* bytes of a line on either side of an error */

/* Not by <ctype.h>, which follows the locale. */
static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_in_word(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c);
}

static bool continues_character(char c)
{
    return ((unsigned char)c & 0xc0U) == 0x80U;
}

static const char *skip_spacing(const char *at)
{
    for (;;) {
        at += strspn(at, " \t\r\n\f\v");
        if (at[0] != '/' || at[1] != '/')
            return at;
        at += strcspn(at, "\r\n");
    }
}

static const char *skip_number(const char *at)
{
    at += strspn(at, DIGITS);
    if (*at == '.')
        at += 1 + strspn(at + 1, DIGITS);
    if (*at != 'e' && *at != 'E')
        return at;
    const char *exponent = at + (at[1] == '+' || at[1] == '-' ? 2 : 1);
    return is_digit(*exponent) ? exponent + strspn(exponent, DIGITS) : at;
}

static struct rtc_token span(enum rtc_token_kind kind, const char *start, const char *end)
{
    return (struct rtc_token){kind, start, (int)(end - start)};
}

struct rtc_token rtc_token_at(const char *from)
{
    const char *start = skip_spacing(from), *end = start;
    if (!*start)
        return span(RTC_TOKEN_END, start, end);
    if (is_digit(start[0]) || (start[0] == '.' && is_digit(start[1]))) {
        const char *number_end = end = skip_number(start);
        while (is_in_word(*end) || *end == '.') /* so that 1.5f and 0x10 are refused whole */
            end++;
        return span(end == number_end ? RTC_TOKEN_NUMBER : RTC_TOKEN_STRAY, start, end);
    }
    while (is_in_word(*end))
        end++;
    if (end > start)
        return span(RTC_TOKEN_WORD, start, end);

    const bool is_doubled = start[1] == start[0];
    if ((start[1] == '=' && strchr("+-*/<>=!", *start)) || (is_doubled && strchr("&|", *start)))
        return span(RTC_TOKEN_SYMBOL, start, start + 2);
    if (is_doubled && strchr("+-*", *start)) /* --x is not -(-x) to a reader of C */
        return span(RTC_TOKEN_STRAY, start, start + 2);
    if (strchr("+-*/<>=!?:(),;", *start))
        return span(RTC_TOKEN_SYMBOL, start, start + 1);
    for (end++; continues_character(*end) && end - start < 4;)
        end++;
    return span(RTC_TOKEN_STRAY, start, end);
}

struct rtc_token_name rtc_token_name(struct rtc_token token)
{
    struct rtc_token_name name = {"the end of the text"};
    if (token.kind == RTC_TOKEN_END)
        return name;
    char *to = stpcpy(name.text, "'");
    for (int i = 0; i < token.length && i < LONGEST_NAME_SHOWN; i++) {
        const unsigned char c = (unsigned char)token.start[i];
        to += snprintf(to, sizeof "\\x00", c >= ' ' && c <= '~' ? "%c" : "\\x%02x", c);
    }
    stpcpy(to, token.length > LONGEST_NAME_SHOWN ? "...'" : "'");
    return name;
}

void rtc_point_error_at(const char *text, struct rtc_token token)
{
    const char *line_start = text;
    int line = 1, column = 1;
    for (const char *at = text; at < token.start; at++) {
        if (*at == '\n' || (*at == '\r' && at[1] != '\n'))
            line++, column = 1, line_start = at + 1;
        else
            column += !continues_character(*at);
    }

    char shown[2 * CONTEXT_SHOWN + 1] = {0};
    const int before = (int)(token.start - line_start);
    const int indent = before < CONTEXT_SHOWN ? before : CONTEXT_SHOWN;
    const char *from = token.start - indent;
    for (int i = 0; i < indent + CONTEXT_SHOWN && !strchr("\r\n", from[i]); i++)
        shown[i] = (char)(from[i] >= ' ' && from[i] <= '~' ? from[i] : from[i] == '\t' ? ' ' : '?');
    rtc_set_error("line %d, column %d: %s\n    %s\n    %*s", line, column, rtcblas_last_error(),
                  shown, indent + 1, "^");
}
