/* Runs the suites named on the command line, or all of them. */
#include "suites.h"

static const struct {
    const char *name;
    int (*run)(void);
} suites[] = {
    {"nrm2", test_nrm2},
    {"rot", test_rot},
    {"rotg", test_rotg},
    {"rotmg", test_rotmg},
    {"rank2", test_rank2},
    {"elementwise", test_elementwise},
    {"sums", test_sums},
    {"extremes", test_extremes},
    {"arguments", test_arguments},
    {"vector_arguments", test_vector_arguments},
    {"sizes", test_sizes},
    {"memory", test_memory},
    {"dispatcher", test_dispatcher},
    {"netlib", test_netlib},
    {"numerics", test_numerics},
    {"repeatability", test_repeatability},
    {"large", test_large},
};

int main(int argc, char **argv)
{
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
