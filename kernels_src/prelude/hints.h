/* What steers the compilers and the caches. None of it changes a result. */

/* Hides a value from the optimiser, so that what follows from it is not hoisted out of a loop. */
RTC_FN rtc_u32 recomputed(rtc_u32 value)
{
#if defined(RTC_BACKEND_CUDA)
    asm volatile("" : "+r"(value));
#endif
    return value;
}

/* The same for RTC_THREAD, and on both GPUs. */
RTC_FN int recomputed_thread(void)
{
    rtc_u32 thread = recomputed(RTC_THREAD);
#if defined(RTC_BACKEND_HIP)
    asm volatile("" : "+v"(thread));
#endif
    return (int)thread;
}

/* For a value that the whole block has. AMD's compiler then keeps it in a scalar register. */
RTC_FN rtc_u32 same_in_block(rtc_u32 value)
{
#if defined(RTC_BACKEND_HIP)
    return (rtc_u32)__builtin_amdgcn_readfirstlane((int)value);
#else
    return value;
#endif
}

/* For a value that the whole team has, which must all call it. NVIDIA's compiler then knows that no
 * branch on it splits the team, and spares each later shuffle a test and some moves. */
RTC_FN rtc_u32 same_in_team(rtc_u32 value)
{
#if defined(RTC_BACKEND_CUDA)
    return __shfl_sync(~0U, value, 0);
#else
    return value;
#endif
}

/* ROCm 7 would merge a load of global memory with one of an argument into a flat_load. */
RTC_FN void keep_load_in_branch(void)
{
#if defined(RTC_BACKEND_HIP)
    asm volatile("");
#endif
}

/* Keeps a seldom taken branch from being turned into selections, which always take their time. */
RTC_FN void keep_branch(void)
{
#if !defined(RTC_BACKEND_CPU)
    asm volatile("");
#endif
}

/* NVIDIA's compiler would put off each conditional load until its result is used, and so wait for
 * them one by one. The whole team must call it. */
RTC_FN void keep_loads_together(void)
{
#if defined(RTC_BACKEND_CUDA)
    __syncwarp();
#endif
}

/* AMD's compiler would spread loads that have no guard among their uses, to spare registers. */
RTC_FN void end_unguarded_round(void)
{
#if defined(RTC_BACKEND_HIP)
#if __has_builtin(__builtin_amdgcn_sched_barrier) /* which early ROCm 5 lacks */
    __builtin_amdgcn_sched_barrier(0);
#endif
#endif
}

/* AMD's compiler would move the first use of a conditional load up beside it, and so wait for the
 * loads one by one. No use of a variable moves above this, which costs no instruction. A pair goes
 * through it as a vector, which keeps it in the registers that it was loaded into. */
#if defined(RTC_BACKEND_HIP)
#define RTC_KEEP_USES_BELOW(variable) asm("" : "+v"(variable))
#define RTC_KEEP_USES_OF_PAIR_BELOW(type, parts)                 \
    do {                                                         \
        typedef type pair_t __attribute__((ext_vector_type(2))); \
        pair_t pair = {(parts)[0], (parts)[1]};                  \
        RTC_KEEP_USES_BELOW(pair);                               \
        (parts)[0] = pair[0], (parts)[1] = pair[1];              \
    } while (0)
#else
#define RTC_KEEP_USES_BELOW(variable) ((void)0)
#define RTC_KEEP_USES_OF_PAIR_BELOW(type, parts) ((void)0)
#endif

/* AMD's compiler would put off working out a value, and then wait in the middle of a round: a
 * Radeon's long multiplication, for one, names a register that a load may be filling. */
#if defined(RTC_BACKEND_HIP)
#define RTC_HAVE_READY(value) asm volatile("" ::"v"(value))
#else
#define RTC_HAVE_READY(value) ((void)0)
#endif

/* Where some path has left a load unused, AMD's compiler waits for it when its register is next
 * wanted, which may be in the middle of every round. This waits once instead. */
RTC_FN void settle_loads(void)
{
#if defined(RTC_BACKEND_HIP) && !defined(__GFX12__)
    __builtin_amdgcn_s_waitcnt(0);
#endif
}

/* NVIDIA's compiler would split this store where it has computed the words one by one. */
RTC_FN void store_wide(void *to, rtc_b128 bits)
{
#if defined(RTC_BACKEND_CUDA)
    asm volatile("st.global.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(__cvta_generic_to_global(to)),
                 "r"(bits.x), "r"(bits.y), "r"(bits.z), "r"(bits.w)
                 : "memory");
#else
    *(rtc_b128 *)to = bits;
#endif
}

/* Loads what will not be wanted again soon, and so should be the first to leave the caches. */
#if defined(RTC_BACKEND_CUDA)
#define RTC_LOAD_ONCE(from) __ldcs(from)
#elif defined(RTC_BACKEND_HIP)
#define RTC_LOAD_ONCE(from) __builtin_nontemporal_load(from)
#else
#define RTC_LOAD_ONCE(from) (*(from))
#endif

/* A hint that the memory will be wanted soon. */
RTC_FN void prefetch(const void *address)
{
#if defined(RTC_BACKEND_CUDA)
    asm volatile("prefetch.L2 [%0];" ::"l"(address));
#endif
}
