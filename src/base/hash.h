/* XXH3-128, for cache keys and checksums. */
#ifndef RTC_BASE_HASH_H
#define RTC_BASE_HASH_H

#include <stddef.h>

/* In xxHash's canonical, big-endian form. */
struct rtc_hash {
    unsigned char bytes[16];
};

struct rtc_hash_text {
    char digits[33];
};

struct rtc_hash rtc_hash(const void *data, size_t bytes);
struct rtc_hash_text rtc_hash_text(struct rtc_hash hash);

#endif
