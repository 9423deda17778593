/* Loading the cpu back end's kernels. The verified bytes are what runs, not a file that could
 * change.
 */
#include "backend/cpu/cpu.h"

#include "backend/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

/* The loader keeps a library's path as its name after the descriptor is closed, and answers any
 * later request for that path with it. So each module's path is spelt in a way of its own: the bits
 * of two numbers, as "./" and "/". The inode tells it from those of any other copy of this library,
 * and the count covers inode numbers that wrap. /proc/self would be empty once the main thread has
 * exited. */
static void spell_path(int fd, uint32_t inode, struct rtc_buffer *path)
{
    static _Atomic uint32_t loads;
    rtc_buffer_printf(path, "/proc/thread-self/fd/");
    for (uint64_t bits = (uint64_t)++loads << 32 | inode; bits; bits >>= 1)
        rtc_buffer_printf(path, "%s", bits & 1 ? "./" : "/");
    rtc_buffer_printf(path, "%d", fd);
}

rtcblas_status rtc_cpu_load(const struct rtc_device *device, const void *code, size_t bytes,
                            void **module)
{
    (void)device;
    struct rtc_buffer path = {0};
    struct stat file = {0};
    const int fd = memfd_create("rtcblas-kernel", MFD_CLOEXEC);
    int error = fd < 0 || fstat(fd, &file) != 0 ? errno : rtc_write_all(fd, code, bytes);
    spell_path(fd, (uint32_t)file.st_ino, &path);
    if (path.failed)
        error = ENOMEM;

    rtc_defer_forks();
    *module = error ? NULL : dlopen(path.data, RTLD_NOW | RTLD_LOCAL);
    if (!*module)
        rtc_set_error("cpu: cannot load a module%s: %s",
                      access("/proc/thread-self", F_OK) == 0 ? "" : " without /proc",
                      error ? strerror(error) : dlerror());
    rtc_allow_forks();
    if (fd >= 0)
        close(fd);
    rtc_buffer_free(&path);
    return *module ? rtcblas_status_success : rtcblas_status_device_error;
}

rtcblas_status rtc_cpu_find(const struct rtc_device *device, void *module, const char *name,
                            void **function)
{
    (void)device;
    rtc_defer_forks();
    *function = dlsym(module, name);
    rtc_allow_forks();
    return *function ? rtcblas_status_success
                     : rtc_fail(rtcblas_status_device_error, "cpu: the module has no %s", name);
}

rtcblas_status rtc_cpu_unload(const struct rtc_device *device, void *module)
{
    (void)device;
    rtc_library_close(module);
    return rtcblas_status_success;
}
