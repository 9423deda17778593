/* cmocka, and reading back what the library wrote to stderr. */
#ifndef TESTS_COMPAT_HARNESS_H
#define TESTS_COMPAT_HARNESS_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

/* Closes the file. The text lasts until the next call. */
static inline const char *contents(FILE *file)
{
    static char text[4096];
    assert_non_null(file);
    rewind(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    return text;
}

struct capture {
    FILE *file;
    int saved;
};

static inline struct capture capture_stderr(void)
{
    const struct capture capture = {tmpfile(), dup(STDERR_FILENO)};
    assert_non_null(capture.file);
    assert_int_equal(dup2(fileno(capture.file), STDERR_FILENO), STDERR_FILENO);
    return capture;
}

static inline const char *captured(struct capture capture)
{
    assert_int_equal(dup2(capture.saved, STDERR_FILENO), STDERR_FILENO);
    close(capture.saved);
    return contents(capture.file);
}

#endif
