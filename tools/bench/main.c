/* The command line and the report. */
#include "bench.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define EXIT_USAGE 2

static const struct scale gpu_scale = {1 << 28, 16384, 1 << 30};
static const struct scale cpu_scale = {1 << 25, 8192, 1 << 27};
static const struct scale small_scale = {1 << 16, 256, 1 << 18};

struct run {
    unsigned suites; /* a bit each */
    const char *filter;
    bool small;
    FILE *csv;
    rtcblas_handle handle;
    const char *peer;
    double copy_rate;
    size_t timed, failed;
};

static void print_help(void)
{
    printf("Usage: rtc-bench [OPTION]...\n"
           "Time rtcblas beside cuBLAS, rocBLAS or OpenBLAS, whichever suits the back end.\n"
           "Each result is checked first. With no options, every suite runs.\n\n"
           "  --suite NAME    run this suite; may be repeated\n");
    for (size_t i = 0; i < suite_count; i++)
        printf("      %-10s%s\n", suites[i].name, suites[i].summary);
    printf("  --filter TEXT   only cases whose description contains TEXT\n"
           "  --csv FILE      also write the table to FILE\n"
           "  --small         tiny sizes, to try the tool\n"
           "  -h, --help      show this text\n"
           "  --version       show the version\n\n"
           "The ratio is the peer's time over ours. RTCBLAS_BACKEND picks the back end.\n");
}

static rtcblas_status add_suite(struct run *run, const char *name)
{
    for (size_t i = 0; i < suite_count; i++)
        if (strcmp(name, suites[i].name) == 0) {
            run->suites |= 1U << i;
            return rtcblas_status_success;
        }
    return rtc_fail(rtcblas_status_invalid_value, "unknown suite \"%s\"; --help lists them", name);
}

static rtcblas_status parse_command(int argc, char **argv, struct run *run)
{
    static const struct option options[] = {{"suite", required_argument, NULL, 's'},
                                            {"filter", required_argument, NULL, 'f'},
                                            {"csv", required_argument, NULL, 'c'},
                                            {"small", no_argument, NULL, 'm'},
                                            {"help", no_argument, NULL, 'h'},
                                            {"version", no_argument, NULL, 'v'},
                                            {NULL, 0, NULL, 0}};
    const char *csv = NULL;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == '?')
            return rtc_fail(rtcblas_status_invalid_value, "see rtc-bench --help");
        if (option == 's')
            RTC_TRY(add_suite(run, optarg));
        if (option == 'h')
            print_help();
        if (option == 'v')
            printf("rtc-bench %s\n", rtcblas_version());
        if (option == 'h' || option == 'v')
            exit(EXIT_SUCCESS);
        run->filter = option == 'f' ? optarg : run->filter;
        csv = option == 'c' ? optarg : csv;
        run->small |= option == 'm';
    }
    if (optind < argc)
        return rtc_fail(rtcblas_status_invalid_value, "\"%s\" is not an option", argv[optind]);
    run->suites = run->suites ? run->suites : ~0U;
    if (csv && !(run->csv = fopen(csv, "w")))
        return rtc_fail(rtcblas_status_invalid_value, "cannot write %s: %s", csv, strerror(errno));
    return rtcblas_status_success;
}

static void print_row(const struct run *run, const char *suite, const char *description,
                      const struct bench_case *c, struct measurement m)
{
    const double rate = bytes_needed(c) / m.ours.seconds;
    printf("%-50s %10.2f %5.1f%% %8.1f %5.0f%%", description, 1e6 * m.ours.seconds,
           100 * m.ours.spread, rate / 1e9, 100 * rate / run->copy_rate);
    if (m.peer.seconds > 0)
        printf(" %10.2f %5.1f%% %6.2f", 1e6 * m.peer.seconds, 100 * m.peer.spread,
               m.peer.seconds / m.ours.seconds);
    printf("\n");
    if (!run->csv)
        return;
    fprintf(run->csv, "%s,%s,%s,%" PRId64 ",%.3f,%.4f,%.2f,%.4f,", suite, description,
            blas_name(c).text, c->n, 1e6 * m.ours.seconds, m.ours.spread, rate / 1e9,
            rate / run->copy_rate);
    if (m.peer.seconds > 0)
        fprintf(run->csv, "%s,%.3f,%.4f,%.2f,%.3f\n", run->peer, 1e6 * m.peer.seconds,
                m.peer.spread, bytes_needed(c) / m.peer.seconds / 1e9,
                m.peer.seconds / m.ours.seconds);
    else
        fprintf(run->csv, ",,,,\n");
}

