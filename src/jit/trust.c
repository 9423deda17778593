#include "jit/trust.h"

#include "base/lock.h"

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
    if (id == 0)
        return false;
    rtc_defer_forks(); /* these take locks and load libraries */
    (void)getpwuid_r(geteuid(), &user_entry, user_text, sizeof user_text, &user);
    (void)getgrgid_r(id, &group_entry, group_text, sizeof group_text, &group);
    rtc_allow_forks();
    return user && group && user->pw_gid == id && strcmp(user->pw_name, group->gr_name) == 0 &&
           !group->gr_mem[0];
}

static bool is_of_our_group(const struct stat *file)
{
    return file->st_gid == getegid() || group_member(file->st_gid);
}

static bool group_can_write(const struct stat *file)
{
    return (file->st_mode & S_IWGRP) && !is_our_private_group(file->st_gid);
}

static bool others_can_write(const struct stat *file, bool trust_group)
{
    return (file->st_mode & S_IWOTH) ||
           (!(trust_group && is_of_our_group(file)) && group_can_write(file));
}

/* For a refusal that the setting would lift. */
static const char *hint(const struct stat *file)
{
    return is_of_our_group(file) && !(file->st_mode & S_IWOTH)
               ? "; RTCBLAS_CACHE_TRUST=group trusts its group"
               : "";
}

/* What vouches for a cache, which decides what may be above it. */
enum voucher {
    /* Swapping a folder of ours for another gains nothing, as owners are checked on open
     * descriptors, so a parent that a project's group can write to is fine. */
    ITS_OWNER,
    /* Likewise, but a set-group-ID parent gives its group to whatever anyone makes in it. */
    ITS_GROUP,
    ITS_PLACE,
    ITS_PLACE_AMONG_OUR_GROUPS,
    ITS_PLACE_IF_NO_GROUP /* not a rule: finds the parents that the setting is for */
};

static bool is_unsafe_parent(const struct stat *above, enum voucher voucher)
{
    const bool open_to_all = above->st_mode & S_IWOTH;
    switch (voucher) {
    case ITS_OWNER:
        return open_to_all && !(above->st_mode & S_ISVTX);
    case ITS_GROUP:
        return open_to_all ? (above->st_mode & (S_ISVTX | S_ISGID)) != S_ISVTX
                           : others_can_write(above, true);
    case ITS_PLACE_IF_NO_GROUP:
        return !open_to_all && group_can_write(above);
    default:
        return others_can_write(above, voucher == ITS_PLACE_AMONG_OUR_GROUPS);
    }
}

static rtcblas_status check_parents(const char *path, enum voucher voucher)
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
        else if (is_unsafe_parent(&above, voucher))
            status = rtc_fail(rtcblas_status_invalid_value,
                              "it is not trusted: other users can write to %s, above it%s", name,
                              hint(&above));
    }
    free(parent);
    return status;
}

rtcblas_status rtc_trust_folder(const char *path, const struct stat *folder, bool is_system,
                                bool trust_group)
{
    RTC_TRY(rtc_trust_file(folder, is_system ? folder->st_uid : 0, trust_group));
    if (is_us_or_root(folder->st_uid))
        return check_parents(path, ITS_OWNER);
    if (!trust_group)
        return check_parents(path, ITS_PLACE);
    return check_parents(path, is_of_our_group(folder) ? ITS_GROUP : ITS_PLACE_AMONG_OUR_GROUPS);
}

rtcblas_status rtc_trust_file(const struct stat *file, uid_t folder_owner, bool trust_group)
{
    if (!is_us_or_root(file->st_uid) && file->st_uid != folder_owner &&
        !(trust_group && is_of_our_group(file)))
        return rtc_fail(rtcblas_status_invalid_value,
                        "it is not trusted: it belongs to another user (uid %u)%s",
                        (unsigned)file->st_uid, hint(file));
    if (others_can_write(file, trust_group))
        return rtc_fail(rtcblas_status_invalid_value,
                        "it is not trusted: other users can write to it (chmod go-w mends that)%s",
                        hint(file));
    return rtcblas_status_success;
}

rtcblas_status rtc_trust_check_sharing(const char *path)
{
    struct stat folder;
    if (stat(path, &folder) == 0 && folder.st_uid == 0)
        return rtcblas_status_success;
    return check_parents(path, ITS_PLACE_IF_NO_GROUP);
}
