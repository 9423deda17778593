/* Finding, identifying and binding libraries that are loaded at run time. */
#ifndef RTC_BACKEND_LIBRARY_H
#define RTC_BACKEND_LIBRARY_H

#include "backend/backend.h"
#include "base/once.h"

struct rtc_library {
    const char *stem;          /* "libhiprtc" */
    const char *suffixes[5];   /* after ".so", in order of preference; ends with null */
    const char *root_variable; /* "ROCM_PATH" */
    const char *default_root;  /* "/opt/rocm" */
};

/* Each returns a path to free, or null, and none loads anything: a warm start has to know which
 * compiler is installed without paying for it. */
char *rtc_library_loaded(const struct rtc_library *library);
char *rtc_library_beside(const struct rtc_library *library, const char *file);
/* A loaded copy, else LD_LIBRARY_PATH, the vendor's folder, then the loader's other folders. */
char *rtc_library_search(const struct rtc_library *library);

/* True if `variable` decides the matter: *path is then its value, or null for "none". */
bool rtc_library_chosen(const char *variable, char **path);

/* Whether `variable` gives a path, so that failing to load it is an error on any machine. */
bool rtc_library_is_named(const char *variable);

/* Returns `status`, and adds to a failure's reason that `variable` is set, if it is. */
rtcblas_status rtc_library_blame(const char *variable, rtcblas_status status);

/* The first file's real name and a hash of samples of all the files, so that it is the same for
 * copies and differs between builds. */
rtcblas_status rtc_identify_files(const char *const *paths, size_t count,
                                  char identity[RTC_IDENTITY_BYTES]);

struct rtc_symbol {
    const char *name;
    size_t offset; /* of the function pointer in the table */
};

/* Opens a library for the life of the process and fills `table`; fails with `failure`. */
rtcblas_status rtc_library_bind(const char *path, const struct rtc_symbol *symbols, size_t count,
                                void *table, rtcblas_status failure);

#endif
