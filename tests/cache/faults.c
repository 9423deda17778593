/* Trouble at one step of the cache's file handling, put in by the linker's --wrap.
 *
 * FAULT_AT names the step. FAULT is "kill", "stop" (until SIGCONT) or an errno value. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
__typeof__(mkdir) __real_mkdir, __wrap_mkdir;
__typeof__(openat64) __real_openat64, __wrap_openat64;
__typeof__(read) __real_read, __wrap_read;
__typeof__(write) __real_write, __wrap_write;
__typeof__(close) __real_close, __wrap_close;
__typeof__(renameat) __real_renameat, __wrap_renameat;
__typeof__(unlinkat) __real_unlinkat, __wrap_unlinkat;

static int reading = -1, writing = -1; /* an entry's descriptors */

static bool fails(const char *step)
{
    const char *at = getenv("FAULT_AT"), *fault = getenv("FAULT");
    if (!at || !fault || strcmp(at, step) != 0)
        return false;
    if (strcmp(fault, "kill") == 0 || strcmp(fault, "stop") == 0) {
        unsetenv("FAULT_AT");
        (void)raise(fault[0] == 'k' ? SIGKILL : SIGSTOP);
        return false;
    }
    errno = (int)strtol(fault, NULL, 10);
    return true;
}

int __wrap_mkdir(const char *path, mode_t mode)
{
    return fails("mkdir") ? -1 : __real_mkdir(path, mode);
}

int __wrap_openat64(int folder, const char *name, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    if (fails(flags & O_CREAT ? "create" : flags & O_DIRECTORY ? "list" : "open"))
        return -1;
    const int fd = __real_openat64(folder, name, flags, mode);
    if (!(flags & O_DIRECTORY))
        *(flags & O_CREAT ? &writing : &reading) = fd;
    return fd;
}

ssize_t __wrap_read(int fd, void *data, size_t bytes)
{
    return fd == reading && fails("read") ? -1 : __real_read(fd, data, bytes);
}

/* An entry's first write is always a short one. */
ssize_t __wrap_write(int fd, const void *data, size_t bytes)
{
    if (fd != writing)
        return __real_write(fd, data, bytes);
    const bool first = lseek(fd, 0, SEEK_CUR) == 0;
    return fails(first ? "write" : "write-rest")
               ? -1
               : __real_write(fd, data, first ? bytes / 2 : bytes);
}

int __wrap_close(int fd)
{
    const bool was_writing = fd == writing;
    reading = fd == reading ? -1 : reading;
    writing = was_writing ? -1 : writing;
    const int result = __real_close(fd);
    return was_writing && fails("close") ? -1 : result;
}

int __wrap_renameat(int from_folder, const char *from, int to_folder, const char *to)
{
    return fails("rename") ? -1 : __real_renameat(from_folder, from, to_folder, to);
}

int __wrap_unlinkat(int folder, const char *name, int flags)
{
    return fails("remove") ? -1 : __real_unlinkat(folder, name, flags);
}
/* NOLINTEND(bugprone-reserved-identifier) */
