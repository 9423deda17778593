/* The loaded modules of one device, shared by its handles. */
#ifndef RTC_DISPATCH_MODULES_H
#define RTC_DISPATCH_MODULES_H

#include "base/lock.h"
#include "dispatch/misses.h"
#include "jit/variant.h"

#include <stdatomic.h>

struct rtcblas_kernel_s {
    struct rtc_variant variant;
    struct rtcblas_kernel_s *next;
    _Atomic bool ready; /* the fields below are constant once it is set */
    void *entries[RTC_ENTRY_COUNT];
    void *module;
    struct rtc_buffer code; /* HIP keeps pointers into what it has loaded */
    const struct rtc_modules *owner;
    struct rtc_name name;
    struct rtc_turn loading;
};

struct rtc_modules {
    /* A few increments per chain. Kernels are only ever added at the head, so readers take no lock.
     */
    struct rtcblas_kernel_s *_Atomic chains[RTC_ROUTINE_COUNT][RTC_TYPE_COUNT];
    const struct rtc_backend *backend;
    uint64_t identity;
    size_t handles;
    struct rtc_modules *next;
};

/* A handle's view of its device. */
struct rtc_dispatcher {
    struct rtc_modules *modules;
    rtcblas_counters counters;
    struct rtc_miss *misses;
    struct rtc_settings settings;
    struct rtc_device device;
};

/* `settings` and `device` must be filled in. Modules outlive their handles, and are never unloaded
 * at exit, when the GPU's runtime may already be gone. */
rtcblas_status rtc_dispatcher_attach(struct rtc_dispatcher *dispatcher);
void rtc_dispatcher_detach(struct rtc_dispatcher *dispatcher);

/* Where the kernel can be neither found nor compiled, this gives a cached one that does the same
 * work more slowly, if there is one: for any increments, or for an older processor. */
rtcblas_status rtc_dispatcher_load(struct rtc_dispatcher *dispatcher,
                                   const struct rtc_variant *variant, rtcblas_kernel *kernel);
rtcblas_status rtc_dispatcher_unload_all(struct rtc_dispatcher *dispatcher);

/* The warm path: no lock, no allocation, no write to shared memory. Null if it is not loaded. */
static inline rtcblas_kernel rtc_dispatcher_find(struct rtc_dispatcher *dispatcher,
                                                 const struct rtc_variant *variant)
{
    rtcblas_kernel kernel = atomic_load_explicit(
        &dispatcher->modules->chains[variant->routine][variant->type], memory_order_acquire);
    while (kernel &&
           (kernel->variant.incx != variant->incx || kernel->variant.incy != variant->incy))
        kernel = kernel->next;
    if (!kernel || !atomic_load_explicit(&kernel->ready, memory_order_acquire))
        return NULL;
    dispatcher->counters.memory_hits++;
    return kernel;
}

#endif
