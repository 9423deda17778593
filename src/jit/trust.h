/* Whose files may be loaded as code. A refusal is invalid_value, with the reason. */
#ifndef RTC_JIT_TRUST_H
#define RTC_JIT_TRUST_H

#include "base/error.h"

#include <stdbool.h>
#include <sys/stat.h>

/* `folder` is the status of `path`, already open. A system cache may belong to the account that
 * installed it, since the user named it, provided nobody else could have put it there. */
rtcblas_status rtc_trust_folder(const char *path, const struct stat *folder, bool is_system);

rtcblas_status rtc_trust_file(const struct stat *file, uid_t folder_owner);

#endif
