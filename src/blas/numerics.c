#include "blas/numerics.h"

#include "blas/grid.h"
#include "blas/operands.h"
#include "kernels_src/args/scan.h"

#include <inttypes.h>
#include <math.h>

#define NOTHING_FOUND UINT64_MAX

/* Results, and the scalars that steer a routine (alpha, c, s, param), are not. */
static bool is_scanned(const struct rtc_call *call, size_t index, enum rtc_stage stage)
{
    const struct rtc_operand_info *operand = rtc_info_of(call, index);
    if (operand->shape == RTC_SHAPE_SCALAR || operand->shape == RTC_SHAPE_RESULT ||
        operand->shape == RTC_SHAPE_PARAM || rtc_rows(call, index) <= 0 ||
        (operand->storage == RTC_STORAGE_BANDED && !rtc_band_height(rtc_used_band(call, index))))
        return false;
    return stage == RTC_OUTPUTS ? operand->written : operand->read && !(call->unread >> index & 1U);
}

/* A band is scanned as it is stored, with a row for each diagonal. */
static void describe_matrix(const struct rtc_call *call, size_t operand, struct rtc_scan_args *scan)
{
    const struct rtc_operand_info *info = rtc_info_of(call, operand);
    const struct rtc_addressing at = rtc_addressing_of(call, operand);
    scan->ld = at.ld;
    scan->bend = (int)at.bend;
    if (info->storage == RTC_STORAGE_BANDED) {
        const struct rtc_band band = rtc_used_band(call, operand);
        scan->shape = RTC_SCAN_BAND;
        scan->matrix_rows = scan->rows;
        scan->rows = (int64_t)rtc_band_height(band);
        scan->above = band.above;
        scan->ld++;
    } else if (info->shape == RTC_SHAPE_TRIANGLE) {
        scan->shape = call->arguments.uplo == rtcblas_fill_upper ? RTC_SCAN_UPPER : RTC_SCAN_LOWER;
        scan->skips_diagonal = call->arguments.diag == rtcblas_diagonal_unit;
    }
    scan->data = rtc_pass_matrix(call, operand, -scan->above);
}

static struct rtc_scan_args describe(const struct rtc_call *call, size_t operand)
{
    const rtcblas_problem *arguments = &call->arguments;
    const struct rtc_operand_info *info = rtc_info_of(call, operand);
    const bool lenient =
        call->handle->loader.settings.check_numerics & rtcblas_check_numerics_mode_only_nan_inf;
    const size_t bytes = rtc_element_bytes(call, operand);
    const struct rtc_type *type = &rtc_types[call->type];
    struct rtc_scan_args scan = {
        .rows = rtc_rows(call, operand),
        .columns = rtc_columns(call, operand),
        .inc = info->shape == RTC_SHAPE_VECTOR ? arguments->operands[operand].inc : 1,
        .batch = arguments->batch_count,
        .width = (rtc_u32)bytes / type->bytes[RTC_ROLE_REAL],
        .shape = RTC_SCAN_ALL,
        .limit = lenient ? RTC_NUMBER_SUBNORMAL : RTC_NUMBER_FINE,
        .indirect = arguments->pointer_arrays != 0,
    };
    if (scan.width > type->width) /* floats beside 16-bit data */
        scan.are_floats = 1;
    if (rtc_is_matrix(info))
        describe_matrix(call, operand, &scan);
    else
        scan.data = rtc_pass_operand(call, operand, scan.inc);
    return scan;
}

static unsigned classify(int fp_class)
{
    return fp_class == FP_NAN         ? RTC_NUMBER_NAN
           : fp_class == FP_INFINITE  ? RTC_NUMBER_INF
           : fp_class == FP_SUBNORMAL ? RTC_NUMBER_SUBNORMAL
                                      : RTC_NUMBER_FINE;
}

