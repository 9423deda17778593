#include "compat/trace.h"

#include "compat/environment.h"

#include <rocblas/rocblas.h>
#include <rtcblas/diagnostics.h>

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define ALL_LAYER_BITS 15
#define LINE_BYTES 512 /* RTC_MOST_WORDS numbers */

bool rtc_trace_open(FILE **trace)
{
    static const char *const variables[] = {"ROCBLAS_LOG_TRACE_PATH", "ROCBLAS_LOG_PATH", NULL};
    unsigned layer = rocblas_layer_mode_none;
    *trace = NULL;
    if (!rtc_read_number("ROCBLAS_LAYER", ALL_LAYER_BITS, &layer))
        return false;
    if (!(layer & rocblas_layer_mode_log_trace))
        return true;
    for (const char *const *variable = variables; *variable; variable++) {
        const char *path = secure_getenv(*variable);
        if (!path || !*path)
            continue;
        *trace = fopen(path, "ae"); /* handles and processes may share the file */
        if (!*trace)
            (void)fprintf(stderr, "rtcblas: %s: cannot open %s: %s\n", *variable, path,
                          strerror(errno));
        return *trace != NULL;
    }
    *trace = stderr;
    return true;
}

void rtc_trace_close(FILE *trace)
{
    if (trace && trace != stderr)
        (void)fclose(trace);
}

/* A line goes out in one write, so that those of different threads do not mix. */
void rtc_trace_words(FILE *trace, const char *name, const struct rtc_words *words)
{
    if (!trace)
        return;
    char line[LINE_BYTES] = "";
    for (size_t i = 0; words->letters[i]; i++) {
        const size_t used = strlen(line), room = sizeof line - used;
        if (strchr("pk", words->letters[i]))
            (void)snprintf(line + used, room, ",0x%" PRIx64, (uint64_t)words->at[i]);
        else
            (void)snprintf(line + used, room, ",%" PRId64, words->at[i]);
    }
    (void)fprintf(trace, "%s%s\n", name, line);
    (void)fflush(trace);
}

void rtc_trace(FILE *trace, const char *name, const char *letters, ...)
{
    struct rtc_words words;
    RTC_READ_WORDS(&words);
    rtc_trace_words(trace, name, &words);
}

void rtc_trace_failure(FILE *trace)
{
    for (const char *reason = rtcblas_last_error(); trace && *reason;) {
        const size_t length = strcspn(reason, "\n");
        (void)fprintf(trace, "# %.*s\n", (int)length, reason);
        (void)fflush(trace);
        reason += length + (reason[length] != '\0');
    }
}
