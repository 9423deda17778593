/* The kernels that exist: routines, datatypes and increment classes. */
#ifndef RTC_JIT_VARIANT_H
#define RTC_JIT_VARIANT_H

#include "backend/backend.h"

#include <rtcblas/dispatch.h>

enum rtc_type {
    RTC_TYPE_F16,
    RTC_TYPE_BF16,
    RTC_TYPE_F32,
    RTC_TYPE_F64,
    RTC_TYPE_C32,
    RTC_TYPE_C64,
    RTC_TYPE_C32R, /* complex data with real scalars */
    RTC_TYPE_C64R,
    RTC_TYPE_COUNT /* also "no such type" */
};

struct rtc_type_info {
    const char *name, *aliases; /* the aliases with spaces around each */
    rtcblas_datatype data, scalar, real;
    unsigned char real_bytes, width, scalar_width;
    const char *macro;
};

#define RTC_ROUTINE_COUNT (rtcblas_routine_syr2 + 1)

/* How increments tell a routine's kernels apart. */
enum rtc_increments {
    RTC_NO_VECTORS,
    RTC_ONE_VECTOR,   /* order does not matter, so neither does the sign */
    RTC_PAIRED,       /* reversing both vectors changes nothing */
    RTC_BESIDE_MATRIX /* so little of the traffic that only +1 is worth a class */
};

enum rtc_entry_point {
    RTC_ENTRY_MAIN,
    RTC_ENTRY_SCAN,
    RTC_ENTRY_SPECIAL, /* nrm2 of short vectors; rot and rotm with a zero increment */
    RTC_ENTRY_COUNT
};

struct rtc_routine_info {
    const char *name;
    unsigned types; /* a bit per rtc_type */
    enum rtc_increments increments;
    const char *files[3]; /* of kernels_src, between the common ones */
};

extern const struct rtc_type_info rtc_types[RTC_TYPE_COUNT];
extern const struct rtc_routine_info rtc_routines[RTC_ROUTINE_COUNT];

/* The type with this data and these scalars, or RTC_TYPE_COUNT. */
static inline enum rtc_type rtc_type_of(rtcblas_datatype data, rtcblas_datatype scalar)
{
    enum rtc_type type = 0;
    while (type < RTC_TYPE_COUNT &&
           (rtc_types[type].data != data || rtc_types[type].scalar != scalar))
        type++;
    return type;
}

static inline size_t rtc_element_bytes(enum rtc_type type)
{
    return (size_t)rtc_types[type].real_bytes * rtc_types[type].width;
}

/* One module. An increment of RTCBLAS_INC_ANY is an argument; any other is compiled in. */
struct rtc_variant {
    rtcblas_routine routine;
    enum rtc_type type;
    int64_t incx, incy;
};

/* The one spelling of the kernel that is best for these increments. */
static inline struct rtc_variant rtc_variant_make(rtcblas_routine routine, enum rtc_type type,
                                                  int64_t incx, int64_t incy)
{
    const struct rtc_variant general = {routine, type, RTCBLAS_INC_ANY, RTCBLAS_INC_ANY};
    const enum rtc_increments kind = rtc_routines[routine].increments;
    if (kind == RTC_NO_VECTORS || incx == RTCBLAS_INC_ANY || incx == INT64_MIN)
        return general;
    if (kind == RTC_ONE_VECTOR)
        return (struct rtc_variant){routine, type, incx < 0 ? -incx : incx, RTCBLAS_INC_ANY};
    if (incy == RTCBLAS_INC_ANY || incy == INT64_MIN)
        return general;
    if (kind == RTC_PAIRED && incx < 0)
        return (struct rtc_variant){routine, type, -incx, -incy};
    if (kind == RTC_BESIDE_MATRIX &&
        ((incx == -1 && (incy == 1 || incy == -1)) || (incx == 1 && incy == -1)))
        return general;
    return (struct rtc_variant){routine, type, incx, incy};
}

/* Whether it is in the finite list; any other is built only on request. */
static inline bool rtc_variant_is_listed(const struct rtc_variant *variant)
{
    return variant->incx >= 0 && variant->incx <= 1 && variant->incy >= -1 && variant->incy <= 1;
}

static inline bool rtc_variant_equal(const struct rtc_variant *a, const struct rtc_variant *b)
{
    return a->routine == b->routine && a->type == b->type && a->incx == b->incx &&
           a->incy == b->incy;
}

static inline bool rtc_routine_has_type(rtcblas_routine routine, enum rtc_type type)
{
    return (rtc_routines[routine].types >> type & 1U) != 0;
}

/* Walks the finite list; false past its end. */
bool rtc_variant_at(size_t index, struct rtc_variant *variant);

/* Such as "rot_f32_p1_m1". */
struct rtc_name rtc_variant_name(const struct rtc_variant *variant);

/* What follows the variant's name in an entry point's symbol; null if the module lacks it. */
const char *rtc_variant_entry(const struct rtc_variant *variant, enum rtc_entry_point entry);

rtcblas_status rtc_variant_from_desc(const rtcblas_kernel_desc *desc, struct rtc_variant *variant);

/* Names in any letter case. A failure gives the name and the valid ones. */
rtcblas_status rtc_routine_parse(const char *name, rtcblas_routine *routine);
rtcblas_status rtc_type_parse(const char *name, enum rtc_type *type);
rtcblas_status rtc_increment_parse(const char *text, int64_t *increment);

#endif
