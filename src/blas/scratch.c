#include "blas/scratch.h"

#include "blas/handle.h"
#include "kernels_src/abi.h"

#include <string.h>

#define ALIGNMENT ((size_t)256)
#define TICKET_BYTES (RTC_MOST_PARTS / 2 * sizeof(rtc_u32))
#define SLOT_BYTES (TICKET_BYTES + (size_t)RTC_MOST_PARTS * RTC_NRM2_PARTIAL)
#define ARENA_BYTES ((size_t)256 << 10)
#define STAGING_BYTES ((size_t)256 << 10)

/* A wait longer than this gains little from spinning, and the runtime knows whether the application
 * would rather sleep, and whether the kernel has faulted. */
#define SPIN_SECONDS 100e-6
#define SPINS_PER_CLOCK_READ 256

_Static_assert(SLOT_BYTES + 2 * ALIGNMENT <= RTCBLAS_WORKSPACE_PER_CALL, "a public promise");

static size_t padding(uintptr_t address)
{
    return (ALIGNMENT - address % ALIGNMENT) % ALIGNMENT;
}

static rtcblas_status add_arena(rtcblas_handle handle)
{
    struct rtc_scratch *scratch = &handle->scratch;
    void *arena = NULL;
    RTC_TRY(RTC_DEVICE(handle, allocate, ARENA_BYTES, &arena));
    rtc_buffer_append(&scratch->arenas, &arena, sizeof arena);
    if (scratch->arenas.failed) {
        (void)RTC_DEVICE(handle, release, arena);
        return rtc_out_of_memory();
    }
    scratch->for_graphs = arena;
    scratch->for_graphs_bytes = ARENA_BYTES;
    return rtcblas_status_success;
}

/* A graph may be replayed at any time and on any stream, so it shares its scratch with nothing. */
static rtcblas_status begin_in_graph(rtcblas_handle handle, size_t items, size_t parts,
                                     struct rtc_reduction *reduction)
{
    struct rtc_scratch *scratch = &handle->scratch;
    const size_t tickets = items * sizeof(rtc_u32) + padding(items * sizeof(rtc_u32));
    const size_t bytes = tickets + items * parts * RTC_NRM2_PARTIAL;
    if (padding((uintptr_t)scratch->for_graphs) + bytes > scratch->for_graphs_bytes) {
        if (scratch->has_workspace)
            return rtc_fail(rtcblas_status_memory_error,
                            "the workspace has %zu bytes left, and this captured call needs %zu",
                            scratch->for_graphs_bytes, bytes + ALIGNMENT);
        RTC_TRY(add_arena(handle));
    }
    const size_t skipped = padding((uintptr_t)scratch->for_graphs);
    char *memory = scratch->for_graphs + skipped;
    scratch->for_graphs = memory + bytes;
    scratch->for_graphs_bytes -= skipped + bytes;
    *reduction = (struct rtc_reduction){memory, memory + tickets, false};
    return RTC_DEVICE(handle, fill, memory, 0, tickets, handle->stream);
}

static rtcblas_status claim_slot(rtcblas_handle handle)
{
    struct rtc_scratch *scratch = &handle->scratch;
    struct rtc_slot *slot = scratch->slots, *shared = &scratch->slots[RTC_SCRATCH_SLOTS - 1];
    uint64_t id = 0;
    RTC_TRY(RTC_DEVICE(handle, stream_id, handle->stream, &id));
    if (!scratch->slot_memory) {
        void *memory = NULL;
        RTC_TRY(RTC_DEVICE(handle, allocate, RTC_SCRATCH_SLOTS * SLOT_BYTES, &memory));
        scratch->slot_memory = memory;
    }
    while (slot < shared && (id == RTC_STREAM_UNKNOWN || (slot->claimed && slot->stream_id != id)))
        slot++;
    slot->claimed = true;
    slot->stream_id = id;
    scratch->current = slot;
    return rtcblas_status_success;
}

rtcblas_status rtc_reduction_begin(rtcblas_handle handle, size_t items, size_t parts,
                                   struct rtc_reduction *reduction)
{
    struct rtc_scratch *scratch = &handle->scratch;
    bool capturing = false;
    RTC_TRY(RTC_DEVICE(handle, is_capturing, handle->stream, &capturing));
    if (capturing)
        return begin_in_graph(handle, items, parts, reduction);
    if (!scratch->current)
        RTC_TRY(claim_slot(handle));

