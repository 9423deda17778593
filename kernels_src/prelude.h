/* The language of kernels on AMD, NVIDIA and the CPU. With the files in prelude/, this has all that
 * differs between them. No other kernel file asks which it is.
 *
 * All compilers run with contraction off and the kernels spell out each fused multiply-add, so the
 * error-free steps stay exact and every back end rounds alike. */

#define RTC_PASTE_(a, b) a##_##b
#define RTC_PASTE(a, b) RTC_PASTE_(a, b)

#if defined(RTC_BACKEND_CPU)

#define RTC_FN static inline __attribute__((always_inline))
#define RTC_LONG_FN RTC_FN
#define RTC_CALLED_FN static __attribute__((noinline, unused))
#define RTC_SHARED static __thread
#define RTC_UNROLL _Pragma("GCC unroll 32")
#define RTC_NO_UNROLL
#define RTC_UNROLL_FOUR
#define RTC_UNROLL_STEP
#define RTC_BLOCK_BITS (RTC_CPU_WAVE ? RTC_GPU_BLOCK_BITS : 0)
#define RTC_RUN (RTC_CPU_WAVE ? 1 : RTC_SERIAL_RUN)

static __thread const struct rtc_cpu_lane *rtc_here;

#define RTC_THREAD (RTC_CPU_WAVE ? rtc_here->thread : 0U)
#define RTC_BLOCK_X (rtc_here->block_x)
#define RTC_BLOCK_Y (rtc_here->block_y)
#define RTC_GRID_X (rtc_here->grid_x)
#define RTC_GRID_Y (rtc_here->grid_y)

#define RTC_KERNEL(entry, args_type, blocks)                                  \
    RTC_LONG_FN void entry##_body(const args_type args);                      \
    __attribute__((visibility("default"))) void RTC_PASTE(RTC_MODULE, entry)( \
        const void *args, const struct rtc_cpu_lane *lane)                    \
    {                                                                         \
        rtc_here = lane;                                                      \
        entry##_body(*(const args_type *)args);                               \
    }                                                                         \
    RTC_LONG_FN void entry##_body(const args_type args)

#define RTC_WIDE_KERNEL RTC_KERNEL

RTC_FN char *shared_memory_of_launch(void)
{
    return rtc_here->shared;
}

#define fabs __builtin_fabs
#define fabsf __builtin_fabsf
#define fma __builtin_fma
#define fmaf __builtin_fmaf
#define frexp __builtin_frexp
#define ldexp __builtin_ldexp
#define rsqrtf(x) (1 / __builtin_sqrtf(x))
#define sqrt __builtin_sqrt

typedef rtc_u32 rtc_b128 __attribute__((vector_size(16)));

RTC_FN void *global_pointer(rtc_u64 address)
{
    return (void *)address;
}

/* Other lanes run while one waits, so each puts its own place back afterwards. */
RTC_FN void block_barrier(void)
{
    const struct rtc_cpu_lane *self = rtc_here;
    if (RTC_CPU_WAVE)
        self->barrier(self);
    rtc_here = self;
}

/* A GPU faults on a misaligned wide access, and so does its imitation. */
#define RTC_EXPECT_ALIGNED(pointer, bytes) \
    (RTC_CPU_WAVE && (rtc_u64)(pointer) % (bytes) ? __builtin_trap() : (void)0)

#else /* both GPUs */

/* AMD's compiler inlines what it must before it has simplified any of it, and then takes time in
 * the square of a kernel's loops. So in the longest kernels, it is only forced where it would not.
 */
#define RTC_LONG_FN static __device__ inline __attribute__((always_inline))
#if defined(RTC_BACKEND_HIP) && RTC_PERSISTENT
#define RTC_FN static __device__ inline
#else
#define RTC_FN RTC_LONG_FN
#endif
#define RTC_CALLED_FN static __device__ __attribute__((noinline, unused))
#define RTC_SHARED __shared__
#define RTC_UNROLL _Pragma("unroll")
#define RTC_NO_UNROLL _Pragma("unroll 1")
#define RTC_UNROLL_FOUR _Pragma("unroll 4")
#define RTC_BLOCK_BITS RTC_GPU_BLOCK_BITS
#define RTC_RUN 1

#define RTC_THREAD ((rtc_u32)threadIdx.x)
#define RTC_BLOCK_X ((rtc_u32)blockIdx.x)
#define RTC_BLOCK_Y ((rtc_u32)blockIdx.y)

/* In a kernel with many branches, AMD's compiler would leave gridDim as a call. */
#if defined(RTC_BACKEND_HIP)
RTC_FN __attribute__((flatten)) rtc_u32 blocks_along(rtc_u32 axis)
{
    return (rtc_u32)__ockl_get_num_groups(axis);
}
#define RTC_GRID_X blocks_along(0)
#define RTC_GRID_Y blocks_along(1)
#else
#define RTC_GRID_X ((rtc_u32)gridDim.x)
#define RTC_GRID_Y ((rtc_u32)gridDim.y)
#endif

/* LLVM 15 would unroll a step in part before it knows the count, and then keep packs in memory. */
#if defined(RTC_BACKEND_HIP)
#define RTC_UNROLL_STEP _Pragma("clang loop unroll(full)")
#else
#define RTC_UNROLL_STEP RTC_UNROLL
#endif

