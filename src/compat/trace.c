#include "compat/trace.h"

#include "compat/environment.h"

#include <rocblas/rocblas.h>
#include <rtcblas/diagnostics.h>

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define ALL_LAYER_BITS 15
#define LINE_BYTES 512 /* a name and a dozen numbers */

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
void rtc_trace(FILE *trace, const char *name, const char *letters, ...)
{
    if (!trace)
        return;
    char line[LINE_BYTES] = "";
    va_list arguments;
    va_start(arguments, letters);
    for (; *letters; letters++) {
        const size_t used = strlen(line), room = sizeof line - used;
        if (*letters == 'p')
            (void)snprintf(line + used, room, ",0x%" PRIxPTR, (uintptr_t)va_arg(arguments, void *));
        else if (*letters == 'l')
            (void)snprintf(line + used, room, ",%" PRId64, va_arg(arguments, int64_t));
        else
            (void)snprintf(line + used, room, ",%d", va_arg(arguments, int));
    }
    va_end(arguments);
    (void)fprintf(trace, "%s%s\n", name, line);
    (void)fflush(trace);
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
