#ifndef RTC_TESTS_FUZZ_H
#define RTC_TESTS_FUZZ_H

#include "backend/backend.h"

#include <assert.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline bool same_target(const struct rtc_target *a, const struct rtc_target *b)
{
    return a->backend == b->backend &&
           strcmp(rtc_target_name(a).text, rtc_target_name(b).text) == 0;
}

#endif
