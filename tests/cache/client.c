/* A small application for the process-level tests. It runs the commands on its command line until
 * one fails, prints what happened as JSON, and writes a failure's reason to standard error. */
#include "client.h"

#include "base/buffer.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

rtcblas_handle handle;
static struct rtc_buffer results;

static rtcblas_status note(double result)
{
    rtc_buffer_printf(&results, "%s%.17g", results.size ? ", " : "", result);
    return rtcblas_status_success;
}

static rtcblas_status snrm2(const char *unused)
{
    float norm = 0;
    (void)unused;
    RTC_TRY(rtcblas_snrm2(handle, 2, (const float[]){3, 4}, 1, &norm));
    return note(norm);
}

static rtcblas_status dnrm2(const char *unused)
{
    double norm = 0;
    (void)unused;
    RTC_TRY(rtcblas_dnrm2(handle, 2, (const double[]){5, 12}, 1, &norm));
    return note(norm);
}

static rtcblas_status srot(const char *unused)
{
    float x = 1, y = 4, c = 0.5F, s = 0.25F;
    (void)unused;
    RTC_TRY(rtcblas_srot(handle, 1, &x, 1, &y, 1, &c, &s));
    return note(x);
}

/* The program has a vector, which is (3, 4), and a scalar, which is 2 and then the result. */
static rtcblas_status run_fused(const char *text)
{
    double x[] = {3, 4}, scalar = 2;
    rtcblas_fused program = NULL;
    RTC_TRY(rtcblas_fused_create(handle, rtcblas_datatype_f64_r, text, &program));
    const rtcblas_status status =
        rtcblas_fused_run(handle, program, 2, (rtcblas_operand[]){{x, 1, 0}, {&scalar, 0, 0}}, 2);
    RTC_TRY(rtcblas_fused_destroy(program));
    return status ? status : note(scalar);
}

static rtcblas_status sweep_increments(const char *unused)
{
    float x[64] = {0}, norm = 0;
    (void)unused;
    for (int64_t inc = 2; inc < (int64_t)RTC_COUNT(x); inc++)
        RTC_TRY(rtcblas_snrm2(handle, 2, x, inc, &norm));
    return rtcblas_status_success;
}

static rtcblas_status load_snrm2(const char *increment)
{
    const rtcblas_kernel_desc desc = {.routine = rtcblas_routine_nrm2,
                                      .type = rtcblas_datatype_f32_r,
                                      .incx = strtoll(increment, NULL, 10)};
    return rtcblas_kernel_get(handle, &desc, NULL);
}

static rtcblas_status load_all(const char *unused)
{
    rtcblas_kernel_desc desc;
    (void)unused;
    for (size_t i = 0; rtcblas_kernel_list(i, &desc) == rtcblas_status_success; i++)
        RTC_TRY(rtcblas_kernel_get(handle, &desc, NULL));
    return rtcblas_status_success;
}

static rtcblas_status export_to(const char *path)
{
    void *bundle = NULL;
    size_t bytes = 0;
    RTC_TRY(rtcblas_cache_export(&bundle, &bytes));
    if (rtc_write_file(path, bundle, bytes) != 0)
        abort();
    free(bundle);
    return rtcblas_status_success;
}

static rtcblas_status import_from(const char *path)
{
    struct rtc_buffer bundle = {0};
    if (rtc_buffer_read_file(&bundle, path, SIZE_MAX / 8) != 0)
        abort();
    const rtcblas_status status = rtcblas_cache_import(bundle.data, bundle.size);
    rtc_buffer_free(&bundle);
    return status;
}

/* Says how the command went, and goes on. */
static rtcblas_status try_command(const char *command)
{
    const rtcblas_status status = client_run(command);
    (void)fprintf(stderr, "tried: %s\n%s\n", rtcblas_status_to_string(status),
                  status ? rtcblas_last_error() : "");
    return rtcblas_status_success;
}

static rtcblas_status set_variable(const char *assignment)
{
    return putenv((char *)assignment) ? rtcblas_status_memory_error : rtcblas_status_success;
}

static rtcblas_status replace_handle(const char *unused)
{
    (void)unused;
    RTC_TRY(rtcblas_destroy(handle));
    handle = NULL;
    return rtcblas_create(&handle);
}

rtcblas_status client_run(const char *command)
{
    static const struct client_command commands[] = {{"snrm2", snrm2},
                                                     {"dnrm2", dnrm2},
                                                     {"srot", srot},
                                                     {"fused:", run_fused},
                                                     {"sweep", sweep_increments},
                                                     {"load:", load_snrm2},
                                                     {"load-all", load_all},
                                                     {"export:", export_to},
                                                     {"import:", import_from},
                                                     {"try:", try_command},
                                                     {"set:", set_variable},
                                                     {"new-handle", replace_handle},
                                                     {NULL, NULL}};
    const struct client_command *const lists[] = {commands, client_more_commands};
    for (size_t i = 0; i < RTC_COUNT(lists); i++)
        for (const struct client_command *known = lists[i]; known && known->prefix; known++)
            if (strncmp(command, known->prefix, strlen(known->prefix)) == 0)
                return known->run(command + strlen(known->prefix));
    abort();
}

int main(int argc, char **argv)
{
    rtcblas_counters counters = {0};
    rtcblas_device_info info = {.backend_name = "", .target = ""};
    rtcblas_status status = rtcblas_create(&handle);
    for (int i = 1; i < argc && !status; i++)
        status = client_run(argv[i]);
    if (status)
        (void)fprintf(stderr, "%s\n", rtcblas_last_error());
    (void)rtcblas_get_counters(handle, &counters);
    (void)rtcblas_get_device_info(handle, &info);
    printf("{\"status\": \"%s\", \"backend\": \"%s\", \"target\": \"%s\", \"results\": [%s], "
           "\"compiles\": %" PRIu64 ", \"disk_hits\": %" PRIu64 ", \"memory_hits\": %" PRIu64
           ", \"rejected\": %" PRIu64 "}\n",
           rtcblas_status_to_string(status), info.backend_name, info.target,
           rtc_buffer_text(&results), counters.compiles, counters.disk_hits, counters.memory_hits,
           counters.rejected);
    (void)rtcblas_destroy(handle);
    rtc_buffer_free(&results);
    return status != rtcblas_status_success;
}
