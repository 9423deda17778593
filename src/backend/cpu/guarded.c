/* Device memory for the imitated GPU. It starts as NaNs, ends at a guard page, and faults when host
 * code touches it outside a launch or a copy, so a pointer-mode bug fails without a GPU. */
#include "backend/cpu/cpu.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define ALIGNMENT 256

struct region {
    char *start, *memory;
    size_t usable, mapped;
    struct region *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct region *regions;
static unsigned visitors;

static size_t round_up(size_t bytes, size_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

static void protect_all(int protection)
{
    for (const struct region *region = regions; region; region = region->next)
        mprotect(region->start, region->usable, protection);
}

void rtc_guarded_open(void)
{
    pthread_mutex_lock(&lock);
    if (visitors++ == 0)
        protect_all(PROT_READ | PROT_WRITE);
    pthread_mutex_unlock(&lock);
}

void rtc_guarded_close(void)
{
    pthread_mutex_lock(&lock);
    if (--visitors == 0)
        protect_all(PROT_NONE);
    pthread_mutex_unlock(&lock);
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

    pthread_mutex_lock(&lock);
    *region = (struct region){start, memory, usable, usable + page, regions};
    regions = region;
    if (visitors == 0)
        mprotect(start, usable, PROT_NONE);
    pthread_mutex_unlock(&lock);
    return memory;
}

bool rtc_guarded_release(void *memory)
{
    pthread_mutex_lock(&lock);
    struct region **link = &regions;
    while (*link && (*link)->memory != memory)
        link = &(*link)->next;
    struct region *region = *link;
    if (region)
        *link = region->next;
    pthread_mutex_unlock(&lock);

    if (!region)
        return false;
    munmap(region->start, region->mapped);
    free(region);
    return true;
}
