/* Which kernels a command asks for. */
#include "warm.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool passes_filters(const struct command *command, const struct rtc_variant *variant)
{
    return (command->routines >> variant->routine & 1U) && (command->types >> variant->type & 1U);
}

static bool same_target(const struct rtc_target *a, const struct rtc_target *b)
{
    return rtc_target_serves(a, b) && rtc_target_serves(b, a);
}

static void add_job(struct rtc_buffer *jobs, struct rtc_variant variant,
                    const struct rtc_target *target)
{
    const struct job job = {variant, *target}, *known = ITEMS(struct job, *jobs);
    for (size_t i = 0; i < ITEM_COUNT(struct job, *jobs); i++)
        if (rtc_variant_equal(&known[i].variant, &variant) && same_target(&known[i].target, target))
            return;
    rtc_buffer_append(jobs, &job, sizeof job);
}

/* Runs in a child, and exits: writes the target of each device, or else the reason. */
static void report_devices(const struct rtc_settings *settings, int fd)
{
    struct rtc_device device;
    int count = 0;
    for (; rtc_device_open(settings, count, &device) == rtcblas_status_success; count++)
        (void)rtc_write_all(fd, &device.target, sizeof device.target);
    if (count == 0)
        (void)rtc_write_all(fd, rtcblas_last_error(), strlen(rtcblas_last_error()));
    _exit(count == 0);
}

/* A GPU runtime starts threads, which must not be there when the workers are forked. */
static rtcblas_status add_native_targets(const struct rtc_settings *settings,
                                         struct rtc_buffer *targets)
{
    int ends[2], outcome = 0;
    const pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        return rtc_fail(rtcblas_status_internal_error, "cannot start a process");
    if (child == 0)
        report_devices(settings, ends[1]);
    struct rtc_buffer answer = {0};
    close(ends[1]);
    (void)rtc_buffer_read(&answer, ends[0], RTC_MANIFEST_MOST_BYTES);
    close(ends[0]);
    waitpid(child, &outcome, 0);
    if (outcome == 0)
        rtc_buffer_append(targets, answer.data, answer.size);
    else
        rtc_set_error("cannot tell this machine's target, so give --arch: %s",
                      WIFEXITED(outcome) ? rtc_buffer_text(&answer) : "the GPU's runtime crashed");
    rtc_buffer_free(&answer);
    return outcome == 0 ? rtcblas_status_success : rtcblas_status_no_device;
}

static bool needs_default_target(const struct command *command)
{
    const struct rtc_manifest_item *items = ITEMS(struct rtc_manifest_item, command->manifest);
    for (size_t i = 0; i < ITEM_COUNT(struct rtc_manifest_item, command->manifest); i++)
        if (!items[i].target.backend)
            return true;
    return command->action == BUILD && !command->has_manifest;
}

static rtcblas_status choose_targets(const struct command *command, struct rtc_buffer *targets)
{
    const struct rtc_target *named = ITEMS(struct rtc_target, command->targets);
    if (!command->targets.size && needs_default_target(command))
        return add_native_targets(&command->settings, targets);
    for (size_t i = 0; i < ITEM_COUNT(struct rtc_target, command->targets); i++) {
        if (named[i].backend)
            rtc_buffer_append(targets, &named[i], sizeof named[i]);
        else
            RTC_TRY(add_native_targets(&command->settings, targets));
    }
    return rtcblas_status_success;
}

/* A name that is of no back end's form gets every back end's list. */
static rtcblas_status check_target(const struct rtc_target *target)
{
    const rtcblas_status status = target->backend->compiler->check_target(target);
    if (status != rtcblas_status_unknown_target || target->backend != &rtc_cpu_backend)
        return status;
    struct rtc_buffer valid = {0};
    rtc_buffer_printf(&valid, "native cpu");
    for (size_t i = 0; i < RTC_BACKEND_COUNT; i++)
        (void)rtc_backends[i]->compiler->list_targets(&valid);
    rtc_set_error("unknown target \"%s\"; the valid ones are %s", target->processor,
                  rtc_buffer_text(&valid));
    rtc_buffer_free(&valid);
    return status;
}

