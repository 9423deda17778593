/* What the checks read: an operand's elements before a call and after it. */
#ifndef RTC_BENCH_VALUES_H
#define RTC_BENCH_VALUES_H

#include "bench.h"

#include <complex.h>
#include <stdlib.h>
#include <string.h>

typedef double complex number;

struct place {
    int operand;
    int64_t at; /* in elements */
};

static inline struct place offset(const struct problem *p, int operand, int64_t item,
                                  int64_t elements)
{
    return (struct place){operand, item * p->operands[operand].stride + elements};
}

static inline struct place element(const struct problem *p, int vector, int64_t item, int64_t i)
{
    const int64_t inc = p->operands[vector].inc;
    return offset(p, vector, item, (inc < 0 ? p->operands[vector].rows - 1 - i : i) * llabs(inc));
}

static inline char *address(const struct problem *p, struct place place)
{
    const struct operand *operand = &p->operands[place.operand];
    return operand->data + (size_t)place.at * bytes_of(operand->format);
}

static inline number before(const struct problem *p, struct place place)
{
    const uint64_t at = (uint64_t)place.at;
    const struct format format = p->operands[place.operand].format;
    if (format.width == 1)
        return data_value(format.real, place.operand, at);
    return data_value(format.real, place.operand, 2 * at) +
           data_value(format.real, place.operand, 2 * at + 1) * I;
}

static inline number decode(struct format format, const void *bytes)
{
    return read_real(format.real, bytes, 0) +
           (format.width == 2 ? read_real(format.real, bytes, 1) * I : 0);
}

static inline number scalar(const struct problem *p, int operand)
{
    return decode(p->operands[operand].format, p->operands[operand].host);
}

static inline rtcblas_status fetch(const struct problem *p, struct place place, void *bytes)
{
    const struct operand *operand = &p->operands[place.operand];
    if (operand->step)
        return rtcblas_download(p->device->handle, bytes, address(p, place),
                                bytes_of(operand->format));
    memcpy(bytes, operand->host, bytes_of(operand->format));
    return rtcblas_status_success;
}

/* A failed download gives a NaN, which fails its comparison. */
static inline number after(const struct problem *p, struct place place)
{
    double bytes[2];
    return fetch(p, place, bytes) ? NAN : decode(p->operands[place.operand].format, bytes);
}

static inline rtcblas_status compare(number got, number wanted, double tolerance)
{
    if (cabs(got - wanted) <= tolerance)
        return rtcblas_status_success;
    return fail(internal_error, "wrong result: %.17g%+.17gi, not %.17g%+.17gi", creal(got),
                cimag(got), creal(wanted), cimag(wanted));
}

/* The spacing of numbers as large as `size`, at most. */
static inline double ulp(const struct problem *p, int operand, double size)
{
    const enum real real = p->operands[operand].format.real;
    return fmax(reals[real].epsilon * size, real == HALF ? 0x1p-24 : 0);
}

#endif
