/* What passes between the lanes of a team, all of which must make the call.
 *
 * shuffle_xor gives each lane the words of lane `own ^ mask`. swap_lanes is the same, and quicker
 * on AMD, for a mask that is a power of two and the same in the whole team. The count is a
 * constant. */

#if defined(RTC_BACKEND_CPU)

RTC_FN void shuffle_xor(rtc_u32 *words, int count, rtc_u32 mask)
{
    const struct rtc_cpu_lane *self = rtc_here;
    self->shuffle(self, words, count, mask);
    rtc_here = self;
}

RTC_FN void swap_lanes(rtc_u32 *words, int count, rtc_u32 mask)
{
    if (__builtin_popcount(mask) != 1) /* which would go wrong on AMD */
        __builtin_trap();
    shuffle_xor(words, count, mask);
}

#elif defined(RTC_BACKEND_HIP)

RTC_FN rtc_u32 lane_in_wave(void)
{
    return __builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0U));
}

RTC_FN void shuffle_xor(rtc_u32 *words, int count, rtc_u32 mask)
{
    const rtc_u32 lane = lane_in_wave();
    RTC_UNROLL
    for (int i = 0; i < count; i++)
        words[i] = (rtc_u32)__builtin_amdgcn_ds_bpermute((int)((lane ^ mask) * 4), (int)words[i]);
}

/* DPP moves a word within 16 lanes, with no trip through the local data share. */
#define RTC_DPP(word, pattern) __builtin_amdgcn_update_dpp(0, word, pattern, 0xf, 0xf, true)
#define RTC_QUAD_XOR(mask) (0xe4 ^ (mask)*0x55) /* each pair of bits names a lane's source */
#define RTC_MIRROR_EIGHTS 0x141
#define RTC_ROTATE_BY_EIGHT 0x128
#define RTC_SWIZZLE_XOR(mask) ((mask) << 10 | 0x1f)

/* LLVM would fold a DPP move into the instruction that uses it. In a reversed one, such as
 * v_subrev_u32, the hardware then moves the wrong operand (llvm-project#216835). */
RTC_FN rtc_u32 kept_as_move(int word)
{
    asm("" : "+v"(word));
    return (rtc_u32)word;
}

/* The patterns must be constants, so a mask that is not costs a few branches. The words are copied
 * first, or LLVM would keep them in memory. */
RTC_FN void swap_lanes(rtc_u32 *words, int count, rtc_u32 mask)
{
    int held[RTC_SHUFFLE_WORDS];
    RTC_EACH (i, count)
        held[i] = (int)words[i];
    if (mask == 1)
        RTC_EACH (i, count)
            held[i] = RTC_DPP(held[i], RTC_QUAD_XOR(1));
    else if (mask == 2)
        RTC_EACH (i, count)
            held[i] = RTC_DPP(held[i], RTC_QUAD_XOR(2));
    else if (mask == 4)
        RTC_EACH (i, count)
            held[i] = RTC_DPP(RTC_DPP(held[i], RTC_MIRROR_EIGHTS), RTC_QUAD_XOR(3));
    else if (mask == 8)
        RTC_EACH (i, count)
            held[i] = RTC_DPP(held[i], RTC_ROTATE_BY_EIGHT);
    else
        RTC_EACH (i, count)
            held[i] = __builtin_amdgcn_ds_swizzle(held[i], RTC_SWIZZLE_XOR(16));
    RTC_EACH (i, count)
        words[i] = kept_as_move(held[i]);
}

#else

RTC_FN void shuffle_xor(rtc_u32 *words, int count, rtc_u32 mask)
{
    RTC_UNROLL
    for (int i = 0; i < count; i++)
        words[i] = __shfl_xor_sync(~0U, words[i], (int)mask);
}

#define swap_lanes shuffle_xor

#endif

/* Gives each `lane` of a team the words of the same one, `source`. Any other team of the block that
 * is in the same call must have the same words, since an AMD wave can hold two. Both GPUs'
 * compilers know that the results are alike, and so that no branch on them can split the team. */
RTC_FN void broadcast_in_lone_team(rtc_u32 *words, int count, int lane, int source)
{
#if defined(RTC_BACKEND_HIP)
    const int team = __builtin_amdgcn_readfirstlane((int)lane_in_wave()) & 1 << RTC_TEAM_BITS;
    RTC_UNROLL
    for (int i = 0; i < count; i++)
        words[i] = (rtc_u32)__builtin_amdgcn_readlane((int)words[i], team + source);
#elif defined(RTC_BACKEND_CUDA)
    RTC_UNROLL
    for (int i = 0; i < count; i++)
        words[i] = __shfl_sync(~0U, words[i], source);
#else
    shuffle_xor(words, count, (rtc_u32)(lane ^ source));
#endif
}

/* Each lane then sees what the others have stored. */
RTC_FN void team_barrier(void)
{
#if defined(RTC_BACKEND_CUDA)
    __syncwarp();
#elif defined(RTC_BACKEND_HIP)
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
#else
    rtc_u32 word = 0;
    if (RTC_BLOCK > 1)
        shuffle_xor(&word, 1, 0);
#endif
}

RTC_FN int any_in_team(int holds)
{
#if defined(RTC_BACKEND_CUDA)
    return __any_sync(~0U, holds);
#else
    for (rtc_u32 bit = 0; bit < RTC_TEAM_BITS && RTC_BLOCK > 1; bit++) {
        rtc_u32 other = holds != 0;
        swap_lanes(&other, 1, 1U << bit);
        holds = holds || other;
    }
    return holds;
#endif
}

RTC_FN rtc_u32 greatest_in_team(rtc_u32 value)
{
#if defined(RTC_BACKEND_CUDA) && __CUDA_ARCH__ >= 800
    return __reduce_max_sync(~0U, value);
#else
    RTC_UNROLL
    for (rtc_u32 bit = 0; bit < RTC_TEAM_BITS; bit++) {
        rtc_u32 other = value;
        swap_lanes(&other, 1, 1U << bit);
        value = other > value ? other : value;
    }
    return value;
#endif
}
