/* Whether a compiler's temporary files can be written. */
#ifndef RTC_BACKEND_ROOM_H
#define RTC_BACKEND_ROOM_H

#include "backend/backend.h"

struct rtc_room {
    uint32_t bytes, largest_file, files;
};

/* Fails with RTC_COMPILE_HINDERED, and says what stands in the way of compiling `name`. */
rtcblas_status rtc_check_room(const char *name, const char *folder, struct rtc_room needed);

#endif
