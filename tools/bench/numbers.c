/* The types, and the random numbers that fill every operand. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define PHASE_PER_OPERAND ((size_t)5003)

const struct real_info reals[REAL_COUNT] = {{2, 0x1p-10}, {2, 0x1p-7}, {4, 0x1p-23}, {8, 0x1p-52}};

const struct type_info types[TYPE_COUNT] = {
    [F16] = {"f16", NULL, {HALF, 1}, {HALF, 1}},
    [BF16] = {"bf16", NULL, {BFLOAT, 1}, {BFLOAT, 1}},
    [F32] = {"f32", "s", {SINGLE, 1}, {SINGLE, 1}},
    [F64] = {"f64", "d", {DOUBLE, 1}, {DOUBLE, 1}},
    [C32] = {"c32", "c", {SINGLE, 2}, {SINGLE, 2}},
    [C64] = {"c64", "z", {DOUBLE, 2}, {DOUBLE, 2}},
    [C32R] = {"c32r", "cs", {SINGLE, 2}, {SINGLE, 1}},
    [C64R] = {"c64r", "zd", {DOUBLE, 2}, {DOUBLE, 1}},
    [F16H] = {"f16h", "h", {HALF, 1}, {HALF, 1}},
    [F16S] = {"f16s", NULL, {HALF, 1}, {SINGLE, 1}},
    [BF16S] = {"bf16s", NULL, {BFLOAT, 1}, {SINGLE, 1}},
    [F32D] = {"f32d", NULL, {SINGLE, 1}, {DOUBLE, 1}},
};

size_t bytes_of(struct format format)
{
    return reals[format.real].bytes * (size_t)format.width;
}

/* 16-bit numbers are cut short, not rounded, and must be zero or in the normal range. */
void write_real(enum real real, void *numbers, size_t index, double value)
{
    const float narrow = (float)value;
    uint32_t bits = 0;
    memcpy(&bits, &narrow, sizeof bits);
    const uint16_t short_bits =
        real == BFLOAT || value == 0
            ? (uint16_t)(bits >> 16)
            : (uint16_t)((bits >> 16 & 0x8000U) | ((bits & 0x7fffffffU) - (112U << 23)) >> 13);
    const void *const sources[] = {&short_bits, &short_bits, &narrow, &value};
    memcpy((char *)numbers + index * reals[real].bytes, sources[real], reals[real].bytes);
}

double read_real(enum real real, const void *numbers, size_t index)
{
    union {
        uint16_t bits;
        float narrow;
        double wide;
    } number = {0};
    memcpy(&number, (const char *)numbers + index * reals[real].bytes, reals[real].bytes);
    if (real >= SINGLE)
        return real == DOUBLE ? number.wide : number.narrow;
    const unsigned bits = number.bits, fraction_bits = real == HALF ? 10 : 7;
    const int field = (int)((bits & 0x7fffU) >> fraction_bits), bias = real == HALF ? 15 : 127;
    const double fraction = ldexp(bits & ((1U << fraction_bits) - 1), -(int)fraction_bits);
    if (field == 2 * bias + 1)
        return fraction == 0 ? (bits >> 15 ? -INFINITY : INFINITY) : NAN;
    return (bits >> 15 ? -1 : 1) * ldexp(fraction + (field > 0), (field > 0 ? field : 1) - bias);
}

struct pool {
    bool filled;
    double stored[2 * DATA_PERIOD]; /* in the type, twice over, so that any phase has a period */
    double values[DATA_PERIOD];
};

/* The numbers are positive, as rotmg's weights must be. Those of f16 are small, so that the dot
 * product of the longest vectors is finite. */
static const struct pool *pool_of(enum real real)
{
    static struct pool pools[REAL_COUNT];
    struct pool *pool = &pools[real];
    unsigned short state[3] = {1, 2, 3};
    for (size_t i = 0; i < DATA_PERIOD && !pool->filled; i++) {
        const double value = (0.01 + erand48(state)) * (real == HALF ? 0x1p-7 : 1);
        write_real(real, pool->stored, i, value);
        write_real(real, pool->stored, i + DATA_PERIOD, value);
        pool->values[i] = read_real(real, pool->stored, i);
    }
    pool->filled = true;
    return pool;
}

const void *data_period(enum real real, int operand)
{
    const size_t phase = (size_t)operand * PHASE_PER_OPERAND;
    return (const char *)pool_of(real)->stored + phase % DATA_PERIOD * reals[real].bytes;
}

double data_value(enum real real, int operand, uint64_t index)
{
    return pool_of(real)->values[(index + (size_t)operand * PHASE_PER_OPERAND) % DATA_PERIOD];
}