static void run_case(struct run *run, const char *suite, const char *description,
                     const struct bench_case *c)
{
    struct problem problem;
    struct measurement measurement;
    rtcblas_status status = problem_create(run->handle, *c, &problem);
    if (!status)
        status = measure(&problem, run->peer != NULL, &measurement);
    if (!status)
        print_row(run, suite, description, c, measurement);
    else if (status == rtcblas_status_memory_error)
        printf("%-50s skipped: not enough memory\n", description);
    else
        printf("%-50s FAILED: %s\n", description, rtcblas_last_error());
    run->timed++;
    run->failed += status && status != rtcblas_status_memory_error;
    problem_destroy(&problem);
    (void)fflush(stdout);
}

static void run_suite(struct run *run, const struct suite *suite, struct scale scale)
{
    struct rtc_buffer list = {0};
    suite->list(scale, &list);
    const struct bench_case *cases = (const void *)list.data;
    printf("\n%-50s %10s %6s %8s %6s %10s %6s %6s\n", suite->name, "us", "spread", "GB/s", "copy",
           "peer us", "spread", "ratio");
    for (size_t i = 0; i < list.size / sizeof *cases; i++) {
        struct rtc_buffer description = {0};
        describe_case(&cases[i], &description);
        if (!run->filter || strstr(rtc_buffer_text(&description), run->filter))
            run_case(run, suite->name, rtc_buffer_text(&description), &cases[i]);
        rtc_buffer_free(&description);
    }
    rtc_buffer_free(&list);
}

static rtcblas_status report(struct run *run)
{
    const bool costs = run->suites >> (suite_count - 1) & 1U;
    rtcblas_device_info info;
    if (costs)
        report_start_up_costs();
    RTC_TRY(rtcblas_create(&run->handle));
    RTC_TRY(rtcblas_get_device_info(run->handle, &info));
    const struct scale scale = run->small                            ? small_scale
                               : info.backend == rtcblas_backend_cpu ? cpu_scale
                                                                     : gpu_scale;
    RTC_TRY(measure_copy(run->handle, (size_t)scale.length * sizeof(float), &run->copy_rate));
    run->peer = peer_load(info.backend);
    run->peer = run->peer && peer_create() ? run->peer : NULL;
    printf("rtcblas %s on %s (%s, %s); peer: %s; copy bandwidth %.0f GB/s\n", rtcblas_version(),
           info.name, info.backend_name, info.target, run->peer ? run->peer : "none installed",
           run->copy_rate / 1e9);
    if (run->csv)
        fprintf(run->csv, "suite,case,routine,n,us,spread,gb_per_s,share_of_copy,peer,peer_us,"
                          "peer_spread,peer_gb_per_s,ratio\n");
    for (size_t i = 0; i < suite_count; i++)
        if ((run->suites >> i & 1U) && suites[i].list)
            run_suite(run, &suites[i], scale);
    if (costs)
        RTC_TRY(report_call_costs(run->handle));
    if (run->filter && !run->timed)
        return rtc_fail(rtcblas_status_invalid_value, "no case contains \"%s\"", run->filter);
    if (run->csv && fclose(run->csv) != 0)
        return rtc_fail(rtcblas_status_invalid_value, "cannot write the CSV file: %s",
                        strerror(errno));
    return rtcblas_destroy(run->handle);
}

int main(int argc, char **argv)
{
    static struct run run;
    const bool understood = parse_command(argc, argv, &run) == rtcblas_status_success;
    if (understood && report(&run) == rtcblas_status_success)
        return run.failed ? EXIT_FAILURE : EXIT_SUCCESS;
    fprintf(stderr, "rtc-bench: %s\n", rtcblas_last_error());
    return understood ? EXIT_FAILURE : EXIT_USAGE;
}
