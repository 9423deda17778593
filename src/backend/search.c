/* Where the system's loader would find a library, and where the vendors put theirs. */
#include "backend/library.h"

#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LOADER_CACHE "/etc/ld.so.cache"
#define LOADER_CACHE_MAGIC "glibc-ld.so.cache1.1"
#define MOST_LOADER_CACHE_BYTES (16U << 20)
#define SYSTEM_FOLDER "?(/usr)/lib?(64)?(/*-linux-*)"

extern const ElfW(Ehdr) __ehdr_start; /* NOLINT(bugprone-reserved-identifier): the linker's name */

/* Steps do nothing once `found` is set. */
struct search {
    struct rtc_library library;
    rtc_library_test *test;
    char *found;
};

static int match_loaded(struct dl_phdr_info *info, size_t size, void *data)
{
    (void)size;
    struct search *search = data;
    const char *name = basename(info->dlpi_name);
    const size_t length = strlen(search->library.stem);
    if (strncmp(name, search->library.stem, length) != 0 || strncmp(name + length, ".so", 3) != 0)
        return 0;
    search->found = strdup(info->dlpi_name);
    return 1;
}

char *rtc_library_loaded(const char *stem)
{
    struct search search = {.library.stem = stem};
    rtc_defer_forks();
    dl_iterate_phdr(match_loaded, &search);
    rtc_allow_forks();
    return search.found;
}

/* The loader passes over a file for another processor. */
static bool suits_this_process(const char *path)
{
    ElfW(Ehdr) header;
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    const bool whole = read(fd, &header, sizeof header) == (ssize_t)sizeof header;
    close(fd);
    return whole && memcmp(header.e_ident, __ehdr_start.e_ident, EI_DATA + 1) == 0 &&
           header.e_machine == __ehdr_start.e_machine;
}

static void try_file(struct search *search, const char *path)
{
    if (!search->found && path && suits_this_process(path) && (!search->test || search->test(path)))
        search->found = strdup(path);
}

static void try_folder(struct search *search, const char *folder, size_t length,
                       const char *subfolder)
{
    for (const char *const *suffix = search->library.suffixes; length && *suffix && !search->found;
         suffix++) {
        struct rtc_buffer path = {0};
        rtc_buffer_printf(&path, "%.*s%s/%s.so%s", (int)length, folder, subfolder,
                          search->library.stem, *suffix);
        try_file(search, path.data);
        rtc_buffer_free(&path);
    }
}

char *rtc_library_beside(const struct rtc_library *library, const char *file,
                         rtc_library_test *test)
{
    struct search search = {*library, test, NULL};
    const char *slash = file ? strrchr(file, '/') : NULL;
    if (slash)
        try_folder(&search, file, (size_t)(slash - file), "");
    return search.found;
}

static int is_core(const struct dirent *item)
{
    return fnmatch("core?(-*)", item->d_name, FNM_EXTMATCH) == 0;
}

/* Newer ROCm keeps each release in core-X.Y, and may link `core` to the one in use. */
static void try_root(struct search *search, const char *root)
{
    if (!root || search->found)
        return;
    try_folder(search, root, strlen(root), "/lib");
    try_folder(search, root, strlen(root), "/lib64");
    try_folder(search, root, strlen(root), "/core/lib");
    struct dirent **cores = NULL;
    for (int i = scandir(root, &cores, is_core, versionsort); i-- > 0; free(cores[i])) {
        struct rtc_buffer folder = {0};
        rtc_buffer_printf(&folder, "%s/%s", root, cores[i]->d_name);
        try_folder(search, folder.data, folder.size, "/lib");
        rtc_buffer_free(&folder);
    }
    free(cores);
}

