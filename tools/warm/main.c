#include "warm.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

static enum exit_code carry_out(const struct command *command)
{
    if (command->action == LIST_TARGETS || command->action == BACKENDS)
        return describe_machine(command);
    if (!command->settings.cache_dir) {
        rtc_set_error(
            "there is no cache folder: give --cache-dir, or set RTCBLAS_CACHE_DIR or HOME");
        return complain(command, EXIT_USAGE);
    }
    return command->action == BUILD || command->action == REBUILD ? build(command)
                                                                  : maintain(command);
}

int main(int argc, char **argv)
{
    static struct command command;
    umask(022);                        /* a warmed cache is meant to be read by other users */
    (void)signal(SIGCHLD, SIG_DFL);    /* were it ignored, no worker could be waited for */
    setenv("AMD_COMGR_CACHE", "0", 0); /* or ROCm 7 keeps a second copy of each kernel in HOME */
    if (parse_command(argc, argv, &command) != rtcblas_status_success)
        return (int)complain(&command, EXIT_USAGE);
    const enum exit_code code = carry_out(&command);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fputs("rtc-warm: cannot write to standard output\n", stderr);
        return EXIT_TROUBLE;
    }
    return (int)code;
}
