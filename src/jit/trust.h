/* Whose files may be loaded as code. A refusal is invalid_value, with the reason. */
#ifndef RTC_JIT_TRUST_H
#define RTC_JIT_TRUST_H

#include "base/error.h"

#include <stdbool.h>
#include <sys/stat.h>

/* `folder` is the status of `path`, already open. A system cache may belong to the account that
 * installed it, since the user named it, provided nobody else could have put it there. With
 * `trust_group`, whoever shares a group with the user counts as the user for that group's files. */
rtcblas_status rtc_trust_folder(const char *path, const struct stat *folder, bool is_system,
                                bool trust_group);

rtcblas_status rtc_trust_file(const struct stat *file, uid_t folder_owner, bool trust_group);

/* Fails if other users will refuse this folder as a system cache, unless they trust their group. */
rtcblas_status rtc_trust_check_sharing(const char *path);

#endif
