/* All the library's locking. A fork never leaves the child with a lock that nobody will release. */
#ifndef RTC_BASE_LOCK_H
#define RTC_BASE_LOCK_H

/* Starts at 1, and is higher in a child than in its parent. */
extern unsigned rtc_fork_generation;

/* The one lock for the process's lists and tables; a fork waits for it. Hold it briefly, and call
 * nothing meanwhile that may lock: nothing else in this file, no setting, no back end. */
void rtc_lock(void);
void rtc_unlock(void);

/* A lock for long work, such as a compile. It starts zeroed and needs no destroying. A fork does
 * not wait for it, and the child finds it free, so work that was cut short must be safe to repeat.
 */
struct rtc_turn {
    unsigned taken_in; /* a fork generation, or 0 */
};

void rtc_turn_take(struct rtc_turn *turn);
void rtc_turn_end(struct rtc_turn *turn);

/* A fork waits while any thread is between these two, which exclude nothing else and may nest. Put
 * them around calls that a child could not recover from, such as those into the dynamic loader. */
void rtc_defer_forks(void);
void rtc_allow_forks(void);

#endif
