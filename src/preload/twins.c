/* A hash table that is read without a lock. Its entries are reused but never freed. */
#include "preload/twins.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#define BUCKET_BITS 6

struct entry {
    struct rtc_twin twin;
    _Atomic(void *) handle; /* null while the entry is spare; changes only under `lock` */
    pthread_mutex_t lock;
    struct entry *next;
};

static _Atomic(struct entry *) buckets[1 << BUCKET_BITS];

/* A thread that was inside a call did not come along, and would hold its entry for good. */
static void unlock_in_child(void)
{
    for (size_t i = 0; i < sizeof buckets / sizeof *buckets; i++)
        for (struct entry *entry = buckets[i]; entry; entry = entry->next)
            pthread_mutex_init(&entry->lock, NULL);
}

__attribute__((constructor)) static void watch_forks(void)
{
    (void)pthread_atfork(NULL, NULL, unlock_in_child);
}

static _Atomic(struct entry *) *bucket_of(const void *handle)
{
    return &buckets[(uint64_t)(uintptr_t)handle * 0x9E3779B97F4A7C15ULL >> (64 - BUCKET_BITS)];
}

static struct entry *lock_entry(struct entry *entry, const void *handle)
{
    for (; entry; entry = entry->next) {
        if (entry->handle != handle)
            continue;
        pthread_mutex_lock(&entry->lock);
        if (entry->handle == handle)
            return entry;
        pthread_mutex_unlock(&entry->lock);
    }
    return NULL;
}

static struct entry *lock_new_entry(_Atomic(struct entry *) *bucket)
{
    struct entry *entry = calloc(1, sizeof *entry);
    if (!entry)
        return NULL;
    pthread_mutex_init(&entry->lock, NULL);
    pthread_mutex_lock(&entry->lock);
    while (!atomic_compare_exchange_weak(bucket, &entry->next, entry))
        continue;
    return entry;
}

bool rtc_twin_add(void *handle, const struct rtc_twin *twin)
{
    struct entry *entry = lock_entry(*bucket_of(handle), NULL);
    if (!entry)
        entry = lock_new_entry(bucket_of(handle));
    if (!entry)
        return false;
    entry->twin = *twin;
    entry->handle = handle;
    pthread_mutex_unlock(&entry->lock);
    return true;
}

bool rtc_twin_remove(void *handle, struct rtc_twin *twin)
{
    struct entry *entry = (struct entry *)rtc_twin_lock(handle);
    if (!entry)
        return false;
    *twin = entry->twin;
    entry->twin = (struct rtc_twin){0};
    entry->handle = NULL;
    pthread_mutex_unlock(&entry->lock);
    return true;
}

struct rtc_twin *rtc_twin_lock(void *handle)
{
    struct entry *entry = handle ? lock_entry(*bucket_of(handle), handle) : NULL;
    return entry ? &entry->twin : NULL;
}

void rtc_twin_unlock(struct rtc_twin *twin)
{
    pthread_mutex_unlock(&((struct entry *)twin)->lock);
}
