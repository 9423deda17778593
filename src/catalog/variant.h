/* The modules that exist: a routine, a type and a class of increments make one variant. */
#ifndef RTC_CATALOG_VARIANT_H
#define RTC_CATALOG_VARIANT_H

#include "catalog/routine.h"
#include "jit/recipe.h"

/* An increment of RTCBLAS_INC_ANY is an argument; any other is compiled in. */
struct rtc_variant {
    rtcblas_routine routine;
    enum rtc_type_id type;
    int64_t incx, incy;
};

/* The one spelling of the variant that is best for these increments. */
static inline struct rtc_variant rtc_variant_make(rtcblas_routine routine, enum rtc_type_id type,
                                                  int64_t incx, int64_t incy)
{
    if (rtc_types[type].width == 1)
        routine = rtc_routines[routine].when_real;
    const struct rtc_routine *info = &rtc_routines[routine];
    const struct rtc_variant general = {routine, type, RTCBLAS_INC_ANY, RTCBLAS_INC_ANY};
    if (info->vector_count == 0 || incx == RTCBLAS_INC_ANY || incx == INT64_MIN)
        return general;
    if (info->vector_count == 1)
        incy = RTCBLAS_INC_ANY;
    else if (incy == RTCBLAS_INC_ANY || incy == INT64_MIN)
        return general;
    if (incx < 0 && info->increments != RTC_INCREMENTS_FORWARD)
        incx = -incx, incy = -incy;
    /* Where a reversed vector has no module in the list, it has none at all. */
    const bool are_units = incx >= -1 && incx <= 1 && incy >= -1 && incy <= 1;
    if (are_units && (incx < 0 || incy < 0) && info->increments != RTC_INCREMENTS_UNIT_OR_OPPOSED)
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

/* Walks the finite list; false past its end. */
bool rtc_variant_at(size_t index, struct rtc_variant *variant);

rtcblas_status rtc_variant_from_desc(const rtcblas_kernel_desc *desc, struct rtc_variant *variant);

/* Such as "rot_f32_p1_m1". */
struct rtc_name rtc_variant_name(const struct rtc_variant *variant);

/* Appends the same as a manifest has it, such as "rot f32 incx=1 incy=-1". */
void rtc_variant_label(const struct rtc_variant *variant, struct rtc_buffer *label);

/* Appends what kernels_src/element.h needs to know of a type. */
void rtc_type_defines(enum rtc_type_id id, struct rtc_buffer *defines);

/* Fills in a zeroed recipe, which the caller frees. */
void rtc_variant_recipe(const struct rtc_variant *variant, struct rtc_recipe *recipe);

#endif
