/* The entries that this process has compiled, read or imported. */
#ifndef RTC_JIT_MEMORY_H
#define RTC_JIT_MEMORY_H

#include "base/lock.h"
#include "jit/entry.h"

/* How many bundles have been imported. */
extern _Atomic unsigned rtc_memory_imports;

/* Keeps a copy of an encoded entry in place of any of the same name. False if out of memory. */
bool rtc_memory_keep(const struct rtc_entry *entry, const void *bytes, size_t size);

/* Appends the newest match's encoding to `bytes`. */
bool rtc_memory_find(const struct rtc_wanted *wanted, struct rtc_buffer *bytes);

/* The lock that threads wanting this key share, so that only one compiles. Null if out of memory.
 */
struct rtc_turn *rtc_memory_key_lock(struct rtc_hash key);

#endif
