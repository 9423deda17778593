#include "backend/library.h"

#include "base/hash.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SAMPLE_BYTES 65536

struct rtc_name rtc_library_suffix(const char *path)
{
    struct rtc_name suffix = {""};
    char *real_path = realpath(path, NULL);
    const char *at = strstr(basename(real_path ? real_path : path), ".so.");
    if (at)
        (void)snprintf(suffix.text, sizeof suffix.text, "%s", at + strlen(".so"));
    free(real_path);
    return suffix;
}

int rtc_library_version(const char *path, int which)
{
    const struct rtc_name suffix = rtc_library_suffix(path);
    const char *dot = strchr(suffix.text, '.');
    if (dot && which > 0)
        dot = strchr(dot + 1, '.');
    return dot ? (int)strtol(dot + 1, NULL, 10) : 0;
}

bool rtc_library_chosen(const char *variable, char **path)
{
    *path = rtc_setting_text(variable);
    if (!*path)
        return false;
    if (strcmp(*path, "none") == 0) {
        free(*path);
        *path = NULL;
    }
    return true;
}

bool rtc_library_is_named(const char *variable)
{
    char *path = NULL;
    const bool named = rtc_library_chosen(variable, &path) && path;
    free(path);
    return named;
}

bool rtc_library_is_loaded(const char *variable, const char *stem)
{
    char *path = NULL;
    bool loaded = false;
    if (!rtc_library_chosen(variable, &path)) {
        loaded = (path = rtc_library_loaded(stem)) != NULL;
    } else if (path) {
        rtc_defer_forks();
        void *library = dlopen(path, RTLD_LAZY | RTLD_NOLOAD);
        loaded = library != NULL;
        rtc_library_close(library);
        rtc_allow_forks();
    }
    free(path);
    return loaded;
}

rtcblas_status rtc_library_blame(const char *variable, rtcblas_status status)
{
    char *value = status ? rtc_setting_text(variable) : NULL;
    if (value)
        rtc_set_error("%s (%s is \"%s\")", rtcblas_last_error(), variable, value);
    free(value);
    return status;
}

/* The two ends of a binary hold its build id, if it has one, and its symbol and section tables. */
static int sample_file(const char *path, struct rtc_buffer *samples)
{
    struct stat file;
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return errno;
    int error = fstat(fd, &file) == 0 ? 0 : errno;
    if (!error) {
        const off_t length = file.st_size < SAMPLE_BYTES ? file.st_size : SAMPLE_BYTES;
        rtc_buffer_append(samples, &file.st_size, sizeof file.st_size);
        char *room = rtc_buffer_extend(samples, 2 * (size_t)length);
        if (!room || pread(fd, room, (size_t)length, 0) != length ||
            pread(fd, room + length, (size_t)length, file.st_size - length) != length)
            error = room ? EIO : ENOMEM;
    }
    close(fd);
    return error;
}

rtcblas_status rtc_identify_files(const char *const *paths, size_t count,
                                  char identity[RTC_IDENTITY_BYTES])
{
    struct rtc_buffer samples = {0};
    for (size_t i = 0; i < count; i++) {
        const int error = sample_file(paths[i], &samples);
        if (error) {
            rtc_buffer_free(&samples);
            return rtc_fail(rtcblas_status_no_compiler, "cannot read the compiler %s: %s", paths[i],
                            strerror(error));
        }
    }
    char *real_path = realpath(paths[0], NULL);
    (void)snprintf(identity, RTC_IDENTITY_BYTES, "%.100s/%.16s",
                   basename(real_path ? real_path : paths[0]),
                   rtc_hash_text(rtc_hash(samples.data, samples.size)).digits);
    for (char *c = identity; *c; c++) /* it is stored as one word of text */
        if (*c <= ' ' || *c > '~' || *c == '"' || *c == '\\')
            *c = '_';
    free(real_path);
    rtc_buffer_free(&samples);
    return rtcblas_status_success;
}

void *rtc_library_open(const char *path, const struct rtc_symbol *symbols, size_t count,
                       void *table)
{
    rtc_defer_forks();
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        rtc_set_error("%s", dlerror());
    rtc_allow_forks();
    return rtc_library_bind(library, symbols, count, table);
}

void *rtc_library_bind(void *library, const struct rtc_symbol *symbols, size_t count, void *table)
{
    rtc_defer_forks();
    for (size_t i = 0; library && i < count; i++) {
        void *function = dlsym(library, symbols[i].name);
        memcpy((char *)table + symbols[i].offset, &function, sizeof function);
        if (function)
            continue;
        struct link_map *file = NULL;
        rtc_set_error("%s has no %s: it is too old, or not the library expected",
                      dlinfo(library, RTLD_DI_LINKMAP, &file) == 0 ? file->l_name : "the library",
                      symbols[i].name);
        dlclose(library);
        library = NULL;
    }
    rtc_allow_forks();
    return library;
}

void rtc_library_close(void *library)
{
    rtc_defer_forks();
    if (library)
        dlclose(library);
    rtc_allow_forks();
}
