#include "jit/memory.h"

#include <rtcblas/cache.h>

#include <endian.h>
#include <stdlib.h>
#include <string.h>

#define BUNDLE_MAGIC "RTCBSET"

/* An export is this header, little-endian, and then its entries end to end. */
struct bundle_header {
    char magic[8];
    uint64_t count;
};

struct kept {
    struct kept *next;
    struct rtc_name name;
    struct rtc_entry entry; /* its pointers are not used */
    size_t size;
    char bytes[];
};

struct key_lock {
    struct key_lock *next;
    struct rtc_hash key;
    struct rtc_turn turn;
};

_Atomic unsigned rtc_memory_imports;

static struct kept *all_kept;
static struct key_lock *key_locks;

bool rtc_memory_keep(const struct rtc_entry *entry, const void *bytes, size_t size)
{
    struct kept *fresh = malloc(sizeof *fresh + size);
    if (!fresh)
        return false;
    fresh->name = rtc_entry_file_name(entry->key, &entry->target, entry->compiler);
    fresh->entry = *entry;
    fresh->size = size;
    memcpy(fresh->bytes, bytes, size);

    rtc_lock();
    fresh->next = all_kept;
    all_kept = fresh;
    struct kept **link = &fresh->next;
    while (*link && strcmp((*link)->name.text, fresh->name.text) != 0)
        link = &(*link)->next;
    struct kept *replaced = *link;
    if (replaced)
        *link = replaced->next;
    rtc_unlock();
    free(replaced);
    return true;
}

bool rtc_memory_find(const struct rtc_wanted *wanted, struct rtc_buffer *bytes)
{
    rtc_lock();
    const struct kept *kept = all_kept;
    while (kept && !rtc_entry_matches(&kept->entry, wanted))
        kept = kept->next;
    if (kept)
        rtc_buffer_append(bytes, kept->bytes, kept->size);
    rtc_unlock();
    return kept && !bytes->failed;
}

struct rtc_turn *rtc_memory_key_lock(struct rtc_hash key)
{
    rtc_lock();
    struct key_lock *found = key_locks;
    while (found && memcmp(&found->key, &key, sizeof key) != 0)
        found = found->next;
    if (!found && (found = malloc(sizeof *found)) != NULL) {
        *found = (struct key_lock){key_locks, key, {0}};
        key_locks = found;
    }
    rtc_unlock();
    return found ? &found->turn : NULL;
}

rtcblas_status rtcblas_cache_export(void **buffer, size_t *bytes)
{
    RTC_REQUIRE(buffer);
    RTC_REQUIRE(bytes);
    struct bundle_header header = {BUNDLE_MAGIC, 0};
    struct rtc_buffer bundle = {0};
    rtc_buffer_append(&bundle, &header, sizeof header);
    rtc_lock();
    for (const struct kept *kept = all_kept; kept; kept = kept->next, header.count++)
        rtc_buffer_append(&bundle, kept->bytes, kept->size);
    rtc_unlock();
    if (bundle.failed) {
        rtc_buffer_free(&bundle);
        return rtc_out_of_memory();
    }
    header.count = htole64(header.count);
    memcpy(bundle.data, &header, sizeof header);
    *buffer = bundle.data;
    *bytes = bundle.size;
    return rtcblas_status_success;
}

static rtcblas_status walk_bundle(const char *bundle, size_t bytes, bool keep)
{
    struct bundle_header header;
    if (bytes < sizeof header || memcmp(bundle, BUNDLE_MAGIC, sizeof header.magic) != 0)
        return rtc_fail(rtcblas_status_invalid_value, "the buffer is not an rtcblas export");
    memcpy(&header, bundle, sizeof header);
    size_t at = sizeof header;
    for (size_t i = 0, used = 0; i < le64toh(header.count); i++, at += used) {
        struct rtc_entry entry;
        if (rtc_entry_decode(bundle + at, bytes - at, &entry, &used) != rtcblas_status_success)
            return rtc_fail(rtcblas_status_invalid_value, "cannot import entry %zu: %s", i,
                            rtcblas_last_error());
        if (keep && !rtc_memory_keep(&entry, bundle + at, used))
            return rtc_out_of_memory();
    }
    if (at != bytes)
        return rtc_fail(rtcblas_status_invalid_value, "the buffer goes on past its last entry");
    return rtcblas_status_success;
}

rtcblas_status rtcblas_cache_import(const void *buffer, size_t bytes)
{
    RTC_REQUIRE(buffer);
    RTC_TRY(walk_bundle(buffer, bytes, false));
    const rtcblas_status status = walk_bundle(buffer, bytes, true);
    rtc_memory_imports++;
    return status;
}
