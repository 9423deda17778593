/* Device memory for the imitated GPU. It starts as NaNs, ends at a guard page, and faults when host
 * code touches it outside a launch or a copy, so a pointer-mode bug fails without a GPU. */
#include "backend/cpu/cpu.h"

#include "base/lock.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define ALIGNMENT 256

struct region {
    char *start, *memory;
    size_t usable, mapped;
    struct region *_Atomic next;
};

/* rtc_lock guards these. A process that imitates no GPU sees an empty list without taking it. */
static struct region *_Atomic regions;
static unsigned visitors, counted_in; /* a child has none of its parent's visitors */

static size_t round_up(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

static void protect_all(int protection)
{
    for (const struct region *region = regions; region; region = region->next)
        mprotect(region->start, region->usable, protection);
}

bool rtc_guarded_open(void)
{
    if (!regions)
        return false;
    rtc_lock();
    if (counted_in != rtc_fork_generation)
        visitors = 0;
    counted_in = rtc_fork_generation;
    if (visitors++ == 0)
        protect_all(PROT_READ | PROT_WRITE);
    rtc_unlock();
    return true;
}

void rtc_guarded_close(bool opened)
{
    if (!opened)
        return;
    rtc_lock();
    if (--visitors == 0)
        protect_all(PROT_NONE);
    rtc_unlock();
}

bool rtc_guarded_holds(const void *address)
{
    rtc_lock();
    const struct region *region = regions;
    while (region && (uintptr_t)address - (uintptr_t)region->start >= region->usable)
        region = region->next;
    rtc_unlock();
    return region != NULL;
}

void *rtc_guarded_allocate(size_t bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), usable = round_up(bytes, page);
    struct region *region = malloc(sizeof *region);
    char *start = region ? mmap(NULL, usable + page, PROT_READ | PROT_WRITE,
                                MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                         : MAP_FAILED;
    if (start == MAP_FAILED) {
        free(region);
        return NULL;
    }
    char *memory = start + usable - round_up(bytes, ALIGNMENT);
    memset(start, 0xff, usable);
    mprotect(start + usable, page, PROT_NONE);

    rtc_lock();
    *region = (struct region){start, memory, usable, usable + page, regions};
    regions = region;
    if (visitors == 0)
        mprotect(start, usable, PROT_NONE);
    rtc_unlock();
    return memory;
}

bool rtc_guarded_release(void *memory)
{
    if (!regions)
        return false;
    rtc_lock();
    struct region *_Atomic *link = &regions;
    while (*link && (*link)->memory != memory)
        link = &(*link)->next;
    struct region *region = *link;
    if (region)
        *link = region->next;
    rtc_unlock();

    if (!region)
        return false;
    munmap(region->start, region->mapped);
    free(region);
    return true;
}
