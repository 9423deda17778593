#include "blas/numerics.h"

#include "blas/shape.h"

#include <inttypes.h>
#include <math.h>

#define NOTHING_FOUND UINT64_MAX

/* A bit per operand. Scalars that steer a routine (c, s, param, alpha) are not scanned. */
static const unsigned scanned[RTC_ROUTINE_COUNT][2] = {
    [rtcblas_routine_nrm2] = {0x1, 0x0},  [rtcblas_routine_rot] = {0x3, 0x3},
    [rtcblas_routine_rotg] = {0x3, 0xf},  [rtcblas_routine_rotm] = {0x3, 0x3},
    [rtcblas_routine_rotmg] = {0xf, 0xf}, [rtcblas_routine_her2] = {0xe, 0x8},
    [rtcblas_routine_syr2] = {0xe, 0x8},
};

enum {
    ROTG_C = 2,
    RANK2_A = 3
};

static struct rtc_scan_args describe(const struct rtc_call *call, enum rtc_type type,
                                     size_t operand)
{
    const rtcblas_arguments *arguments = &call->arguments;
    const enum rtc_increments kind = rtc_routines[call->routine].increments;
    const bool lenient =
        call->handle->dispatcher.settings.check_numerics & rtcblas_check_numerics_mode_only_nan_inf;
    struct rtc_scan_args scan = {
        .rows = kind == RTC_NO_VECTORS ? 1 : arguments->n,
        .columns = 1,
        .inc = kind == RTC_NO_VECTORS ? 0 : arguments->operands[operand].inc,
        .batch = arguments->batch_count,
        .width = kind == RTC_NO_VECTORS && operand == ROTG_C ? 1 : rtc_types[type].width,
        .shape = RTC_SCAN_ALL,
        .limit = lenient ? RTC_NUMBER_SUBNORMAL : RTC_NUMBER_FINE,
        .indirect = arguments->pointer_arrays != 0,
    };
    if (kind == RTC_BESIDE_MATRIX && operand == RANK2_A) {
        scan.columns = arguments->n;
        scan.ld = scan.inc;
        scan.inc = 1;
        scan.shape = arguments->uplo == rtcblas_fill_upper ? RTC_SCAN_UPPER : RTC_SCAN_LOWER;
    }
    scan.data = rtc_vector_at(arguments, operand, scan.inc,
                              (size_t)scan.width * rtc_types[type].real_bytes);
    return scan;
}

static unsigned classify(int fp_class)
{
    return fp_class == FP_NAN         ? RTC_NUMBER_NAN
           : fp_class == FP_INFINITE  ? RTC_NUMBER_INF
           : fp_class == FP_SUBNORMAL ? RTC_NUMBER_SUBNORMAL
                                      : RTC_NUMBER_FINE;
}

/* Host-mode rotg and rotmg: one number per item. */
static uint64_t scan_host(const struct rtc_call *call, size_t real_bytes, size_t operand,
                          const struct rtc_scan_args *scan)
{
    for (int64_t item = 0; item < scan->batch; item++) {
        const void *number =
            rtc_host_item(&call->arguments, operand, scan->width * real_bytes, item);
        uint64_t worst = RTC_NUMBER_FINE;
        for (unsigned part = 0; part < scan->width; part++)
            worst = rtc_min(worst, classify(real_bytes == sizeof(float)
                                                ? fpclassify(((const float *)number)[part])
                                                : fpclassify(((const double *)number)[part])));
        if (worst < scan->limit)
            return (uint64_t)item * 4 + worst;
    }
    return NOTHING_FOUND;
}

