/* Target names. */
#include "backend/backend.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static bool take_feature(const char **text, const char *name, enum rtc_feature *feature)
{
    const size_t length = strlen(name);
    if (*feature != RTC_FEATURE_ANY || strncasecmp(*text, name, length) != 0)
        return false;
    const char sign = (*text)[length];
    if (sign != '+' && sign != '-')
        return false;
    *feature = sign == '+' ? RTC_FEATURE_ON : RTC_FEATURE_OFF;
    *text += length + 1;
    return true;
}

rtcblas_status rtc_target_parse(const char *text, struct rtc_target *target)
{
    *target = (struct rtc_target){0};
    const char *rest = text;
    for (size_t i = 0; i + 1 < sizeof target->processor &&
                       (isalnum((unsigned char)*rest) || *rest == '_' || *rest == '-');
         i++)
        target->processor[i] = (char)tolower((unsigned char)*rest++);

    target->backend = strncmp(target->processor, "gfx", 3) == 0   ? &rtc_hip_backend
                      : strncmp(target->processor, "sm_", 3) == 0 ? &rtc_cuda_backend
                                                                  : &rtc_cpu_backend;
    while (target->backend == &rtc_hip_backend &&
           (take_feature(&rest, ":sramecc", &target->sramecc) ||
            take_feature(&rest, ":xnack", &target->xnack)))
        ;
    if (*rest || !isalpha((unsigned char)target->processor[0]))
        return rtc_fail(rtcblas_status_unknown_target,
                        "\"%.200s\" is not a target; they look like gfx90a, "
                        "gfx90a:sramecc+:xnack-, sm_90 or x86-64-v3",
                        text);
    return rtcblas_status_success;
}

struct rtc_name rtc_target_name(const struct rtc_target *target)
{
    static const char *const sramecc[] = {"", ":sramecc-", ":sramecc+"};
    static const char *const xnack[] = {"", ":xnack-", ":xnack+"};
    struct rtc_name name;
    (void)snprintf(name.text, sizeof name.text, "%s%.9s%.7s", target->processor,
                   sramecc[target->sramecc], xnack[target->xnack]);
    return name;
}

bool rtc_target_serves(const struct rtc_target *built, const struct rtc_target *target)
{
    return strcmp(built->processor, target->processor) == 0 &&
           (built->sramecc == RTC_FEATURE_ANY || built->sramecc == target->sramecc) &&
           (built->xnack == RTC_FEATURE_ANY || built->xnack == target->xnack);
}

bool rtc_target_older(const struct rtc_target *target, struct rtc_target *older)
{
    static const char newer[] = "x86-64-v3";
    if (strncmp(target->processor, newer, strlen(newer)) != 0)
        return false;
    *older = *target;
    (void)snprintf(older->processor, sizeof older->processor, "x86-64%s",
                   target->processor + strlen(newer));
    return true;
}

static bool has_word(const char *words, const char *word)
{
    const size_t length = strlen(word);
    for (const char *at = words; (at = strstr(at, word)) != NULL; at++)
        if ((at == words || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0'))
            return true;
    return false;
}

rtcblas_status rtc_target_check_listed(const struct rtc_target *target)
{
    struct rtc_buffer names = {0};
    rtcblas_status status = target->backend->compiler->list_targets(&names);
    if (status == rtcblas_status_success && !has_word(rtc_buffer_text(&names), target->processor))
        status = rtc_fail(rtcblas_status_unknown_target,
                          "the %s back end's compiler does not know the target \"%s\"; it knows %s",
                          target->backend->name, target->processor, rtc_buffer_text(&names));
    rtc_buffer_free(&names);
    return status;
}
