#include "jit/record.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEADING "# rtcblas manifest; build these kernels with rtc-warm --manifest FILE\nformat 1\n"

static bool has_line(const struct rtc_buffer *text, const struct rtc_buffer *line)
{
    const char *start = rtc_buffer_text(text);
    for (const char *at = start; (at = strstr(at, rtc_buffer_text(line))) != NULL; at++)
        if (at == start || at[-1] == '\n')
            return true;
    return false;
}

/* A single appending write: racing processes may repeat a line, but never interleave. */
rtcblas_status rtc_record(const char *path, const char *label, const struct rtc_target *target)
{
    struct rtc_buffer text = {0}, line = {0}, addition = {0};
    struct stat file;
    rtc_buffer_printf(&line, "%s arch=%s\n", label, rtc_target_name(target).text);

    const int fd = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC | O_NONBLOCK, 0644);
    int error = fd < 0 || fstat(fd, &file) != 0 ? errno : 0;
    if (fd >= 0 && !error && S_ISREG(file.st_mode))
        error = rtc_buffer_read(&text, fd, RTC_MANIFEST_MOST_BYTES);
    if (!error && !has_line(&text, &line)) {
        rtc_buffer_printf(&addition, "%s%s",
                          !text.size                         ? HEADING
                          : text.data[text.size - 1] != '\n' ? "\n"
                                                             : "",
                          rtc_buffer_text(&line));
        error = rtc_write_all(fd, addition.data, addition.size);
    }
    if (fd >= 0)
        close(fd);
    rtc_buffer_free(&text);
    rtc_buffer_free(&line);
    rtc_buffer_free(&addition);
    return error ? rtc_fail(rtcblas_status_invalid_value, "cannot record to %s: %s", path,
                            strerror(error))
                 : rtcblas_status_success;
}
