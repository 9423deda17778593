/* Manifests: plain text with a kernel on each line. docs/cache.md has the format. */
#ifndef RTC_JIT_MANIFEST_H
#define RTC_JIT_MANIFEST_H

#include "jit/variant.h"

#define RTC_MANIFEST_MOST_BYTES (1U << 20)

struct rtc_manifest_item {
    struct rtc_variant variant;
    struct rtc_target target; /* its back end is null if the line names none */
    size_t line;
};

/* One line, without its newline. */
void rtc_manifest_format(const struct rtc_variant *variant, const struct rtc_target *target,
                         struct rtc_buffer *line);

/* Appends struct rtc_manifest_item values to `items`. An error starts with "line N: ". */
rtcblas_status rtc_manifest_parse(const char *text, size_t bytes, struct rtc_buffer *items);
rtcblas_status rtc_manifest_read(const char *path, struct rtc_buffer *items);

/* Adds a line unless the file has it. Many processes may record into one file. */
rtcblas_status rtc_manifest_record(const char *path, const struct rtc_variant *variant,
                                   const struct rtc_target *target);

#endif
