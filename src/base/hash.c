#include "base/hash.h"

#include <string.h>

#define XXH_INLINE_ALL /* so that users need no libxxhash at run time */
#include <xxhash.h>

struct rtc_hash rtc_hash(const void *data, size_t bytes)
{
    XXH128_canonical_t canonical;
    struct rtc_hash hash;
    XXH128_canonicalFromHash(&canonical, XXH3_128bits(data, bytes));
    memcpy(hash.bytes, canonical.digest, sizeof hash.bytes);
    return hash;
}

struct rtc_hash_text rtc_hash_text(struct rtc_hash hash)
{
    struct rtc_hash_text text = {{0}};
    for (size_t i = 0; i < sizeof hash.bytes; i++) {
        text.digits[2 * i] = "0123456789abcdef"[hash.bytes[i] >> 4];
        text.digits[2 * i + 1] = "0123456789abcdef"[hash.bytes[i] & 15];
    }
    return text;
}
