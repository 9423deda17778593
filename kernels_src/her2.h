/* her2's arithmetic, for rank2.h: the prime is the complex conjugate. */
#define RTC_CONJUGATE 1
