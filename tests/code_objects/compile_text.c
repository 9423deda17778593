/* Usage: compile-text TARGET <source. Compiles as the library would, and discards the code. */
#include "backend/backend.h"

#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    static struct rtc_buffer source, code;
    static struct rtc_settings settings;
    struct rtc_target target;
    if (argc != 2 || rtc_buffer_read(&source, STDIN_FILENO, 1U << 20) != 0)
        return 2;
    const struct rtc_compile_job job = {&settings, &target, "text", source.data};
    const bool failed =
        rtc_target_parse(argv[1], &target) || target.backend->compiler->compile(&job, &code);
    (void)fputs(rtcblas_last_error(), stderr);
    _exit(failed); /* what the vendor's compiler leaks is not under test */
}
