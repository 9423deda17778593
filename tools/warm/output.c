#include "warm.h"

#include <stdio.h>

void print_json_string(const char *text)
{
    putchar('"');
    for (const unsigned char *c = (const unsigned char *)text; *c; c++) {
        if (*c < ' ' || *c == '"' || *c == '\\')
            printf("\\u%04x", *c);
        else
            putchar(*c);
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
