/* Reading manifests: plain text with a kernel on each line. docs/cache.md has the format. */
#ifndef RTC_CATALOG_MANIFEST_H
#define RTC_CATALOG_MANIFEST_H

#include "catalog/variant.h"

struct rtc_manifest_item {
    struct rtc_variant variant;
    struct rtc_target target; /* its back end is null if the line names none */
    size_t line;
};

/* Appends struct rtc_manifest_item values to `items`. An error starts with "line N: ". */
rtcblas_status rtc_manifest_parse(const char *text, size_t bytes, struct rtc_buffer *items);
rtcblas_status rtc_manifest_read(const char *path, struct rtc_buffer *items);

/* Sets *variant from a cache entry's label; false if this release has no such kernel. */
bool rtc_manifest_knows(const char *label, struct rtc_variant *variant);

#endif