/* The layout that ldconfig writes. Strings are given by their offset from the header. */
static void try_loader_cache(struct search *search, const struct rtc_buffer *cache)
{
    struct {
        char magic[sizeof LOADER_CACHE_MAGIC - 1];
        uint32_t count, unused[6];
    } header;
    struct {
        uint32_t flags, name, path, unused[3];
    } entry;
    const char *start =
        memmem(rtc_buffer_text(cache), cache->size, LOADER_CACHE_MAGIC, sizeof header.magic);
    const size_t size = start ? cache->size - (size_t)(start - cache->data) : 0;
    if (size < sizeof header)
        return;
    memcpy(&header, start, sizeof header);
    struct rtc_buffer name = {0};
    rtc_buffer_printf(&name, "%s.so%s", search->library.stem, search->library.suffixes[0]);
    for (size_t i = 0; i < header.count && i < (size - sizeof header) / sizeof entry; i++) {
        memcpy(&entry, start + sizeof header + i * sizeof entry, sizeof entry);
        if (entry.name < size && entry.path < size &&
            strcmp(start + entry.name, rtc_buffer_text(&name)) == 0)
            try_file(search, start + entry.path);
    }
    rtc_buffer_free(&name);
}

/* The folders in which the loader looks on behalf of `object`, to free; null if it will not say. */
static Dl_serinfo *list_loader_folders(void *object)
{
    Dl_serinfo size, *folders = NULL;
    if (object && dlinfo(object, RTLD_DI_SERINFOSIZE, &size) == 0)
        folders = malloc(size.dls_size);
    if (folders && dlinfo(object, RTLD_DI_SERINFOSIZE, folders) == 0 &&
        dlinfo(object, RTLD_DI_SERINFO, folders) == 0)
        return folders;
    free(folders);
    return NULL;
}

/* The list ends with the loader's own folders, which come after its cache. Nothing marks them. */
static unsigned count_given(const Dl_serinfo *folders)
{
    const Dl_serpath *list = folders ? folders->dls_serpath : NULL;
    unsigned given = folders ? folders->dls_cnt : 0;
    for (; given > 0; given--) {
        if (fnmatch(SYSTEM_FOLDER, list[given - 1].dls_name, FNM_EXTMATCH | FNM_PATHNAME) != 0)
            break;
        for (unsigned later = given; later < folders->dls_cnt; later++)
            if (strcmp(list[later].dls_name, list[given - 1].dls_name) == 0)
                return given;
    }
    return given;
}

static void try_loader_folders(struct search *search, const Dl_serinfo *folders, bool given)
{
    const Dl_serpath *list = folders ? folders->dls_serpath : NULL;
    const unsigned split = count_given(folders);
    for (unsigned i = given ? 0 : split; list && i < (given ? split : folders->dls_cnt); i++)
        try_folder(search, list[i].dls_name, strlen(list[i].dls_name), "");
}

static void try_installed(struct search *search, const Dl_serinfo *folders)
{
    struct rtc_buffer cache = {0};
    (void)rtc_buffer_read_file(&cache, LOADER_CACHE, MOST_LOADER_CACHE_BYTES);
    for (const char *const *suffix = search->library.suffixes; *suffix && !search->found;
         suffix++) {
        struct search one = {
            {.stem = search->library.stem, .suffixes = {*suffix}}, search->test, NULL};
        try_loader_cache(&one, &cache);
        try_loader_folders(&one, folders, false);
        try_root(&one, search->library.default_root);
        search->found = one.found;
    }
    rtc_buffer_free(&cache);
}

char *rtc_library_pick(const struct rtc_library *library, rtc_library_test *test)
{
    char *loaded = rtc_library_loaded(library->stem);
    if (loaded && (!test || test(loaded)))
        return loaded;
    free(loaded);

    Dl_info unused;
    void *self = NULL;
    rtc_defer_forks();
    void *program = dlopen(NULL, RTLD_LAZY);
    (void)dladdr1(&__ehdr_start, &unused, &self, RTLD_DL_LINKMAP);
    Dl_serinfo *programs = list_loader_folders(program), *ours = list_loader_folders(self);
    if (program)
        dlclose(program);
    rtc_allow_forks();

    struct search search = {*library, test, NULL};
    try_loader_folders(&search, programs, true);
    try_loader_folders(&search, ours, true);
    /* The loader read this at the start, and the program may have set it since. */
    for (const char *list = secure_getenv("LD_LIBRARY_PATH"); list && *list;) {
        const size_t length = strcspn(list, ":;");
        try_folder(&search, list, length, "");
        list += length + (list[length] != '\0');
    }
    if (library->root_variable)
        try_root(&search, secure_getenv(library->root_variable));
    if (!search.found)
        try_installed(&search, programs);
    free(programs);
    free(ours);
    return search.found;
}
