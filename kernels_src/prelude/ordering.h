/* What passes between blocks, and to the host. The CPU's versions state the contracts. */

#if defined(RTC_BACKEND_CPU)

/* Numbers `count` callers from 0, and orders nothing else. The last leaves the counter at 0. */
RTC_FN rtc_u32 take_ticket(rtc_u32 *counter, rtc_u32 count)
{
    const rtc_u32 ticket = __atomic_fetch_add(counter, 1U, __ATOMIC_RELAXED);
    if (ticket == count - 1)
        __atomic_store_n(counter, 0U, __ATOMIC_RELAXED);
    return ticket;
}

/* Whether this is the last of `count` callers. That one sees what the others wrote before their
 * calls, and leaves the counter at 0. */
RTC_FN int takes_last_ticket(rtc_u32 *counter, rtc_u32 count)
{
    if (__atomic_fetch_add(counter, 1U, __ATOMIC_ACQ_REL) != count - 1)
        return 0;
    __atomic_store_n(counter, 0U, __ATOMIC_RELAXED);
    return 1;
}

/* Whoever has awaited a count sees what was written before it was published. */
RTC_FN void publish_count(rtc_u32 *counter, rtc_u32 count)
{
    __atomic_store_n(counter, count, __ATOMIC_RELEASE);
}

/* The same, for a count that each of several callers raises by one. */
RTC_FN void publish_arrival(rtc_u32 *counter)
{
    __atomic_fetch_add(counter, 1U, __ATOMIC_RELEASE);
}

/* These three order nothing. The first gives the old count, and the second is for waiting. */
RTC_FN rtc_u32 add_to_count(rtc_u32 *counter, rtc_u32 more)
{
    return __atomic_fetch_add(counter, more, __ATOMIC_RELAXED);
}

int sched_yield(void);

RTC_FN rtc_u32 poll_count(rtc_u32 *counter)
{
    sched_yield();
    return __atomic_load_n(counter, __ATOMIC_RELAXED);
}

RTC_FN void set_count(rtc_u32 *counter, rtc_u32 count)
{
    __atomic_store_n(counter, count, __ATOMIC_RELAXED);
}

/* Gives the count that it found. Counts may wrap, and `least` is less than 2^31 ahead. */
RTC_FN rtc_u32 await_count(rtc_u32 *counter, rtc_u32 least)
{
    rtc_u32 count;
    for (rtc_u32 spins = 0;
         (int)((count = __atomic_load_n(counter, __ATOMIC_ACQUIRE)) - least) < 0;)
        if (++spins % 4096 == 0) /* another thread may be waiting for this core */
            sched_yield();
    return count;
}

RTC_FN void post_to_host(rtc_u64 *mailbox, rtc_u64 value)
{
    __atomic_store_n(mailbox, value, __ATOMIC_RELEASE);
}

