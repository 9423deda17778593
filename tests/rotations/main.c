/* Runs the suites named on the command line, or all of them. */
#include "suites.h"
#include "support/harness.h"

#include <string.h>

static const struct {
    const char *name;
    int (*run)(void);
} suites[] = {
    {"lasr", test_lasr},
    {"larfg", test_larfg},
    {"lapack", test_lapack},
    {"arguments", test_arguments},
};

int main(int argc, char **argv)
{
    int failures = 0, ran = 0;
    harness_start();
    for (size_t i = 0; i < COUNT(suites); i++)
        for (int arg = argc > 1; arg < argc; arg++)
            if (arg == 0 || strcmp(argv[arg], suites[i].name) == 0) {
                failures += suites[i].run();
                ran++;
            }
    return rtcblas_destroy(handle) != rtcblas_status_success || failures > 0 || ran < argc - 1;
}