    const size_t index = (size_t)(scratch->current - scratch->slots);
    char *memory = scratch->slot_memory + index * SLOT_BYTES;
    *reduction =
        (struct rtc_reduction){memory, memory + TICKET_BYTES, index == RTC_SCRATCH_SLOTS - 1};
    if (reduction->shared && scratch->shared_slot_event)
        RTC_TRY(RTC_DEVICE(handle, await, scratch->shared_slot_event, handle->stream));
    if (!scratch->current->zeroed)
        RTC_TRY(RTC_DEVICE(handle, fill, memory, 0, TICKET_BYTES, handle->stream));
    scratch->current->zeroed = true;
    return rtcblas_status_success;
}

rtcblas_status rtc_reduction_end(rtcblas_handle handle, const struct rtc_reduction *reduction)
{
    if (!reduction->shared)
        return rtcblas_status_success;
    return RTC_DEVICE(handle, record, &handle->scratch.shared_slot_event, handle->stream);
}

rtcblas_status rtcblas_set_workspace(rtcblas_handle handle, void *device, size_t bytes)
{
    RTC_REQUIRE_HANDLE(handle);
    handle->scratch.has_workspace = device != NULL;
    handle->scratch.for_graphs = device;
    handle->scratch.for_graphs_bytes = device ? bytes : 0;
    return rtcblas_status_success;
}

rtcblas_status rtc_staging_take(rtcblas_handle handle, size_t bytes, void **memory)
{
    if (bytes > STAGING_BYTES)
        return RTC_DEVICE(handle, allocate, bytes, memory);
    *memory = handle->scratch.staging;
    if (!*memory)
        RTC_TRY(RTC_DEVICE(handle, allocate, STAGING_BYTES, memory));
    handle->scratch.staging = *memory;
    return rtcblas_status_success;
}

void rtc_staging_give_back(rtcblas_handle handle, void *memory)
{
    if (memory != handle->scratch.staging)
        (void)RTC_DEVICE(handle, release, memory);
}

rtcblas_status rtc_mailbox_open(rtcblas_handle handle, void **mapped)
{
    struct rtc_scratch *scratch = &handle->scratch;
    if (!scratch->mailbox) {
        void *host = NULL;
        RTC_TRY(RTC_DEVICE(handle, allocate_pinned, ALIGNMENT, &host, &scratch->mailbox_mapped));
        scratch->mailbox = host;
    }
    atomic_store_explicit(scratch->mailbox, RTC_MAILBOX_EMPTY, memory_order_release);
    *mapped = scratch->mailbox_mapped;
    return rtcblas_status_success;
}

static bool has_arrived(const struct rtc_scratch *scratch, uint64_t *value)
{
    *value = atomic_load_explicit(scratch->mailbox, memory_order_acquire);
    return *value != RTC_MAILBOX_EMPTY;
}

rtcblas_status rtc_mailbox_await(rtcblas_handle handle, uint64_t *value)
{
    for (const double start = rtc_seconds(); rtc_seconds() - start < SPIN_SECONDS;)
        for (int spin = 0; spin < SPINS_PER_CLOCK_READ; spin++)
            if (has_arrived(&handle->scratch, value))
                return rtcblas_status_success;
    RTC_TRY(RTC_DEVICE(handle, synchronize, handle->stream));
    if (!has_arrived(&handle->scratch, value))
        return rtc_fail(rtcblas_status_internal_error, "the kernel finished without a result");
    return rtcblas_status_success;
}

/* Freeing device memory waits for work in flight, in both runtimes. */
void rtc_scratch_release(rtcblas_handle handle)
{
    struct rtc_scratch *scratch = &handle->scratch;
    void *const *arenas = (void *const *)scratch->arenas.data;
    for (size_t i = 0; i < scratch->arenas.size / sizeof *arenas; i++)
        (void)rtcblas_free(handle, arenas[i]);
    rtc_buffer_free(&scratch->arenas);
    (void)rtcblas_free(handle, scratch->slot_memory);
    (void)rtcblas_free(handle, scratch->staging);
    if (scratch->mailbox)
        (void)RTC_DEVICE(handle, release_pinned, (void *)scratch->mailbox);
    if (scratch->shared_slot_event)
        (void)RTC_DEVICE(handle, release_event, scratch->shared_slot_event);
}
