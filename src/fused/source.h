/* From a plan to kernel text. Every name and number in it is made here from the graph, so nothing
 * that a user typed reaches a compiler. */
#ifndef RTC_FUSED_SOURCE_H
#define RTC_FUSED_SOURCE_H

#include "fused/plan.h"

/* Appends the functions that kernels_src/fused/step.h lists to `text`, and the members of scalars_t
 * to `members`. Returns how many members there are. */
int rtc_write_source(struct rtc_plan *plan, struct rtc_buffer *text, struct rtc_buffer *members);

#endif
