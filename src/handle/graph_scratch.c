#include "handle/graph_scratch.h"

#define ARENA_BYTES ((size_t)256 << 10)

void rtc_graph_scratch_use(struct rtc_graph_scratch *scratch, void *workspace, size_t bytes)
{
    scratch->in_workspace = workspace != NULL;
    scratch->rest = workspace;
    scratch->rest_bytes = workspace ? bytes : 0;
}

static rtcblas_status add_arena(struct rtc_graph_scratch *scratch, const struct rtc_device *device,
                                size_t bytes)
{
    void *arena = NULL;
    RTC_TRY(device->ops->allocate_zeroed(device, bytes, &arena));
    rtc_buffer_append(&scratch->arenas, &arena, sizeof arena);
    if (scratch->arenas.failed) {
        (void)device->ops->release(device, arena);
        return rtc_out_of_memory();
    }
    scratch->rest = arena;
    scratch->rest_bytes = bytes;
    return rtcblas_status_success;
}

static size_t padding(const char *address)
{
    return (0 - (uintptr_t)address) % RTC_GRAPH_ALIGNMENT;
}

rtcblas_status rtc_graph_scratch_take(struct rtc_graph_scratch *scratch,
                                      const struct rtc_device *device, size_t bytes, char **memory)
{
    const size_t most = bytes + RTC_GRAPH_ALIGNMENT;
    if (padding(scratch->rest) + bytes > scratch->rest_bytes) {
        if (scratch->in_workspace)
            return rtc_fail(rtcblas_status_memory_error,
                            "the workspace has %zu bytes left, and this captured call needs %zu",
                            scratch->rest_bytes, most);
        RTC_TRY(add_arena(scratch, device, most > ARENA_BYTES ? most : ARENA_BYTES));
    }
    const size_t skipped = padding(scratch->rest);
    *memory = scratch->rest + skipped;
    scratch->rest += skipped + bytes;
    scratch->rest_bytes -= skipped + bytes;
    return rtcblas_status_success;
}

void rtc_graph_scratch_release(struct rtc_graph_scratch *scratch, const struct rtc_device *device)
{
    void *const *arenas = (void *const *)scratch->arenas.data;
    for (size_t i = 0; i < scratch->arenas.size / sizeof *arenas; i++)
        (void)device->ops->release(device, arenas[i]);
    rtc_buffer_free(&scratch->arenas);
}
