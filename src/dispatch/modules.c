#include "dispatch/modules.h"

#include "jit/jit.h"
#include "jit/manifest.h"

#include <stdio.h>
#include <stdlib.h>

/* Guards the list of devices and additions to their chains. Never held while compiling. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct rtc_modules *all_devices;

rtcblas_status rtc_dispatcher_attach(struct rtc_dispatcher *dispatcher)
{
    const struct rtc_device *device = &dispatcher->device;
    pthread_mutex_lock(&lock);
    struct rtc_modules *modules = all_devices;
    while (modules &&
           (modules->backend != device->target.backend || modules->identity != device->identity))
        modules = modules->next;
    if (!modules && (modules = calloc(1, sizeof *modules)) != NULL) {
        modules->backend = device->target.backend;
        modules->identity = device->identity;
        modules->next = all_devices;
        all_devices = modules;
    }
    if (modules)
        modules->handles++;
    pthread_mutex_unlock(&lock);
    dispatcher->modules = modules;
    return modules ? rtcblas_status_success : rtc_out_of_memory();
}

void rtc_dispatcher_detach(struct rtc_dispatcher *dispatcher)
{
    pthread_mutex_lock(&lock);
    dispatcher->modules->handles--;
    pthread_mutex_unlock(&lock);
}

static struct rtcblas_kernel_s *find_or_add(struct rtc_modules *modules,
                                            const struct rtc_variant *variant)
{
    pthread_mutex_lock(&lock);
    struct rtcblas_kernel_s *head = modules->chains[variant->routine][variant->type],
                            *kernel = head;
    while (kernel && !rtc_variant_equal(&kernel->variant, variant))
        kernel = kernel->next;
    if (!kernel && (kernel = calloc(1, sizeof *kernel)) != NULL) {
        kernel->variant = *variant;
        kernel->next = head;
        kernel->owner = modules;
        kernel->name = rtc_variant_name(variant);
        pthread_mutex_init(&kernel->loading, NULL);
        modules->chains[variant->routine][variant->type] = kernel;
    }
    pthread_mutex_unlock(&lock);
    return kernel;
}

struct loading {
    const struct rtc_device *device;
    struct rtcblas_kernel_s *kernel;
};

static rtcblas_status load_code(void *context, const void *code, size_t bytes)
{
    const struct rtc_device *device = ((struct loading *)context)->device;
    struct rtcblas_kernel_s *kernel = ((struct loading *)context)->kernel;
    rtc_buffer_free(&kernel->code);
    rtc_buffer_append(&kernel->code, code, bytes);
    if (kernel->code.failed)
        return rtc_out_of_memory();
    RTC_TRY(device->ops->load(device, kernel->code.data, bytes, &kernel->module));
    rtcblas_status status = rtcblas_status_success;
    for (enum rtc_entry_point entry = 0; entry < RTC_ENTRY_COUNT && !status; entry++) {
        const char *suffix = rtc_variant_entry(&kernel->variant, entry);
        char symbol[2 * RTC_NAME_BYTES];
        if (!suffix)
            continue;
        (void)snprintf(symbol, sizeof symbol, "%s_%s", kernel->name.text, suffix);
        status = device->ops->find(device, kernel->module, symbol, &kernel->entries[entry]);
    }
    if (status)
        (void)device->ops->unload(device, kernel->module);
    return status;
}

/* A manifest that cannot be written must not stop the application. */
static void record(const struct rtc_dispatcher *dispatcher, const struct rtc_variant *variant)
{
    const struct rtc_settings *settings = &dispatcher->settings;
    if (!settings->record)
        return;
    char *earlier_error = rtc_error_save();
    if (rtc_manifest_record(settings->record, variant, &dispatcher->device.target) != 0)
        rtc_log(&settings->log, rtcblas_log_cache, "%s", rtcblas_last_error());
    (void)rtc_error_restore(earlier_error, rtcblas_status_success);
}

rtcblas_status rtc_dispatcher_load(struct rtc_dispatcher *dispatcher,
                                   const struct rtc_variant *variant, rtcblas_kernel *result)
{
    struct rtcblas_kernel_s *kernel = find_or_add(dispatcher->modules, variant);
    if (!kernel)
        return rtc_out_of_memory();
    struct loading loading = {&dispatcher->device, kernel};
    const struct rtc_jit_request request = {.settings = &dispatcher->settings,
                                            .target = &dispatcher->device.target,
                                            .variant = variant,
                                            .counters = &dispatcher->counters,
                                            .accept = load_code,
                                            .context = &loading};
    rtcblas_status status = rtcblas_status_success;
    pthread_mutex_lock(&kernel->loading);
    if (kernel->ready) {
        dispatcher->counters.memory_hits++;
    } else {
        record(dispatcher, variant); /* first, so that a miss says what to warm */
        status = rtc_jit_obtain(&request);
        kernel->ready = status == rtcblas_status_success;
    }
    pthread_mutex_unlock(&kernel->loading);
    if (status == rtcblas_status_success)
        *result = kernel;
    return status;
}

static rtcblas_status unload_chain(const struct rtc_device *device, struct rtcblas_kernel_s *kernel)
{
    rtcblas_status status = rtcblas_status_success;
    for (struct rtcblas_kernel_s *next = NULL; kernel; kernel = next) {
        const rtcblas_status unloaded =
            kernel->ready ? device->ops->unload(device, kernel->module) : rtcblas_status_success;
        status = unloaded ? unloaded : status;
        next = kernel->next;
        pthread_mutex_destroy(&kernel->loading);
        rtc_buffer_free(&kernel->code);
        free(kernel);
    }
    return status;
}

rtcblas_status rtc_dispatcher_unload_all(struct rtc_dispatcher *dispatcher)
{
    struct rtc_modules *modules = dispatcher->modules;
    rtcblas_status status = rtcblas_status_success;
    pthread_mutex_lock(&lock);
    if (modules->handles > 1)
        status = rtc_fail(rtcblas_status_invalid_value,
                          "cannot unload kernels while the device has %zu other handles",
                          modules->handles - 1);
    for (size_t routine = 0; routine < RTC_ROUTINE_COUNT && modules->handles == 1; routine++)
        for (size_t type = 0; type < RTC_TYPE_COUNT; type++) {
            const rtcblas_status unloaded = unload_chain(
                &dispatcher->device, atomic_exchange(&modules->chains[routine][type], NULL));
            status = unloaded ? unloaded : status;
        }
    pthread_mutex_unlock(&lock);
    return status;
}
