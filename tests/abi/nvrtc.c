#include "compare.h"

#include <nvrtc.h>

typedef nvrtcResult jit_result;
typedef nvrtcProgram jit_program;
typedef const char *const *jit_strings;

#define CALL(field, hip, cuda, result, parameters) SAME_PROTOTYPE(cuda, result, parameters)

PASSED_AS(jit_result, int)
PASSED_AS(jit_program, void *)
RTC_COMPILER_CALLS(CALL)
RTC_NVRTC_CALLS(SAME_PROTOTYPE)
SAME_VALUE(NVRTC_SUCCESS, 0)
SAME_VALUE(NVRTC_ERROR_OUT_OF_MEMORY, RTC_COMPILER_OUT_OF_MEMORY)
