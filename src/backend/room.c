#include "backend/room.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

/* Returns 0 or an errno value. A quota shows only when a file is given its blocks. */
static int probe(const char *folder, struct rtc_room needed)
{
    struct statvfs space;
    struct rtc_buffer path = {0};
    rtc_buffer_printf(&path, "%s/rtcblas-XXXXXX", folder);
    const int fd = path.failed ? -1 : mkostemp(path.data, O_CLOEXEC);
    int error = fd < 0 ? errno : 0;
    if (fd >= 0) {
        (void)unlink(path.data);
        /* Some file systems keep no count of blocks or of files, and give a total of 0. */
        if (fstatvfs(fd, &space) == 0 &&
            ((space.f_blocks && space.f_bavail * space.f_frsize < needed.bytes) ||
             (space.f_files && space.f_favail < needed.files)))
            error = ENOSPC;
        else if (fallocate(fd, 0, 0, needed.largest_file) != 0 &&
                 (errno == ENOSPC || errno == EDQUOT))
            error = errno;
        close(fd);
    }
    rtc_buffer_free(&path);
    return error;
}

rtcblas_status rtc_check_room(const char *name, const char *folder, struct rtc_room needed)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur < needed.largest_file)
        return rtc_fail(RTC_COMPILE_HINDERED,
                        "compiling %s needs files of up to %u KiB, which ulimit -f forbids", name,
                        needed.largest_file >> 10);
    const int error = probe(folder, needed);
    if (error)
        return rtc_fail(RTC_COMPILE_HINDERED, "compiling %s needs %u KiB in %s (check TMPDIR): %s",
                        name, needed.bytes >> 10, folder, strerror(error));
    return rtcblas_status_success;
}