/* One number per item. */
static uint64_t scan_host(const struct rtc_call *call, size_t operand,
                          const struct rtc_scan_args *scan)
{
    const size_t real_bytes = rtc_types[call->type].bytes[RTC_ROLE_REAL];
    for (int64_t item = 0; item < scan->batch; item++) {
        const void *number = rtc_host_item(call, operand, item);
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
    const struct rtc_stream *stream = &call->handle->stream;
    const struct rtc_device *device = stream->device;
    const uint64_t lines = (uint64_t)scan->columns * (uint64_t)scan->batch;
    const uint64_t across = rtc_chunks((uint64_t)scan->rows, rtc_block_bits(device));
    const uint64_t columns = device->serial ? 1 : rtc_min(across, rtc_resident_blocks(device));
    const struct rtc_grid grid = {columns, rtc_min(lines, rtc_resident_blocks(device) / columns),
                                  lines * (uint64_t)scan->rows * sizeof(double)};
    void *least = NULL;
    RTC_TRY(rtc_staging_take(&call->handle->staging, device, sizeof *finding, &least));
    scan->finding = (uintptr_t)least;
    rtcblas_status status = RTC_DEVICE(stream, fill, least, 0xff, sizeof *finding, stream->raw);
    if (!status)
        status =
            rtc_launch(stream, call->kernel->entries[RTC_ENTRY_SCAN], grid, scan, sizeof *scan);
    if (!status)
        status = rtc_staging_fetch(stream, finding, least, sizeof *finding);
    rtc_staging_give_back(&call->handle->staging, device, least);
    return status;
}

static rtcblas_status report(const struct rtc_call *call, const char *stage,
                             const struct rtc_operand_info *operand,
                             const struct rtc_scan_args *scan, uint64_t finding)
{
    static const char *const classes[] = {"NaN", "Inf", "subnormal"};
    const struct rtc_settings *settings = &call->handle->loader.settings;
    const unsigned mode = settings->check_numerics;
    if (finding == NOTHING_FOUND) {
        if (mode & rtcblas_check_numerics_mode_info)
            rtc_log(&settings->log, rtcblas_log_numerics, "%s: %s %s is fine", call->name, stage,
                    operand->name);
        return rtcblas_status_success;
    }

    const uint64_t index = finding / 4, line = index / (uint64_t)scan->rows;
    const uint64_t column = line % (uint64_t)scan->columns;
    const uint64_t top = scan->shape == RTC_SCAN_BAND ? column - (uint64_t)scan->above : 0;
    struct rtc_buffer text = {0};
    rtc_buffer_printf(&text, "%s %s", stage, operand->name);
    if (rtc_is_matrix(operand))
        rtc_buffer_printf(&text, "[%" PRIu64 ",%" PRIu64 "]", top + index % (uint64_t)scan->rows,
                          column);
    else if (operand->shape != RTC_SHAPE_NUMBER)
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

rtcblas_status rtc_scan_operands(const struct rtc_call *call, enum rtc_stage stage)
{
    const struct rtc_routine *routine = rtc_routine_of(call);
    const struct rtc_stream *stream = &call->handle->stream;
    for (size_t i = 0; i < routine->operand_count; i++) {
        const struct rtc_operand_info *operand = &routine->operands[i];
        if (!is_scanned(call, i, stage))
            continue;
        struct rtc_scan_args scan = describe(call, i);
        uint64_t finding = NOTHING_FOUND;
        if (operand->shape == RTC_SHAPE_NUMBER && rtc_host_mode(call)) {
            finding = scan_host(call, i, &scan);
        } else {
            bool capturing = false;
            RTC_TRY(RTC_DEVICE(stream, is_capturing, stream->raw, &capturing));
            if (capturing)
                continue;
            RTC_TRY(scan_device(call, &scan, &finding));
        }
        RTC_TRY(report(call, stage == RTC_INPUTS ? "input" : "output", operand, &scan, finding));
    }
    return rtcblas_status_success;
}
