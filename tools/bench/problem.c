/* A case's data: random numbers that the host can look up without reading the device. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PHASE_PER_BUFFER 50021
#define PARAM_LENGTH 5

/* One period of the data in each real type. */
static union {
    uint16_t b16[2 * DATA_PERIOD];
    float f32[2 * DATA_PERIOD];
    double f64[2 * DATA_PERIOD];
} pools[RTC_TYPE_F64 + 1];

static enum rtc_type real_type(enum rtc_type type)
{
    return rtc_types[type].real_bytes == 2   ? type
           : rtc_types[type].real_bytes == 4 ? RTC_TYPE_F32
                                             : RTC_TYPE_F64;
}

/* 16-bit numbers are cut short, not rounded, and must be in the normal range. */
static void write_real(enum rtc_type type, void *reals, size_t index, double value)
{
    const float narrow = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &narrow, sizeof bits);
    if (real_type(type) == RTC_TYPE_F64)
        ((double *)reals)[index] = value;
    else if (real_type(type) == RTC_TYPE_F32)
        ((float *)reals)[index] = narrow;
    else if (type == RTC_TYPE_BF16)
        ((uint16_t *)reals)[index] = (uint16_t)(bits >> 16);
    else
        ((uint16_t *)reals)[index] =
            (uint16_t)((bits >> 16 & 0x8000U) | ((bits & 0x7fffffffU) - (112U << 23)) >> 13);
}

double read_real(enum rtc_type type, const void *reals, size_t index)
{
    if (rtc_types[type].real_bytes != 2)
        return real_type(type) == RTC_TYPE_F64 ? ((const double *)reals)[index]
                                               : ((const float *)reals)[index];
    const unsigned bits = ((const uint16_t *)reals)[index],
                   fraction_bits = type == RTC_TYPE_F16 ? 10 : 7;
    const int field = (int)((bits & 0x7fffU) >> fraction_bits),
              bias = type == RTC_TYPE_F16 ? 15 : 127;
    const double fraction = ldexp(bits & ((1U << fraction_bits) - 1), -(int)fraction_bits);
    return (bits >> 15 ? -1 : 1) * ldexp(fraction + (field > 0), (field > 0 ? field : 1) - bias);
}

/* Positive, as rotmg's weights must be; rot and her2 soon mix the signs. Each pool is stored twice
 * over, so that a whole period can be read from any phase. */
static const void *pool_of(enum rtc_type type)
{
    static bool filled;
    unsigned short state[3] = {1, 2, 3};
    for (size_t i = 0; i < DATA_PERIOD && !filled; i++) {
        const double value = 0.001 + erand48(state);
        for (enum rtc_type each = 0; each < RTC_COUNT(pools); each++) {
            write_real(each, &pools[each], i, value);
            write_real(each, &pools[each], i + DATA_PERIOD, value);
        }
    }
    filled = true;
    return &pools[real_type(type)];
}

double initial_value(const struct problem *problem, size_t buffer, uint64_t index)
{
    return read_real(problem->c.type, pool_of(problem->c.type),
                     (index + buffer * PHASE_PER_BUFFER) % DATA_PERIOD);
}

rtcblas_status problem_reset(const struct problem *problem)
{
    rtcblas_handle handle = problem->handle;
    const size_t real_bytes = rtc_types[problem->c.type].real_bytes;
    for (size_t i = 0; i < problem->buffer_count; i++) {
        const struct buffer *buffer = &problem->buffers[i];
        const char *period =
            (const char *)pool_of(problem->c.type) + i * PHASE_PER_BUFFER * real_bytes;
        size_t done =
            DATA_PERIOD * real_bytes < buffer->bytes ? DATA_PERIOD * real_bytes : buffer->bytes;
        RTC_TRY(rtcblas_upload(handle, buffer->data, period, done));
        for (; done < buffer->bytes; done *= 2)
            RTC_TRY(RTC_DEVICE(handle, copy, buffer->data + done, buffer->data,
                               done < buffer->bytes - done ? done : buffer->bytes - done,
                               RTC_WITHIN_DEVICE, NULL));
    }
    return rtcblas_synchronize(handle);
}

