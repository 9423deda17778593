#include "array.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MARGIN 256
#define DT(name) rtcblas_datatype_##name

const struct type F16 = {"f16", DT(f16_r), DT(f16_r), DT(f16_r), 2, 1, 1, 11, -14, 15};
const struct type BF16 = {"bf16", DT(bf16_r), DT(bf16_r), DT(bf16_r), 2, 1, 1, 8, -126, 127};
const struct type F32 = {"s", DT(f32_r), DT(f32_r), DT(f32_r), 4, 1, 1, 24, -126, 127};
const struct type F64 = {"d", DT(f64_r), DT(f64_r), DT(f64_r), 8, 1, 1, 53, -1022, 1023};
const struct type C32 = {"c", DT(f32_c), DT(f32_c), DT(f32_r), 4, 2, 2, 24, -126, 127};
const struct type C64 = {"z", DT(f64_c), DT(f64_c), DT(f64_r), 8, 2, 2, 53, -1022, 1023};
const struct type C32R = {"cs", DT(f32_c), DT(f32_r), DT(f32_r), 4, 2, 1, 24, -126, 127};
const struct type C64R = {"zd", DT(f64_c), DT(f64_r), DT(f64_r), 8, 2, 1, 53, -1022, 1023};
const struct type F16H = {"f16h", DT(f16_r), DT(f16_r), DT(f16_r), 2, 1, 1, 11, -14, 15};
const struct type F16S = {"f16s", DT(f16_r), DT(f32_r), DT(f16_r), 2, 1, 1, 11, -14, 15};
const struct type BF16S = {"bf16s", DT(bf16_r), DT(f32_r), DT(bf16_r), 2, 1, 1, 8, -126, 127};
const struct type F32D = {"f32d", DT(f32_r), DT(f64_r), DT(f32_r), 4, 1, 1, 24, -126, 127};

const struct type *scalar_type(const struct type *type)
{
    return type == &F16S || type == &BF16S ? &F32 : type == &F32D ? &F64 : type;
}

static int exponent_of(const struct type *type, long double value)
{
    const int exponent = value == 0 || !isfinite(value) ? type->min_exponent : ilogbl(value);
    return exponent < type->min_exponent ? type->min_exponent : exponent;
}

long double ulp(const struct type *type, long double value)
{
    return ldexpl(1, exponent_of(type, value) - type->digits + 1);
}

long double round_to(const struct type *type, long double value)
{
    if (type->real_bytes != 2)
        return type->real_bytes == 4 ? (long double)(float)value : (long double)(double)value;
    const long double rounded = rintl(value / ulp(type, value)) * ulp(type, value);
    return exponent_of(type, rounded) > type->max_exponent ? copysignl(INFINITY, value) : rounded;
}

static unsigned infinity_bits(const struct type *type)
{
    return 0x8000U - (1U << (type->digits - 1));
}

static void encode(const struct type *type, void *to, long double value)
{
    if (type->real_bytes == 8) {
        *(double *)to = (double)value;
    } else if (type->real_bytes == 4) {
        *(float *)to = (float)value;
    } else {
        const long double size = fabsl(round_to(type, value));
        const unsigned steps = (unsigned)(exponent_of(type, size) - type->min_exponent);
        const unsigned bits =
            isnan(size)   ? 0x7fffU
            : isinf(size) ? infinity_bits(type)
                          : (steps << (type->digits - 1)) + (unsigned)(size / ulp(type, size));
        *(uint16_t *)to = (uint16_t)(bits | (signbit(value) ? 0x8000U : 0));
    }
}

static long double decode(const struct type *type, const void *from)
{
    if (type->real_bytes != 2)
        return type->real_bytes == 8 ? *(const double *)from : *(const float *)from;
    const unsigned bits = *(const uint16_t *)from & 0x7fffU, field = bits >> (type->digits - 1);
    const unsigned steps = field ? field - 1 : 0;
    const long double size = bits > infinity_bits(type) ? NAN
                             : bits == infinity_bits(type)
                                 ? INFINITY
                                 : ldexp(bits - (steps << (type->digits - 1)),
                                         type->min_exponent + (int)steps - type->digits + 1);
    return *(const uint16_t *)from & 0x8000U ? -size : size;
}

struct layout plain(const struct type *type)
{
    return (struct layout){type, PLAIN, 1, type->real_bytes == 2, false};
}

struct layout random_layout(const struct type *type, int64_t most_batch)
{
    const enum form form = (enum form)random_integer(PLAIN, STRIDED);
    return (struct layout){type, form, form == PLAIN ? 1 : random_size(most_batch),
                           type->real_bytes == 2 || random_integer(0, 2) == 0,
                           random_integer(0, 2) != 0};
}

/* Any arithmetic on a signalling NaN changes its bits, so a stray update shows. */
static void fill_with_signalling_nans(const struct type *type, char *bytes, size_t count)
{
    const uint64_t half = type->real_bytes == 2 ? infinity_bits(type) + 1 : 0;
    const uint64_t word = type->real_bytes == 8   ? 0x7ff0000000000001U
                          : type->real_bytes == 4 ? 0x7f8000017f800001U
                                                  : half * 0x0001000100010001U;
    for (size_t at = 0; at < count; at += sizeof word)
        memcpy(bytes + at, &word, sizeof word);
}

static size_t position(const struct array *array, int64_t item, int64_t real)
{
    const int64_t slot = array->layout.form == BATCHED ? array->layout.batch - 1 - item : item;
    return array->offset +
           (size_t)((slot * array->stride * array->width + real) * array->layout.type->real_bytes);
}

