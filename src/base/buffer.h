/* A growing run of bytes, and whole-file reads and writes. */
#ifndef RTC_BASE_BUFFER_H
#define RTC_BASE_BUFFER_H

#include "base/error.h"

#include <stdbool.h>

/* Starts zeroed. A NUL follows the bytes, so text is a C string. Once an allocation has failed,
 * `failed` is set and appends do nothing: check it once, at the end. */
struct rtc_buffer {
    char *data;
    size_t size, capacity;
    bool failed;
};

/* Adds `bytes` unset bytes and returns their address, or null. */
char *rtc_buffer_extend(struct rtc_buffer *buffer, size_t bytes);
void rtc_buffer_append(struct rtc_buffer *buffer, const void *data, size_t bytes);
RTC_PRINTF(2) void rtc_buffer_printf(struct rtc_buffer *buffer, const char *format, ...);
void rtc_buffer_free(struct rtc_buffer *buffer);

static inline const char *rtc_buffer_text(const struct rtc_buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

/* These return 0 or an errno value. A read gives EFBIG once it is past `limit` bytes. */
int rtc_buffer_read(struct rtc_buffer *buffer, int fd, size_t limit);
int rtc_buffer_read_file(struct rtc_buffer *buffer, const char *path, size_t limit);
int rtc_write_all(int fd, const void *data, size_t bytes);
int rtc_write_file(const char *path, const void *data, size_t bytes);

#endif
