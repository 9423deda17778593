/* syr2's arithmetic, for rank2.h: the prime changes nothing. */
#define RTC_CONJUGATE 0