struct array array_make(struct layout layout, int width, int64_t span, bool on_host)
{
    const int real_bytes = layout.type->real_bytes;
    const bool offset = layout.ragged && random_integer(0, 1);
    struct array array = {
        .layout = layout,
        .width = width,
        .on_host = on_host,
        .stride = span + (layout.ragged ? random_integer(0, span > 4 ? 4 : span * 3 / 2) : 0),
        .offset = MARGIN + (size_t)(offset ? real_bytes * random_integer(1, 33) : 0),
    };
    array.bytes = array.offset + (size_t)(layout.batch * array.stride * width * real_bytes);
    array.bytes += MARGIN - array.bytes % sizeof(uint64_t);
    array.before = must_allocate(array.bytes);
    fill_with_signalling_nans(layout.type, array.before, array.bytes);
    return array;
}

struct array array_of_scalars(const struct type *type, int width, int64_t count)
{
    return array_make(plain(type), width, count, host_mode);
}

struct array array_from(const struct type *type, int width, bool on_host, size_t reals,
                        const double *values)
{
    struct array array = array_make(plain(type), width, (int64_t)reals / width, on_host);
    for (size_t i = 0; i < reals; i++)
        array_set(&array, 0, (int64_t)i, values[i]);
    array_send(&array);
    return array;
}

void array_set(struct array *array, int64_t item, int64_t real, long double value)
{
    encode(array->layout.type, array->before + position(array, item, real), value);
}

char *array_address(const struct array *array, int64_t item, int64_t real)
{
    return array->before + position(array, item, real);
}

long double array_before(const struct array *array, int64_t item, int64_t real)
{
    return decode(array->layout.type, array->before + position(array, item, real));
}

static void place(bool on_host, void **memory, const void *bytes, size_t count)
{
    if (on_host) {
        *memory = *memory ? *memory : must_allocate(count);
        memcpy(*memory, bytes, count);
        return;
    }
    if (!*memory)
        OK(rtcblas_malloc(handle, memory, count));
    OK(rtcblas_upload(handle, *memory, bytes, count));
}

static void release(bool on_host, void *memory)
{
    if (on_host)
        free(memory);
    else
        OK(rtcblas_free(handle, memory));
}

void *array_send(struct array *array)
{
    place(array->on_host, &array->memory, array->before, array->bytes);
    if (array->layout.form == BATCHED && !array->pointers) {
        const size_t bytes = (size_t)array->layout.batch * sizeof(void *);
        void **pointers = must_allocate(bytes);
        for (int64_t item = 0; item < array->layout.batch; item++)
            pointers[item] = (char *)array->memory + position(array, item, 0);
        place(array->on_host, &array->pointers, pointers, bytes);
        free(pointers);
    }
    return array_argument(array);
}

void *array_argument(const struct array *array)
{
    return array->pointers ? array->pointers : (char *)array->memory + array->offset;
}

void array_fetch(struct array *array)
{
    array->after = array->after ? array->after : must_allocate(array->bytes);
    if (array->on_host)
        memcpy(array->after, array->memory, array->bytes);
    else
        OK(rtcblas_download(handle, array->after, array->memory, array->bytes));
}

long double array_take(struct array *array, int64_t item, int64_t real)
{
    const size_t at = position(array, item, real);
    const long double value = decode(array->layout.type, array->after + at);
    memcpy(array->after + at, array->before + at, (size_t)array->layout.type->real_bytes);
    return value;
}

int64_t array_take_index(struct array *array, int64_t at)
{
    int64_t index = 0;
    memcpy(&index, array->after + position(array, 0, at), sizeof index);
    (void)array_take(array, 0, at);
    return index;
}

void array_finish(struct array *array)
{
    if (memcmp(array->before, array->after, array->bytes) != 0)
        for (size_t at = 0; at < array->bytes; at++)
            if (array->before[at] != array->after[at])
                FAIL("byte %td of an operand was changed, and is none of the routine's outputs",
                     (ptrdiff_t)at - (ptrdiff_t)array->offset);
    array_free(array);
}

void array_free(struct array *array)
{
    release(array->on_host, array->memory);
    release(array->on_host, array->pointers);
    free(array->before);
    free(array->after);
}

void array_expect(struct array *array, double ulps, size_t reals, const double *values)
{
    const struct type *type = array->layout.type;
    array_fetch(array);
    for (size_t i = 0; i < reals; i++)
        EXPECT_NEAR(array_take(array, 0, (int64_t)i), round_to(type, values[i]),
                    values[i] == 0 ? 0 : ulps * ulp(type, values[i]));
    array_finish(array);
}

void array_expect_unchanged(struct array *array)
{
    array_expect(array, 0, 0, NULL);
}

int64_t vector_span(int64_t n, int64_t inc)
{
    return n <= 0 ? 1 : 1 + (n - 1) * llabs(inc);
}

int64_t vector_index(int64_t n, int64_t inc, int64_t i)
{
    return inc < 0 ? (n - 1 - i) * -inc : i * inc;
}

long double random_value(int exponent)
{
    return exponent == SMALL_INTEGERS ? (double)random_integer(1, 10)
                                      : ldexp(random_unit(), exponent);
}

struct array array_random_vector(struct layout layout, int64_t n, int64_t inc, int exponent)
{
    const int width = layout.type->width;
    struct array array = array_make(layout, width, vector_span(n, inc), false);
    for (int64_t item = 0; item < layout.batch; item++)
        for (int64_t i = 0; i < n; i++)
            for (int part = 0; part < width; part++)
                array_set(&array, item, vector_index(n, inc, i) * width + part,
                          random_value(exponent));
    return array;
}
