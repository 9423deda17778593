/* Runs the suites named on the command line, or all of them. */
#include "suites.h"
#include "support/harness.h"

int main(int argc, char **argv)
{
    static const struct suite suites[] = {{"lasr", test_lasr},
                                          {"larfg", test_larfg},
                                          {"lapack", test_lapack},
                                          {"arguments", test_arguments}};
    return run_suites(suites, COUNT(suites), argc, argv);
}
