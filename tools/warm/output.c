#include "warm.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

#define LAST_CODE_POINT 0x10ffff
#define REPLACEMENT_CHARACTER 0xfffdU

/* A path or a compiler's log need not be UTF-8, but JSON must be. */
void print_json_string(const char *text)
{
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    putchar('"');
    for (const char *end = text + strlen(text); text < end;) {
        wchar_t wide = 0;
        const size_t bytes = mbrtowc(&wide, text, (size_t)(end - text), &(mbstate_t){0});
        const bool valid = bytes <= 4 && wide <= LAST_CODE_POINT;
        if (!valid || wide < ' ' || wide == '"' || wide == '\\')
            printf("\\u%04x", valid ? (unsigned)wide : REPLACEMENT_CHARACTER);
        else
            fwrite(text, 1, bytes, stdout);
        text += valid ? bytes : 1;
    }
    putchar('"');
}

enum exit_code complain(const struct command *command, enum exit_code code)
{
    fprintf(stderr, "rtc-warm: %s\n", rtcblas_last_error());
    if (command->json) {
        printf("{\"error\": ");
        print_json_string(rtcblas_last_error());
        printf("}\n");
    }
    return code;
}
