#include "compare.h"

#include <hip/hiprtc.h>

typedef hiprtcResult jit_result;
typedef hiprtcProgram jit_program;
typedef EITHER_TYPE(HAS_PROTOTYPE(hiprtcCompileProgram, jit_result,
                                  (jit_program, int, const char **)),
                    const char **, const char *const *) jit_strings;

#define CALL(field, hip, cuda, result, parameters) SAME_PROTOTYPE(hip, result, parameters)

PASSED_AS(jit_result, int)
PASSED_AS(jit_program, void *)
RTC_COMPILER_CALLS(CALL)
SAME_VALUE(HIPRTC_SUCCESS, 0)
SAME_VALUE(HIPRTC_ERROR_OUT_OF_MEMORY, RTC_COMPILER_OUT_OF_MEMORY)
