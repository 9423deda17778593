/* Usage: reload LIBRARY. A plug-in host opens, uses and closes the library without growing. */
#include <rtcblas/rtcblas.h>

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>

#define CYCLES 1100
#define BIND(name)                                  \
    __typeof__(rtcblas_##name) *name##_call = NULL; \
    *(void **)&name##_call = dlsym(library, "rtcblas_" #name)

static int cycle(const char *path)
{
    void *library = dlopen(path, RTLD_NOW);
    if (!library)
        return 1;
    BIND(create);
    BIND(snrm2);
    BIND(destroy);
    rtcblas_handle handle = NULL;
    float norm = 0;
    return create_call(&handle) || snrm2_call(handle, 2, (const float[]){3, 4}, 1, &norm) ||
           norm != 5 || destroy_call(handle) || dlclose(library);
}

static int count_object(struct dl_phdr_info *object, size_t size, void *count)
{
    (void)object, (void)size;
    ++*(int *)count;
    return 0;
}

/* The leak checker sees to the heap. */
int main(int argc, char **argv)
{
    int first = 0;
    if (argc != 2 || cycle(argv[1]))
        return 2;
    dl_iterate_phdr(count_object, &first);
    for (int i = 1; i < CYCLES; i++) {
        int now = 0;
        if (cycle(argv[1]) || dl_iterate_phdr(count_object, &now) || now != first) {
            (void)fprintf(stderr, "cycle %d failed, with %d objects loaded after %d\n", i, now,
                          first);
            return 1;
        }
    }
    return 0;
}
