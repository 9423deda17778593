/* --list-targets and --backends. */
#include "warm.h"

#include <stdio.h>
#include <string.h>

static void list_targets(const struct rtc_backend *backend, bool json)
{
    struct rtc_buffer names = {0};
    const bool listed = backend->compiler->list_targets(&names) == rtcblas_status_success;
    if (!json) {
        printf("%s: %s%s\n", backend->name,
               listed ? "" : "none: ", listed ? rtc_buffer_text(&names) : rtcblas_last_error());
    } else {
        char *rest = names.data;
        printf("[");
        for (const char *name; (name = strsep(&rest, " ")) != NULL;)
            printf("\"%s\"%s", name, rest ? ", " : "");
        printf("]");
    }
    rtc_buffer_free(&names);
}

static void print_fact(const char *what, const char *found, bool json)
{
    if (!json) {
        printf("  %-9s %s%s\n", what, found ? "" : "none: ", found ? found : rtcblas_last_error());
        return;
    }
    printf("\"%s\": %s", what, found ? "" : "null");
    if (!found)
        printf(", \"%s_error\": ", what);
    print_json_string(found ? found : rtcblas_last_error());
}

static void describe_backend(const struct rtc_backend *backend, const struct command *command)
{
    char compiler[RTC_IDENTITY_BYTES];
    struct rtc_device device;
    struct rtc_buffer devices = {0};
    bool absent = false;
    printf(command->json ? "{" : "%s\n", backend->name);
    print_fact("compiler",
               backend->compiler->identify(&command->settings, compiler) == 0 ? compiler : NULL,
               command->json);
    for (int i = 0; backend->open(&command->settings, i, &device, &absent) == 0; i++)
        rtc_buffer_printf(&devices, "%s%s (%s)", i ? "; " : "", device.name,
                          rtc_target_name(&device.target).text);
    printf("%s", command->json ? ", " : "");
    print_fact("devices", devices.data, command->json);
    printf("%s", command->json ? "}" : "");
    rtc_buffer_free(&devices);
}

enum exit_code describe_machine(const struct command *command)
{
    for (size_t i = 0; i < RTC_BACKEND_COUNT; i++) {
        if (command->json)
            printf("%s\"%s\": ", i ? ",\n " : "{", rtc_backends[i]->name);
        if (command->action == LIST_TARGETS)
            list_targets(rtc_backends[i], command->json);
        else
            describe_backend(rtc_backends[i], command);
    }
    printf("%s", command->json ? "}\n" : "");
    return EXIT_FINE;
}
