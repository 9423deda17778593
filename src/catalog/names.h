/* Routines, types and increments as people type them, in any letter case. A failure gives the name
 * and the valid ones. */
#ifndef RTC_CATALOG_NAMES_H
#define RTC_CATALOG_NAMES_H

#include "base/error.h"
#include "catalog/routine.h"

rtcblas_status rtc_routine_parse(const char *name, rtcblas_routine *routine);
rtcblas_status rtc_type_parse(const char *name, enum rtc_type_id *type);
rtcblas_status rtc_increment_parse(const char *text, int64_t *increment);

#endif
