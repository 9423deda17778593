#include "preload/real.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>

static void *reopen(const char *path)
{
    return path && *path ? dlopen(path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
}

static void *owner_of(const void *address)
{
    Dl_info info;
    return address && dladdr(address, &info) ? reopen(info.dli_fname) : NULL;
}

/* Looks in an object and its dependencies, and closes the object. */
static void *search(void *object, const char *anchor)
{
    if (!object)
        return NULL;
    void *library = owner_of(dlsym(object, anchor));
    dlclose(object);
    return library;
}

struct nth {
    size_t to_skip;
    char *path;
};

/* Only copies the path: opening it while the loader's list is locked could deadlock. */
static int copy_path(struct dl_phdr_info *info, size_t size, void *data)
{
    struct nth *nth = data;
    (void)size;
    if (nth->to_skip-- > 0)
        return 0;
    nth->path = strdup(info->dlpi_name);
    return 1;
}

static void *search_everything(const char *anchor)
{
    void *library = NULL;
    for (size_t index = 0; !library; index++) {
        struct nth nth = {index, NULL};
        if (!dl_iterate_phdr(copy_path, &nth))
            break;
        library = search(reopen(nth.path), anchor);
        free(nth.path);
    }
    return library;
}

/* The caller's own dependencies come first: RTLD_NEXT misses a library loaded with RTLD_LOCAL, and
 * two plug-ins may each have their own version. A tail call hides the caller, hence the last
 * resort.
 */
void *rtc_real_open(const char *anchor, const void *caller)
{
    void *library = search(owner_of(caller), anchor);
    if (!library)
        library = owner_of(dlsym(RTLD_NEXT, anchor));
    return library ? library : search_everything(anchor);
}

rtc_function rtc_real_function(void *library, const char *name)
{
    void *address = library ? dlsym(library, name) : NULL;
    rtc_function function = NULL;
    memcpy(&function, &address, sizeof function);
    return function;
}
