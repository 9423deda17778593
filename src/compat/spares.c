/* A handle is in one slot or with one thread, so there is no lock to wait for or to fork under. */
#include "compat/spares.h"

#include <rtcblas/handle.h>
#include <rtcblas/layering.h>

#include <stdatomic.h>
#include <stdbool.h>

#define SLOTS 16

static _Atomic(rtcblas_handle) slots[SLOTS];

static bool put(size_t slot, rtcblas_handle native)
{
    return atomic_compare_exchange_strong(&slots[slot], &(rtcblas_handle){NULL}, native);
}

static void destroy(rtcblas_handle native)
{
    if (native)
        (void)rtcblas_destroy(native);
}

rtcblas_status rtc_spare_take(rtcblas_handle *native)
{
    for (size_t slot = 0; slot < SLOTS; slot++) {
        *native = atomic_exchange(&slots[slot], NULL);
        if (*native && rtcblas_is_current(*native))
            return rtcblas_status_success;
        if (*native && !put(slot, *native))
            destroy(*native);
    }
    const rtcblas_status status = rtcblas_create(native);
    if (status == rtcblas_status_success)
        (void)rtcblas_let_kernels_go(*native);
    return status;
}

/* Once the slots are full they are emptied in turn, which clears out those of dead contexts. */
void rtc_spare_give_back(rtcblas_handle native)
{
    static atomic_size_t turn;
    for (size_t slot = 0; slot < SLOTS; slot++)
        if (put(slot, native))
            return;
    destroy(atomic_exchange(&slots[turn++ % SLOTS], native));
}

void rtc_spares_drop(void)
{
    for (size_t slot = 0; slot < SLOTS; slot++)
        destroy(atomic_exchange(&slots[slot], NULL));
}
