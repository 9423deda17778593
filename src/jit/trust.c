#include "jit/trust.h"

#include <errno.h>
#include <grp.h>
#include <pwd.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool is_us_or_root(uid_t owner)
{
    return owner == geteuid() || owner == 0;
}

/* Many systems give each user a group of their own and a umask of 002. */
static bool is_our_private_group(gid_t id)
{
    char user_text[4096], group_text[4096];
    struct passwd user_entry, *user = NULL;
    struct group group_entry, *group = NULL;
    return id != 0 && getpwuid_r(geteuid(), &user_entry, user_text, sizeof user_text, &user) == 0 &&
           user && getgrgid_r(id, &group_entry, group_text, sizeof group_text, &group) == 0 &&
           group && user->pw_gid == id && strcmp(user->pw_name, group->gr_name) == 0 &&
           !group->gr_mem[0];
}

static bool others_can_write(const struct stat *file)
{
    return (file->st_mode & S_IWOTH) ||
           ((file->st_mode & S_IWGRP) && !is_our_private_group(file->st_gid));
}

/* Swapping a folder of ours for another gains nothing, as owners are checked on open descriptors,
 * so a parent that a project's group can write to is fine. A third party's folder has only its
 * place to vouch for it. */
static rtcblas_status check_parents(const char *path, bool third_party)
{
    char *parent = realpath(path, NULL);
    if (!parent)
        return rtc_fail(rtcblas_status_invalid_value, "%s", strerror(errno));
    rtcblas_status status = rtcblas_status_success;
    for (char *slash; !status && (slash = strrchr(parent, '/')) != NULL;) {
        struct stat above;
        *slash = '\0';
        const char *name = *parent ? parent : "/";
        if (stat(name, &above) != 0)
            status = rtc_fail(rtcblas_status_invalid_value, "%s: %s", name, strerror(errno));
        else if (third_party ? others_can_write(&above)
                             : (above.st_mode & (S_IWOTH | S_ISVTX)) == S_IWOTH)
            status = rtc_fail(rtcblas_status_invalid_value,
                              "it is not trusted: other users can write to %s, above it", name);
    }
    free(parent);
    return status;
}

rtcblas_status rtc_trust_folder(const char *path, const struct stat *folder, bool is_system)
{
    RTC_TRY(rtc_trust_file(folder, is_system ? folder->st_uid : 0));
    return check_parents(path, !is_us_or_root(folder->st_uid));
}

rtcblas_status rtc_trust_file(const struct stat *file, uid_t folder_owner)
{
    if (!is_us_or_root(file->st_uid) && file->st_uid != folder_owner)
        return rtc_fail(rtcblas_status_invalid_value,
                        "it is not trusted: it belongs to another user (uid %u)",
                        (unsigned)file->st_uid);
    if (others_can_write(file))
        return rtc_fail(rtcblas_status_invalid_value,
                        "it is not trusted: other users can write to it (chmod go-w mends that)");
    return rtcblas_status_success;
}
