/* The thread's floating-point modes and flags belong to the caller.
 *
 * Between rtc_fp_enter and rtc_fp_leave, arithmetic rounds to nearest, keeps subnormals and never
 * traps, and so it does on any thread that is started meanwhile. Afterwards the modes and the flags
 * are as they were. Keep the arithmetic in a function that is called in between: a compiler may
 * move inline arithmetic across either. */
#ifndef RTC_BASE_FP_STATE_H
#define RTC_BASE_FP_STATE_H

#ifdef __x86_64__

/* <fenv.h> takes longer here than a whole warm call. Reading the registers costs a few cycles, and
 * only one that differs is written. */
#include <stdint.h>

#define RTC_SSE_FLAGS 0x3fU
#define RTC_SSE_DEFAULT 0x1f80U
#define RTC_X87_FLAGS 0xffU
#define RTC_X87_DEFAULT 0x37fU

typedef struct {
    uint32_t sse;
    uint16_t x87_control, x87_status;
} rtc_fp_state;

static inline rtc_fp_state rtc_fp_read(void)
{
    uint32_t sse;
    uint16_t control, status;
    __asm__ volatile("stmxcsr %0; fnstcw %1; fnstsw %2"
                     : "=m"(sse), "=m"(control), "=a"(status)
                     :
                     : "memory");
    return (rtc_fp_state){sse, control, status};
}

static inline void rtc_fp_write_sse(uint32_t sse)
{
    __asm__ volatile("ldmxcsr %0" : : "m"(sse) : "memory");
}

static inline void rtc_fp_write_x87(uint16_t control, uint16_t status)
{
    uint32_t environment[7];
    __asm__ volatile("fnstenv %0" : "=m"(environment) : : "memory");
    environment[0] = control;
    environment[1] = (environment[1] & ~RTC_X87_FLAGS) | (status & RTC_X87_FLAGS);
    __asm__ volatile("fldenv %0" : : "m"(environment) : "memory");
}

static inline rtc_fp_state rtc_fp_enter(void)
{
    const rtc_fp_state callers = rtc_fp_read();
    if (__builtin_expect((callers.sse & ~RTC_SSE_FLAGS) != RTC_SSE_DEFAULT, 0))
        rtc_fp_write_sse(RTC_SSE_DEFAULT | (callers.sse & RTC_SSE_FLAGS));
    if (__builtin_expect(callers.x87_control != RTC_X87_DEFAULT, 0))
        rtc_fp_write_x87(RTC_X87_DEFAULT, 0);
    return callers;
}

static inline void rtc_fp_leave(rtc_fp_state callers)
{
    const rtc_fp_state now = rtc_fp_read();
    if (__builtin_expect(now.sse != callers.sse, 0))
        rtc_fp_write_sse(callers.sse);
    if (__builtin_expect(now.x87_control != callers.x87_control ||
                             ((now.x87_status ^ callers.x87_status) & RTC_X87_FLAGS),
                         0))
        rtc_fp_write_x87(callers.x87_control, callers.x87_status);
}

#else

#include <fenv.h>

typedef fenv_t rtc_fp_state;

static inline rtc_fp_state rtc_fp_enter(void)
{
    fenv_t callers;
    (void)fegetenv(&callers);
    (void)fesetenv(FE_DFL_ENV);
    return callers;
}

static inline void rtc_fp_leave(rtc_fp_state callers)
{
    (void)fesetenv(&callers);
}

#endif

#endif