static rtcblas_status scan_device(const struct rtc_call *call, struct rtc_scan_args *scan,
                                  uint64_t *finding)
{
    rtcblas_handle handle = call->handle;
    const struct rtc_device *device = &handle->dispatcher.device;
    const uint64_t lines = (uint64_t)scan->columns * (uint64_t)scan->batch;
    const uint64_t across = rtc_chunks((uint64_t)scan->rows, rtc_block_bits(device));
    const uint64_t columns = device->serial ? 1 : rtc_min(across, rtc_resident_blocks(device));
    const struct rtc_shape shape = {columns, rtc_min(lines, rtc_resident_blocks(device) / columns),
                                    (double)lines * (double)scan->rows * sizeof(double)};
    void *least = NULL;
    RTC_TRY(rtc_staging_take(handle, sizeof *finding, &least));
    scan->finding = (uintptr_t)least;
    rtcblas_status status = RTC_DEVICE(handle, fill, least, 0xff, sizeof *finding, handle->stream);
    if (!status)
        status = rtc_launch(call, RTC_ENTRY_SCAN, shape, scan, sizeof *scan);
    if (!status)
        status = rtcblas_download(handle, finding, least, sizeof *finding);
    rtc_staging_give_back(handle, least);
    return status;
}

static rtcblas_status report(const struct rtc_call *call, const char *stage, const char *operand,
                             const struct rtc_scan_args *scan, uint64_t finding)
{
    static const char *const classes[] = {"NaN", "Inf", "subnormal"};
    const struct rtc_settings *settings = &call->handle->dispatcher.settings;
    const unsigned mode = settings->check_numerics;
    if (finding == NOTHING_FOUND) {
        if (mode & rtcblas_check_numerics_mode_info)
            rtc_log(&settings->log, rtcblas_log_numerics, "%s: %s %s is fine", call->name, stage,
                    operand);
        return rtcblas_status_success;
    }

    const uint64_t index = finding / 4, line = index / (uint64_t)scan->rows;
    struct rtc_buffer text = {0};
    rtc_buffer_printf(&text, "%s %s", stage, operand);
    if (scan->shape != RTC_SCAN_ALL)
        rtc_buffer_printf(&text, "[%" PRIu64 ",%" PRIu64 "]", index % (uint64_t)scan->rows,
                          line % (uint64_t)scan->columns);
    else if (rtc_routines[call->routine].increments != RTC_NO_VECTORS)
        rtc_buffer_printf(&text, "[%" PRIu64 "]", index % (uint64_t)scan->rows);
    if (scan->batch > 1)
        rtc_buffer_printf(&text, " of batch item %" PRIu64, line / (uint64_t)scan->columns);
    rtc_buffer_printf(&text, " is %s", classes[finding % 4 % RTC_COUNT(classes)]);

    if (mode & (rtcblas_check_numerics_mode_info | rtcblas_check_numerics_mode_warn))
        rtc_log(&settings->log, rtcblas_log_numerics, "%s: %s", call->name, rtc_buffer_text(&text));
    const rtcblas_status status =
        mode & rtcblas_check_numerics_mode_fail
            ? rtc_fail(rtcblas_status_check_numerics_fail, "%s", rtc_buffer_text(&text))
            : rtcblas_status_success;
    rtc_buffer_free(&text);
    return status;
}

rtcblas_status rtc_scan_operands(const struct rtc_call *call, enum rtc_type type,
                                 enum rtc_stage stage)
{
    const bool on_host =
        rtc_routines[call->routine].increments == RTC_NO_VECTORS && rtc_host_mode(call);
    bool capturing = false;
    if (!on_host)
        RTC_TRY(RTC_DEVICE(call->handle, is_capturing, call->handle->stream, &capturing));

    for (size_t operand = 0; operand < RTC_COUNT(call->arguments.operands) && !capturing;
         operand++) {
        if (!(scanned[call->routine][stage] >> operand & 1U))
            continue;
        struct rtc_scan_args scan = describe(call, type, operand);
        uint64_t finding = NOTHING_FOUND;
        if (on_host)
            finding = scan_host(call, rtc_types[type].real_bytes, operand, &scan);
        else
            RTC_TRY(scan_device(call, &scan, &finding));
        RTC_TRY(report(call, stage == RTC_INPUTS ? "input" : "output",
                       rtc_operand_name(call->routine, operand), &scan, finding));
    }
    return rtcblas_status_success;
}
