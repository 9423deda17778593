#!/bin/sh
# run_warmed.sh RTC_WARM TEST: runs the test with no compiling allowed, from what rtc-warm builds
# with no filter. Where there is no device to warm for, the test says whether that is a skip.
"$1"
RTCBLAS_COMPILE=never exec "$2"
