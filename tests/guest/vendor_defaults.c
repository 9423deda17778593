/* Every vendor function that vendors.c leaves out does nothing, and succeeds. */
#include "backend/gpu/vendor_abi.h"

static int succeed(void)
{
    return 0;
}

#define ONE(name, ...) int name(void) __attribute__((weak, alias("succeed")));
#define BOTH(field, hip, cuda, ...) ONE(hip, 0) ONE(cuda, 0)

RTC_GPU_CALLS(BOTH)
RTC_COMPILER_CALLS(BOTH)
RTC_HIP_CALLS(ONE)
RTC_CUDA_CALLS(ONE)
RTC_NVRTC_CALLS(ONE)
RTC_COMGR_CALLS(ONE)
