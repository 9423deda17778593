#include "backend/library.h"

#include "base/hash.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SAMPLE_BYTES 65536

struct loaded_search {
    const char *stem;
    char *path;
};

static int match_loaded(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    struct loaded_search *search = data;
    const char *name = basename(info->dlpi_name);
    const size_t length = strlen(search->stem);
    if (strncmp(name, search->stem, length) != 0 || strncmp(name + length, ".so", 3) != 0)
        return 0;
    search->path = strdup(info->dlpi_name);
    return 1;
}

char *rtc_library_loaded(const struct rtc_library *library)
{
    struct loaded_search search = {library->stem, NULL};
    dl_iterate_phdr(match_loaded, &search);
    return search.path;
}

static bool is_64_bit_elf(const char *path)
{
    unsigned char start[EI_CLASS + 1];
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    const bool whole = read(fd, start, sizeof start) == (ssize_t)sizeof start;
    close(fd);
    return whole && memcmp(start, ELFMAG, SELFMAG) == 0 && start[EI_CLASS] == ELFCLASS64;
}

static char *in_folder(const struct rtc_library *library, const char *folder, size_t length,
                       const char *subfolder)
{
    for (const char *const *suffix = library->suffixes; length > 0 && *suffix; suffix++) {
        struct rtc_buffer path = {0};
        rtc_buffer_printf(&path, "%.*s%s/%s.so%s", (int)length, folder, subfolder, library->stem,
                          *suffix);
        if (is_64_bit_elf(rtc_buffer_text(&path)))
            return path.data;
        rtc_buffer_free(&path);
    }
    return NULL;
}

static char *in_folders(const struct rtc_library *library, const char *list, const char *separators,
                        const char *subfolder)
{
    char *path = NULL;
    while (!path && list && *list) {
        const size_t length = strcspn(list, separators);
        path = in_folder(library, list, length, subfolder);
        list += length + (list[length] != '\0');
    }
    return path;
}

char *rtc_library_beside(const struct rtc_library *library, const char *file)
{
    const char *slash = file ? strrchr(file, '/') : NULL;
    return slash ? in_folder(library, file, (size_t)(slash - file), "") : NULL;
}

static char *under_root(const struct rtc_library *library, const char *root)
{
    char *path = in_folders(library, root, "", "/lib");
    return path ? path : in_folders(library, root, "", "/lib64");
}

/* The program's run path and the loader's built-in folders. */
static char *in_loader_folders(const struct rtc_library *library)
{
    void *program = dlopen(NULL, RTLD_LAZY);
    Dl_serinfo size;
    Dl_serinfo *folders = NULL;
    char *path = NULL;
    if (program && dlinfo(program, RTLD_DI_SERINFOSIZE, &size) == 0)
        folders = malloc(size.dls_size);
    if (folders && dlinfo(program, RTLD_DI_SERINFOSIZE, folders) == 0 &&
        dlinfo(program, RTLD_DI_SERINFO, folders) == 0)
        for (unsigned i = 0; !path && i < folders->dls_cnt; i++)
            path = in_folders(library, folders->dls_serpath[i].dls_name, "", "");
    free(folders);
    if (program)
        dlclose(program);
    return path;
}

static char *in_ldconfig_folders(const struct rtc_library *library)
{
    glob_t files = {0};
    char *path = NULL;
    (void)glob("/etc/ld.so.conf.d/*.conf", 0, NULL, &files);
    (void)glob("/etc/ld.so.conf", GLOB_APPEND, NULL, &files);
    for (size_t i = 0; !path && i < files.gl_pathc; i++) {
        struct rtc_buffer text = {0};
        char *next = NULL;
        if (rtc_buffer_read_file(&text, files.gl_pathv[i], SAMPLE_BYTES) == 0)
            for (char *line = strtok_r(text.data, "\n", &next); line && !path;
                 line = strtok_r(NULL, "\n", &next))
                path = line[0] == '/' ? in_folder(library, line, strcspn(line, " \t#"), "") : NULL;
        rtc_buffer_free(&text);
    }
    globfree(&files);
    return path;
}

char *rtc_library_search(const struct rtc_library *library)
{
    char *path = rtc_library_loaded(library);
    if (!path)
        path = in_folders(library, secure_getenv("LD_LIBRARY_PATH"), ":;", "");
    if (!path)
        path = under_root(library, secure_getenv(library->root_variable));
    if (!path)
        path = under_root(library, library->default_root);
    if (!path)
        path = in_ldconfig_folders(library);
    return path ? path : in_loader_folders(library);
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

rtcblas_status rtc_library_bind(const char *path, const struct rtc_symbol *symbols, size_t count,
                                void *table, rtcblas_status failure)
{
    void *library = dlopen(path, RTLD_LAZY | RTLD_LOCAL | RTLD_NODELETE);
    if (!library)
        return rtc_fail(failure, "%s", dlerror());
    for (size_t i = 0; i < count; i++) {
        void *function = dlsym(library, symbols[i].name);
        if (!function)
            return rtc_fail(failure, "%s has no %s: it is too old, or not the library expected",
                            path, symbols[i].name);
        memcpy((char *)table + symbols[i].offset, &function, sizeof function);
    }
    return rtcblas_status_success;
}
