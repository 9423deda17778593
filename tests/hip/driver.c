/* Makes the client see the kernel drivers that DRIVER names, whatever this machine has: any of
 * "amd", "amd-forbidden" (there, but not for this user), "nvidia" and "wsl". */
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
__typeof__(access) __real_access, __wrap_access;

static bool driver_is(const char *name)
{
    const char *driver = getenv("DRIVER");
    return driver && strstr(driver, name);
}

int __wrap_access(const char *path, int mode)
{
    if (strcmp(path, "/dev/kfd") == 0)
        return driver_is("amd") && (mode == F_OK || !driver_is("amd-forbidden")) ? 0 : -1;
    if (strcmp(path, "/dev/nvidiactl") == 0)
        return driver_is("nvidia") ? 0 : -1;
    if (strcmp(path, "/dev/dxg") == 0)
        return driver_is("wsl") ? 0 : -1;
    return __real_access(path, mode);
}
/* NOLINTEND(bugprone-reserved-identifier) */
