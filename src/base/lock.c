#include "base/lock.h"

#include <pthread.h>

unsigned rtc_fork_generation = 1;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER; /* a turn or a deferral has ended */
static unsigned deferrals;

void rtc_lock(void)
{
    pthread_mutex_lock(&lock);
}

void rtc_unlock(void)
{
    pthread_mutex_unlock(&lock);
}

/* A thread that was cancelled here would die holding the lock. */
static void await_change(void)
{
    int cancel_state = 0;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    pthread_cond_wait(&changed, &lock);
    pthread_setcancelstate(cancel_state, &cancel_state);
}

void rtc_turn_take(struct rtc_turn *turn)
{
    rtc_lock();
    while (turn->taken_in == rtc_fork_generation)
        await_change();
    turn->taken_in = rtc_fork_generation;
    rtc_unlock();
}

void rtc_turn_end(struct rtc_turn *turn)
{
    rtc_lock();
    turn->taken_in = 0;
    pthread_cond_broadcast(&changed);
    rtc_unlock();
}

void rtc_defer_forks(void)
{
    rtc_lock();
    deferrals++;
    rtc_unlock();
}

void rtc_allow_forks(void)
{
    rtc_lock();
    if (--deferrals == 0)
        pthread_cond_broadcast(&changed);
    rtc_unlock();
}

static void before_fork(void)
{
    rtc_lock();
    while (deferrals > 0)
        await_change();
}

static void in_child(void)
{
    rtc_fork_generation++;
    pthread_cond_init(&changed, NULL); /* its waiters did not come along */
    rtc_unlock();
}

__attribute__((constructor)) static void watch_forks(void)
{
    (void)pthread_atfork(before_fork, rtc_unlock, in_child);
}