/* Each --inc is paired with itself, with the others, and with +1 and -1. */
static void plan_variants(const struct command *command, const struct rtc_target *target,
                          struct rtc_buffer *jobs)
{
    const size_t exact = ITEM_COUNT(int64_t, command->increments);
    const int64_t *given = ITEMS(int64_t, command->increments), units[] = {1, -1};
    struct rtc_variant variant;
    for (size_t index = 0; rtc_variant_at(index, &variant); index++) {
        if (!passes_filters(command, &variant))
            continue;
        add_job(jobs, variant, target);
        for (size_t x = 0; x < exact + 2 && variant.incx == RTCBLAS_INC_ANY; x++)
            for (size_t y = 0; y < exact + 2; y++)
                add_job(jobs,
                        rtc_variant_make(variant.routine, variant.type,
                                         x < 2 ? units[x] : given[x - 2],
                                         y < 2 ? units[y] : given[y - 2]),
                        target);
    }
}

/* --arch overrides the target on a manifest's line. */
static rtcblas_status plan_manifest(const struct command *command, const struct rtc_buffer *targets,
                                    struct rtc_buffer *jobs)
{
    const struct rtc_manifest_item *items = ITEMS(struct rtc_manifest_item, command->manifest);
    for (size_t i = 0; i < ITEM_COUNT(struct rtc_manifest_item, command->manifest); i++) {
        if (!passes_filters(command, &items[i].variant))
            continue;
        if (command->targets.size || !items[i].target.backend) {
            for (size_t t = 0; t < ITEM_COUNT(struct rtc_target, *targets); t++)
                add_job(jobs, items[i].variant, &ITEMS(struct rtc_target, *targets)[t]);
            continue;
        }
        const rtcblas_status status = check_target(&items[i].target);
        if (status)
            return rtc_fail(status, "line %zu of the manifest: %s", items[i].line,
                            rtcblas_last_error());
        add_job(jobs, items[i].variant, &items[i].target);
    }
    return rtcblas_status_success;
}

/* Here --arch selects among the entries. */
static rtcblas_status plan_rebuild(const struct command *command, const struct rtc_buffer *targets,
                                   struct rtc_buffer *jobs)
{
    struct rtc_buffer findings = {0};
    const rtcblas_status status = survey(&command->settings, &findings);
    for (size_t i = 0; i < ITEM_COUNT(struct finding, findings); i++) {
        const struct job *job = &ITEMS(struct finding, findings)[i].job;
        bool selected = !targets->size;
        for (size_t t = 0; t < ITEM_COUNT(struct rtc_target, *targets); t++)
            selected |=
                strcmp(ITEMS(struct rtc_target, *targets)[t].processor, job->target.processor) == 0;
        if (job->target.backend && selected && passes_filters(command, &job->variant))
            add_job(jobs, job->variant, &job->target);
    }
    rtc_buffer_free(&findings);
    return status;
}

static rtcblas_status plan_for(const struct command *command, const struct rtc_buffer *targets,
                               struct rtc_buffer *jobs)
{
    for (size_t t = 0; t < ITEM_COUNT(struct rtc_target, *targets); t++)
        RTC_TRY(check_target(&ITEMS(struct rtc_target, *targets)[t]));
    if (command->action == REBUILD)
        return plan_rebuild(command, targets, jobs);
    if (command->has_manifest)
        return plan_manifest(command, targets, jobs);
    for (size_t t = 0; t < ITEM_COUNT(struct rtc_target, *targets); t++)
        plan_variants(command, &ITEMS(struct rtc_target, *targets)[t], jobs);
    if (!jobs->size)
        return rtc_fail(rtcblas_status_invalid_value,
                        "none of those routines has any of those types; her2 has c and z, rotm and "
                        "rotmg have s and d, and only nrm2 and rot have f16 and bf16");
    return rtcblas_status_success;
}

rtcblas_status plan_jobs(const struct command *command, struct rtc_buffer *jobs)
{
    struct rtc_buffer targets = {0};
    rtcblas_status status = choose_targets(command, &targets);
    if (!status)
        status = plan_for(command, &targets, jobs);
    if (!status && (targets.failed || jobs->failed))
        status = rtc_out_of_memory();
    rtc_buffer_free(&targets);
    return status;
}
