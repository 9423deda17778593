/* Runs the suites named on the command line, or all of them. */
#include "suites.h"

#include <string.h>

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        int (*run)(void);
    } suites[] = {{"text", test_text},
                  {"calls", test_calls},
                  {"values", test_values},
                  {"order", test_order},
                  {"random", test_random}};
    int failures = 0, ran = 0;
    harness_start();
    for (size_t i = 0; i < COUNT(suites); i++) {
        bool wanted = argc == 1;
        for (int arg = 1; arg < argc; arg++)
            wanted |= strcmp(argv[arg], suites[i].name) == 0;
        ran += wanted;
        failures += wanted ? suites[i].run() : 0;
    }
    return rtcblas_destroy(handle) != rtcblas_status_success || failures > 0 || ran < argc - 1;
}
