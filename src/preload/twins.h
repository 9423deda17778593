/* Each handle of the vendor's has a twin: an rtcblas handle on the same device, with a lock. */
#ifndef RTC_PRELOAD_TWINS_H
#define RTC_PRELOAD_TWINS_H

#include <rtcblas/types.h>

#include <stdbool.h>

struct rtc_twin {
    const struct rtc_vendor *vendor;
    void *library;         /* the one that made the real handle */
    rtcblas_handle native; /* null if rtcblas cannot serve the device */
    int (*get_stream)(void *handle, void **stream);
    int (*get_pointer_mode)(void *handle, int *mode);
    /* Only rocBLAS has these, and the second only from 5.5. */
    bool (*is_size_query)(void *handle);
    int (*get_scalar_stride)(void *handle, int64_t *stride);
};

/* Copies the twin into the table; false if there is no memory for it. */
bool rtc_twin_add(void *handle, const struct rtc_twin *twin);

/* Moves the twin out of the table; false if the handle has none. */
bool rtc_twin_remove(void *handle, struct rtc_twin *twin);

/* Null if the handle has no twin. Calls on different handles share no lock. */
struct rtc_twin *rtc_twin_lock(void *handle);
void rtc_twin_unlock(struct rtc_twin *twin);

#endif
