/* One run of hipRTC or NVRTC. */
#include "backend/gpu/gpu.h"

static rtcblas_status report(const struct rtc_compiler_calls *call, jit_program program,
                             jit_result result, const struct rtc_compile_job *job)
{
    struct rtc_buffer log = {0};
    size_t bytes = 0;
    if (program && call->log_size(program, &bytes) == 0 && bytes &&
        rtc_buffer_extend(&log, bytes) && call->log(program, log.data) != 0)
        rtc_buffer_free(&log);
    rtc_set_error("compiling %s for %s failed: %s\n%s", job->name,
                  rtc_target_name(job->target).text, call->describe(result), rtc_buffer_text(&log));
    rtc_buffer_free(&log);
    return result == RTC_COMPILER_OUT_OF_MEMORY ? RTC_COMPILE_HINDERED
                                                : rtcblas_status_compile_failed;
}

rtcblas_status rtc_gpu_compile(const struct rtc_compiler_calls *call,
                               const struct rtc_compile_job *job, const char *target_option,
                               struct rtc_buffer *code)
{
    const char *options[RTC_MOST_OPTIONS + 1];
    size_t count = job->target->backend->compiler->options(job->target, options);
    options[count++] = target_option;

    jit_program program = NULL;
    size_t bytes = 0;
    jit_result result = call->create(&program, job->source, job->name, 0, NULL, NULL);
    if (!result)
        result = call->compile(program, (int)count, options);
    if (!result)
        result = call->code_size(program, &bytes);
    if (!result && rtc_buffer_extend(code, bytes))
        result = call->code(program, code->data);
    const rtcblas_status status = result         ? report(call, program, result, job)
                                  : code->failed ? rtc_out_of_memory()
                                                 : rtcblas_status_success;
    if (program)
        (void)call->destroy(&program);
    return status;
}
