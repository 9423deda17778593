/* The suites of the tests of lasr, lasr_sweeps and larfg. */
#ifndef TESTS_ROTATIONS_SUITES_H
#define TESTS_ROTATIONS_SUITES_H

int test_lasr(void);
int test_larfg(void);
int test_lapack(void);
int test_arguments(void);

#endif
