#include "warm.h"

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
    umask(022); /* a warmed cache is meant to be read by other users */
    if (parse_command(argc, argv, &command) != rtcblas_status_success)
        return (int)complain(&command, EXIT_USAGE);
    return (int)carry_out(&command);
}
