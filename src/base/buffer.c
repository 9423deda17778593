#include "base/buffer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

char *rtc_buffer_extend(struct rtc_buffer *buffer, size_t bytes)
{
    if (bytes > SIZE_MAX / 4 - buffer->size)
        buffer->failed = true;
    if (buffer->failed)
        return NULL;
    const size_t size = buffer->size + bytes;
    if (size >= buffer->capacity) {
        const size_t capacity = size + size / 2 + 64;
        char *data = realloc(buffer->data, capacity);
        if (!data) {
            buffer->failed = true;
            return NULL;
        }
        buffer->data = data;
        buffer->capacity = capacity;
    }
    buffer->size = size;
    buffer->data[size] = '\0';
    return buffer->data + size - bytes;
}

void rtc_buffer_append(struct rtc_buffer *buffer, const void *data, size_t bytes)
{
    char *room = rtc_buffer_extend(buffer, bytes);
    if (room && bytes)
        memcpy(room, data, bytes);
}

void rtc_buffer_printf(struct rtc_buffer *buffer, const char *format, ...)
{
    char *text = NULL;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) {
        buffer->failed = true;
        return;
    }
    rtc_buffer_append(buffer, text, (size_t)length);
    free(text);
}

void rtc_buffer_free(struct rtc_buffer *buffer)
{
    free(buffer->data);
    *buffer = (struct rtc_buffer){0};
}

int rtc_buffer_read(struct rtc_buffer *buffer, int fd, size_t limit)
{
    for (size_t total = 0; total <= limit;) {
        char chunk[4096]; /* the caller's stack may be small */
        const ssize_t got = read(fd, chunk, sizeof chunk);
        if (got < 0 && errno == EINTR)
            continue;
        if (got < 0)
            return errno;
        rtc_buffer_append(buffer, chunk, (size_t)got);
        if (got == 0 || buffer->failed)
            return buffer->failed ? ENOMEM : 0;
        total += (size_t)got;
    }
    return EFBIG;
}

int rtc_buffer_read_file(struct rtc_buffer *buffer, const char *path, size_t limit)
{
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return errno;
    const int error = rtc_buffer_read(buffer, fd, limit);
    close(fd);
    return error;
}

/* Writing past the limit raises SIGXFSZ, which would kill the caller's process. */
static bool exceeds_file_size_limit(int fd, size_t bytes)
{
    struct rlimit limit;
    struct stat file;
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY &&
           fstat(fd, &file) == 0 && (size_t)file.st_size + bytes > limit.rlim_cur;
}

int rtc_write_all(int fd, const void *data, size_t bytes)
{
    if (exceeds_file_size_limit(fd, bytes))
        return EFBIG;
    for (size_t done = 0; done < bytes;) {
        const ssize_t wrote = write(fd, (const char *)data + done, bytes - done);
        if (wrote < 0 && errno != EINTR)
            return errno;
        done += wrote > 0 ? (size_t)wrote : 0;
    }
    return 0;
}

int rtc_write_file(const char *path, const void *data, size_t bytes)
{
    const int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0644);
    if (fd < 0)
        return errno;
    const int error = rtc_write_all(fd, data, bytes);
    return close(fd) != 0 && !error ? errno : error;
}