static rtcblas_status add_buffer(struct problem *problem, int64_t stride, int shift)
{
    struct buffer *buffer = &problem->buffers[problem->buffer_count++];
    const size_t batch = (size_t)problem->c.batch,
                 item_bytes = (size_t)stride * problem->element_bytes;
    const size_t shift_bytes = (size_t)shift * problem->element_bytes;
    buffer->stride = stride;
    buffer->bytes = batch * item_bytes;
    RTC_TRY(rtcblas_malloc(problem->handle, &buffer->allocation, buffer->bytes + shift_bytes));
    buffer->data = (char *)buffer->allocation + shift_bytes;
    if (problem->c.form != POINTERS)
        return rtcblas_status_success;

    RTC_TRY(rtcblas_malloc(problem->handle, &buffer->pointers, batch * sizeof(void *)));
    void **pointers = malloc(batch * sizeof *pointers);
    if (!pointers)
        return rtc_out_of_memory();
    for (size_t item = 0; item < batch; item++)
        pointers[item] = buffer->data + item * item_bytes;
    const rtcblas_status status =
        rtcblas_upload(problem->handle, buffer->pointers, pointers, batch * sizeof *pointers);
    free(pointers);
    return status;
}

/* Rotations keep the data's size however often they are applied. */
static void set_scalars(struct problem *problem)
{
    const enum rtc_type type = problem->c.type;
    const double rotm[] = {-1, 0.6, -0.8, 0.8, 0.6}, alpha[] = {0.5, 0.25, 1, 1, 1};
    const double rot[] = {0.6, 1, rtc_types[type].scalar_width == 2 ? 0.48 : 0.8, 0.64, 1};
    const double *values = problem->c.routine == rtcblas_routine_rotm  ? rotm
                           : problem->c.routine == rtcblas_routine_rot ? rot
                                                                       : alpha;
    for (size_t i = 0; i < RTC_COUNT(problem->scalars); i++)
        write_real(type, problem->scalars, i, values[i]);
    problem->c_or_alpha = problem->scalars;
    problem->s = (const char *)problem->scalars + 2 * (size_t)rtc_types[type].real_bytes;
}

rtcblas_status problem_create(rtcblas_handle handle, struct bench_case c, struct problem *problem)
{
    const struct rtc_type_info *type = &rtc_types[c.type];
    c.incx = c.incx ? c.incx : 1;
    c.incy = c.incy ? c.incy : 1;
    c.batch = c.batch ? c.batch : 1;
    *problem = (struct problem){
        .c = c,
        .handle = handle,
        .element_bytes = rtc_element_bytes(c.type),
        .lda = c.n + c.padding,
        .device_mode = c.routine == rtcblas_routine_rotmg ||
                       (c.routine == rtcblas_routine_nrm2 && !c.host_result),
    };
    set_scalars(problem);
    RTC_TRY(rtcblas_set_pointer_mode(handle, (rtcblas_pointer_mode)problem->device_mode));
    if (c.routine == rtcblas_routine_rotmg) {
        for (size_t i = 0; i < MOST_OPERANDS; i++)
            RTC_TRY(add_buffer(problem, i == MOST_OPERANDS - 1 ? PARAM_LENGTH : 1, 0));
        return rtcblas_status_success;
    }
    RTC_TRY(add_buffer(problem, c.n * llabs(c.incx), c.shift_x));
    if (c.routine == rtcblas_routine_nrm2) {
        problem->result = &problem->host_result;
        return c.host_result
                   ? rtcblas_status_success
                   : rtcblas_malloc(handle, &problem->result, (size_t)c.batch * type->real_bytes);
    }
    RTC_TRY(add_buffer(problem, c.n * llabs(c.incy), c.shift_y));
    if (rtc_routines[c.routine].increments == RTC_BESIDE_MATRIX)
        RTC_TRY(add_buffer(problem, problem->lda * c.n, 0));
    return rtcblas_status_success;
}

void problem_destroy(struct problem *problem)
{
    for (size_t i = 0; i < problem->buffer_count; i++) {
        (void)rtcblas_free(problem->handle, problem->buffers[i].allocation);
        (void)rtcblas_free(problem->handle, problem->buffers[i].pointers);
    }
    if (problem->result != &problem->host_result)
        (void)rtcblas_free(problem->handle, problem->result);
}

/* Pointer arrays and the gaps of strided vectors do not count. */
double bytes_needed(const struct bench_case *c)
{
    const struct rtc_type_info *type = &rtc_types[c->type];
    const double n = (double)c->n;
    double reals = 4 * n * type->width;
    if (c->routine == rtcblas_routine_nrm2)
        reals = n * type->width + 1;
    else if (c->routine == rtcblas_routine_rotmg)
        reals = 4 + 3 + 3; /* read; d1, d2 and x1 written; the flag and two entries of H */
    else if (rtc_routines[c->routine].increments == RTC_BESIDE_MATRIX)
        reals = (n * (n + 1) + 2 * n) * type->width;
    return reals * type->real_bytes * (double)(c->batch ? c->batch : 1);
}
