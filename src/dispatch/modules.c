#include "dispatch/modules.h"

#include "base/fp_state.h"
#include "jit/jit.h"
#include "jit/manifest.h"

#include <stdio.h>
#include <stdlib.h>

/* rtc_lock guards this list and additions to the devices' chains. */
static struct rtc_modules *all_devices;

rtcblas_status rtc_dispatcher_attach(struct rtc_dispatcher *dispatcher)
{
    const struct rtc_device *device = &dispatcher->device;
    rtc_lock();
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
    rtc_unlock();
    dispatcher->modules = modules;
    return modules ? rtcblas_status_success : rtc_out_of_memory();
}

void rtc_dispatcher_detach(struct rtc_dispatcher *dispatcher)
{
    rtc_misses_clear(&dispatcher->misses);
    rtc_lock();
    dispatcher->modules->handles--;
    rtc_unlock();
}

static struct rtcblas_kernel_s *find_in(struct rtcblas_kernel_s *chain,
                                        const struct rtc_variant *variant)
{
    while (chain && !rtc_variant_equal(&chain->variant, variant))
        chain = chain->next;
    return chain;
}

/* Finding takes no lock, since every call that uses a substitute comes this way. */
static struct rtcblas_kernel_s *find_or_add(struct rtc_modules *modules,
                                            const struct rtc_variant *variant)
{
    struct rtcblas_kernel_s *kernel =
        find_in(modules->chains[variant->routine][variant->type], variant);
    if (kernel)
        return kernel;
    rtc_lock();
    struct rtcblas_kernel_s *head = modules->chains[variant->routine][variant->type];
    kernel = find_in(head, variant);
    if (!kernel && (kernel = calloc(1, sizeof *kernel)) != NULL) {
        kernel->variant = *variant;
        kernel->next = head;
        kernel->owner = modules;
        kernel->name = rtc_variant_name(variant);
        modules->chains[variant->routine][variant->type] = kernel;
    }
    rtc_unlock();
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
    struct rtc_buffer copy = {0}; /* a child that is forked meanwhile must not see half of it */
    rtc_buffer_append(&copy, code, bytes);
    rtcblas_status status = copy.failed
                                ? rtc_out_of_memory()
                                : device->ops->load(device, copy.data, bytes, &kernel->module);
    const bool loaded = status == rtcblas_status_success;
    for (enum rtc_entry_point entry = 0; entry < RTC_ENTRY_COUNT && !status; entry++) {
        const char *suffix = rtc_variant_entry(&kernel->variant, entry);
        char symbol[2 * RTC_NAME_BYTES];
        if (!suffix)
            continue;
        (void)snprintf(symbol, sizeof symbol, "%s_%s", kernel->name.text, suffix);
        status = device->ops->find(device, kernel->module, symbol, &kernel->entries[entry]);
    }
    if (status && loaded)
        (void)device->ops->unload(device, kernel->module);
    if (status)
        rtc_buffer_free(&copy);
    kernel->code = copy;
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

/* `request` comes with its settings, target and `hindered`. */
static rtcblas_status make_ready(struct rtc_dispatcher *dispatcher, struct rtcblas_kernel_s *kernel,
                                 struct rtc_jit_request request)
{
    struct loading loading = {&dispatcher->device, kernel};
    rtcblas_status status = rtcblas_status_success;
    request.variant = &kernel->variant;
    request.counters = &dispatcher->counters;
    request.accept = load_code;
    request.context = &loading;
    rtc_turn_take(&kernel->loading);
    if (kernel->ready) {
        dispatcher->counters.memory_hits++;
    } else {
        status = rtc_jit_obtain(&request);
        kernel->ready = status == rtcblas_status_success;
    }
    rtc_turn_end(&kernel->loading);
    return status;
}

/* From the caches alone, and the faster first. Increments outside the list were asked for by name,
 * so no others will do. */
static rtcblas_kernel find_substitute(struct rtc_dispatcher *dispatcher,
                                      struct rtcblas_kernel_s *wanted)
{
    struct rtc_variant any = wanted->variant;
    any.incx = any.incy = RTCBLAS_INC_ANY;
    struct rtcblas_kernel_s *general =
        wanted->variant.incx != RTCBLAS_INC_ANY && rtc_variant_is_listed(&wanted->variant)
            ? find_or_add(dispatcher->modules, &any)
            : NULL;
    struct rtc_settings settings = dispatcher->settings;
    settings.never_compile = true;
    struct rtc_jit_request request = {.settings = &settings, .target = &dispatcher->device.target};
    if (general && !make_ready(dispatcher, general, request))
        return general;

    struct rtc_target older;
    if (!rtc_target_older(request.target, &older))
        return NULL;
    request.target = &older;
    if (!make_ready(dispatcher, wanted, request))
        return wanted;
    return general && !make_ready(dispatcher, general, request) ? general : NULL;
}

static rtcblas_status load_or_substitute(struct rtc_dispatcher *dispatcher,
                                         struct rtcblas_kernel_s *kernel, rtcblas_kernel *result)
{
    bool hindered = false;
    const struct rtc_jit_request request = {.settings = &dispatcher->settings,
                                            .target = &dispatcher->device.target,
                                            .hindered = &hindered};
    record(dispatcher, &kernel->variant); /* first, so that a miss says what to warm */
    const rtcblas_status status = make_ready(dispatcher, kernel, request);
    if (status == rtcblas_status_success)
        *result = kernel;
    if (status != rtcblas_status_cache_miss && status != rtcblas_status_no_compiler &&
        status != rtcblas_status_compile_failed && status != rtcblas_status_unknown_target)
        return status;

    char *reason = rtc_error_save();
    const uint64_t rejected = dispatcher->counters.rejected; /* counts only what was asked for */
    rtcblas_kernel substitute = find_substitute(dispatcher, kernel);
    dispatcher->counters.rejected = rejected;
    (void)rtc_error_restore(reason, rtcblas_status_success);
    if (substitute || !hindered)
        rtc_misses_note(&dispatcher->misses, kernel, substitute, status);
    if (!substitute)
        return status;
    rtc_log(&dispatcher->settings.log, rtcblas_log_cache, "a cached %s serves instead: %s",
            substitute->name.text, rtcblas_last_error());
    *result = substitute;
    return rtcblas_status_success;
}

rtcblas_status rtc_dispatcher_load(struct rtc_dispatcher *dispatcher,
                                   const struct rtc_variant *variant, rtcblas_kernel *result)
{
    struct rtcblas_kernel_s *kernel = find_or_add(dispatcher->modules, variant);
    if (!kernel)
        return rtc_out_of_memory();
    const rtc_fp_state callers = rtc_fp_enter();
    rtcblas_status status = rtcblas_status_success;
    if (rtc_misses_recall(dispatcher->misses, kernel, result, &status)) {
        dispatcher->counters.memory_hits += status == rtcblas_status_success;
    } else {
        char *earlier_error = rtc_error_save();
        status = rtc_error_restore(earlier_error, load_or_substitute(dispatcher, kernel, result));
    }
    rtc_fp_leave(callers);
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
        rtc_buffer_free(&kernel->code);
        free(kernel);
    }
    return status;
}

rtcblas_status rtc_dispatcher_unload_all(struct rtc_dispatcher *dispatcher)
{
    struct rtc_modules *modules = dispatcher->modules;
    struct rtcblas_kernel_s *all = NULL, **end = &all;
    rtc_lock();
    const size_t others = modules->handles - 1;
    for (size_t routine = 0; routine < RTC_ROUTINE_COUNT && !others; routine++)
        for (size_t type = 0; type < RTC_TYPE_COUNT; type++)
            for (*end = atomic_exchange(&modules->chains[routine][type], NULL); *end;)
                end = &(*end)->next;
    rtc_unlock();
    if (others)
        return rtc_fail(rtcblas_status_invalid_value,
                        "cannot unload kernels while the device has %zu other handles", others);
    rtc_misses_clear(&dispatcher->misses);
    return unload_chain(&dispatcher->device, all);
}