/* `blocks` is how many should fit on a multiprocessor, or 0 for no opinion. Left alone, NVIDIA's
 * compiler saves registers by issuing loads one after another; AMD's needs no telling. */
#if defined(RTC_BACKEND_CUDA)
#define RTC_BOUNDS(blocks) __launch_bounds__(1 << RTC_BLOCK_BITS, blocks)
#else
#define RTC_BOUNDS(blocks) __launch_bounds__(1 << RTC_BLOCK_BITS)
#endif

/* On sm_90 and later a kernel may start before its predecessor has finished
 * (src/backend/gpu/cuda.c), and must not touch memory until this returns. */
RTC_FN void await_predecessor(void)
{
#if defined(RTC_BACKEND_CUDA) && __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

#define RTC_BOUNDED_KERNEL(entry, args_type, bounds)                                     \
    RTC_LONG_FN void entry##_body(const args_type &args);                                \
    extern "C" __global__ void bounds RTC_PASTE(RTC_MODULE, entry)(const args_type args) \
    {                                                                                    \
        await_predecessor();                                                             \
        entry##_body(args);                                                              \
    }                                                                                    \
    RTC_LONG_FN void entry##_body(const args_type &args)

#define RTC_KERNEL(entry, args_type, blocks) \
    RTC_BOUNDED_KERNEL(entry, args_type, RTC_BOUNDS(blocks))

/* One whose blocks have any number of teams, up to those of `blocks` usual blocks. */
#define RTC_WIDE_KERNEL(entry, args_type, blocks) \
    RTC_BOUNDED_KERNEL(entry, args_type, __launch_bounds__((blocks) << RTC_BLOCK_BITS, 1))

/* Whole teams must call it. But for the shuffle, NVIDIA's compiler would work the address out again
 * from a special register wherever it is used. */
RTC_FN char *shared_memory_of_launch(void)
{
    extern __shared__ __attribute__((aligned(RTC_PACK_BYTES))) char rtc_shared_memory[];
#if defined(RTC_BACKEND_CUDA)
    return (char *)__cvta_shared_to_generic(
        __shfl_sync(~0U, (rtc_u32)__cvta_generic_to_shared(rtc_shared_memory), 0));
#else
    return rtc_shared_memory;
#endif
}

#define RTC_EXPECT_ALIGNED(pointer, bytes) ((void)0)

RTC_FN void block_barrier(void)
{
    __syncthreads();
}

#endif

#if defined(RTC_BACKEND_HIP)

/* LLVM 15 keeps a vector in memory if parts smaller than its lanes are written. */
#if defined(RTC_F16) || defined(RTC_BF16)
typedef rtc_u16 rtc_b128 __attribute__((ext_vector_type(8)));
#else
typedef rtc_u32 rtc_b128 __attribute__((ext_vector_type(4)));
#endif

/* Naming the address space gives global_load where the compiler would settle for flat_load. */
RTC_FN void *global_pointer(rtc_u64 address)
{
    return (void *)(__attribute__((address_space(1))) void *)address;
}

#define RTC_HAS_F16

RTC_FN float f16_widen(rtc_u16 bits)
{
    return (float)__builtin_bit_cast(_Float16, bits);
}

RTC_FN rtc_u16 f16_narrow(float value)
{
    return __builtin_bit_cast(rtc_u16, (_Float16)value);
}

#elif defined(RTC_BACKEND_CUDA)

typedef uint4 rtc_b128;

/* The address is hidden first: NVRTC 13.0 can loop for ever when it traces one to an argument. */
RTC_FN void *global_pointer(rtc_u64 address)
{
    asm("" : "+l"(address));
    return __cvta_global_to_generic(address);
}

#define RTC_HAS_F16

RTC_FN float f16_widen(rtc_u16 bits)
{
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
}

RTC_FN rtc_u16 f16_narrow(float value)
{
    rtc_u16 bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
}

#if __CUDA_ARCH__ >= 800
#define RTC_HAS_BF16

RTC_FN rtc_u16 bf16_narrow(float value)
{
    rtc_u16 bits;
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
}
#endif

#endif

#define RTC_BLOCK (1U << RTC_BLOCK_BITS)

/* A loop over the elements of a step: a few on a GPU, which is to unroll it, and a long run on a
 * CPU, which is to vectorise it.
 * NOLINTNEXTLINE(bugprone-macro-parentheses): k is a declarator */
#define RTC_EACH(k, count) RTC_UNROLL_STEP for (int k = 0; k < (count); k++)

RTC_FN rtc_b128 repeated_word(rtc_u32 word)
{
    const union {
        rtc_u32 words[4];
        rtc_b128 bits;
    } pack = {{word, word, word, word}};
    return pack.bits;
}

/* Of a word that is not 0. */
RTC_FN int leading_zeros(rtc_u32 word)
{
#if defined(RTC_BACKEND_CUDA)
    return __clz((int)word);
#else
    return __builtin_clz(word);
#endif
}

RTC_FN rtc_u64 high_product(rtc_u64 a, rtc_u64 b)
{
#if defined(RTC_BACKEND_CUDA)
    return __umul64hi(a, b);
#else
    return (rtc_u64)((unsigned __int128)a * b >> 64);
#endif
}