RTC_FN void keep_least(rtc_u64 *least, rtc_u64 value)
{
    rtc_u64 seen = __atomic_load_n(least, __ATOMIC_RELAXED);
    while (value < seen &&
           !__atomic_compare_exchange_n(least, &seen, value, 1, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        ;
}

#elif defined(RTC_BACKEND_HIP)

/* Waits until this wave's stores and cache operations are done. It is assembly because the compiler
 * drops waits of its own that it takes for idle, even the one that must follow buffer_wbl2. */
RTC_FN void await_stores(void)
{
    asm volatile(".if .amdgcn.gfx_generation_number >= 12\n s_wait_storecnt 0\n"
                 ".elseif .amdgcn.gfx_generation_number >= 10\n s_waitcnt_vscnt null, 0\n"
                 ".else\n s_waitcnt vmcnt(0)\n"
                 ".endif" ::
                     : "memory");
}

/* Every release is this, and then a relaxed atomic. */
#define RTC_RELEASE(scope) (__builtin_amdgcn_fence(__ATOMIC_RELEASE, scope), await_stores())

/* Not by the wrapping increment, which PCIe lacks: a caller's workspace may be host memory. */
RTC_FN rtc_u32 take_ticket(rtc_u32 *counter, rtc_u32 count)
{
    const rtc_u32 ticket =
        __hip_atomic_fetch_add(counter, 1U, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    if (ticket == count - 1)
        __hip_atomic_store(counter, 0U, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    return ticket;
}

/* Acquiring empties caches that other blocks are still using, so only the last caller does. */
RTC_FN int takes_last_ticket(rtc_u32 *counter, rtc_u32 count)
{
    RTC_RELEASE("agent");
    const int is_last = __hip_atomic_fetch_add(counter, 1U, __ATOMIC_RELAXED,
                                               __HIP_MEMORY_SCOPE_AGENT) == count - 1;
    if (is_last) {
        __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
        __hip_atomic_store(counter, 0U, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    }
    await_stores();
    return is_last;
}

RTC_FN void publish_count(rtc_u32 *counter, rtc_u32 count)
{
    RTC_RELEASE("agent");
    __hip_atomic_store(counter, count, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

RTC_FN rtc_u32 add_to_count(rtc_u32 *counter, rtc_u32 more)
{
    return __hip_atomic_fetch_add(counter, more, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

RTC_FN void publish_arrival(rtc_u32 *counter)
{
    RTC_RELEASE("agent");
    add_to_count(counter, 1U);
}

RTC_FN rtc_u32 poll_count(rtc_u32 *counter)
{
    return __hip_atomic_load(counter, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

RTC_FN void set_count(rtc_u32 *counter, rtc_u32 count)
{
    __hip_atomic_store(counter, count, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

/* Acquiring empties the caches, so it is done once. */
RTC_FN rtc_u32 await_count(rtc_u32 *counter, rtc_u32 least)
{
    rtc_u32 count;
    while ((int)((count = poll_count(counter)) - least) < 0)
        __builtin_amdgcn_s_sleep(1);
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "agent");
    return count;
}

RTC_FN void post_to_host(rtc_u64 *mailbox, rtc_u64 value)
{
    RTC_RELEASE("");
    __hip_atomic_store(mailbox, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
}

RTC_FN void keep_least(rtc_u64 *least, rtc_u64 value)
{
    __hip_atomic_fetch_min(least, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

#else

RTC_FN rtc_u32 take_ticket(rtc_u32 *counter, rtc_u32 count)
{
    return atomicInc(counter, count - 1);
}

RTC_FN int takes_last_ticket(rtc_u32 *counter, rtc_u32 count)
{
    rtc_u32 ticket;
#if __CUDA_ARCH__ >= 700
    asm volatile("atom.acq_rel.gpu.inc.u32 %0, [%1], %2;"
                 : "=r"(ticket)
                 : "l"(counter), "r"(count - 1)
                 : "memory");
#else
    __threadfence();
    ticket = atomicInc(counter, count - 1);
    __threadfence();
#endif
    return ticket == count - 1;
}

RTC_FN void publish_count(rtc_u32 *counter, rtc_u32 count)
{
#if __CUDA_ARCH__ >= 700
    asm volatile("st.release.gpu.u32 [%0], %1;" ::"l"(counter), "r"(count) : "memory");
#else
    __threadfence();
    *(volatile rtc_u32 *)counter = count;
#endif
}

RTC_FN void publish_arrival(rtc_u32 *counter)
{
#if __CUDA_ARCH__ >= 700
    asm volatile("red.release.gpu.global.add.u32 [%0], 1;" ::"l"(__cvta_generic_to_global(counter))
                 : "memory");
#else
    __threadfence();
    atomicAdd(counter, 1U);
#endif
}

RTC_FN rtc_u32 add_to_count(rtc_u32 *counter, rtc_u32 more)
{
    return atomicAdd(counter, more);
}

RTC_FN rtc_u32 poll_count(rtc_u32 *counter)
{
    return *(volatile rtc_u32 *)counter;
}

RTC_FN void set_count(rtc_u32 *counter, rtc_u32 count)
{
    *(volatile rtc_u32 *)counter = count;
}

RTC_FN rtc_u32 await_count(rtc_u32 *counter, rtc_u32 least)
{
    rtc_u32 count;
    do {
#if __CUDA_ARCH__ >= 700
        asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(count) : "l"(counter) : "memory");
#else
        count = *(volatile rtc_u32 *)counter;
        __threadfence();
#endif
    } while ((int)(count - least) < 0);
    return count;
}

/* The value is its own flag, so there is nothing to order before it. */
RTC_FN void post_to_host(rtc_u64 *mailbox, rtc_u64 value)
{
    *(volatile rtc_u64 *)mailbox = value;
}

RTC_FN void keep_least(rtc_u64 *least, rtc_u64 value)
{
    atomicMin(least, value);
}

#endif

/* The barrier after which one thread may release the whole block's stores, by a ticket or a count.
 * AMD's plain barrier does not wait for stores, and a release waits only for its own wave's. */
RTC_FN void barrier_before_release(void)
{
#if defined(RTC_BACKEND_HIP)
    await_stores();
#endif
    block_barrier();
}
