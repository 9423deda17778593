/* Taking a vendor's calls over, and passing on those that rtcblas does not take. */
#ifndef RTC_PRELOAD_TAKEOVER_H
#define RTC_PRELOAD_TAKEOVER_H

#include "preload/real.h"
#include "preload/twins.h"

#include <rtcblas/rtcblas.h>

struct rtc_vendor {
    const char *name;
    rtcblas_backend backend;
    /* Its functions' names; the last two may be null. */
    const char *create, *destroy, *get_stream, *get_pointer_mode, *is_size_query,
        *get_scalar_stride;
    bool (*configure)(rtcblas_handle native); /* from the vendor's variables; may be null */
    int (*translate)(rtcblas_status status);
};

/* The vendor's own create and destroy, along with the twin's. */
int rtc_create(const struct rtc_vendor *vendor, void **handle, const void *caller);
int rtc_destroy(const struct rtc_vendor *vendor, void *handle, const void *caller);

/* The twin, locked and with the real handle's stream and pointer mode; null to pass the call on. */
struct rtc_twin *rtc_enter(void *handle);

/* Unlocks the twin. False if rtcblas refused the call before it changed anything. */
bool rtc_leave(struct rtc_twin *twin, rtcblas_status result, int *status);

rtc_function rtc_find(const struct rtc_vendor *vendor, void *handle, const char *name,
                      const void *caller);

/* The two halves of an entry point. Each returns the status if it deals with the call. */
#define RTC_RUN_ON_TWIN(routine, ...)                                             \
    do {                                                                          \
        struct rtc_twin *twin = rtc_enter(handle);                                \
        int status = 0;                                                           \
        if (twin && rtc_leave(twin, routine(twin->native, __VA_ARGS__), &status)) \
            return (unsigned)status;                                              \
    } while (0)

#define RTC_PASS_ON(vendor, name, ...)                                                       \
    __typeof__(name) *real =                                                                 \
        (__typeof__(name) *)rtc_find(&(vendor), handle, #name, __builtin_return_address(0)); \
    return real ? real(__VA_ARGS__) : (unsigned)(vendor).translate(rtcblas_status_not_implemented)

#endif
