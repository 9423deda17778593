#include "jit/variant.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DT(name) rtcblas_datatype_##name

const struct rtc_type_info rtc_types[RTC_TYPE_COUNT] = {
    {"f16", " h half f16_r ", DT(f16_r), DT(f16_r), DT(f16_r), 2, 1, 1, "RTC_F16"},
    {"bf16", " bf16_r ", DT(bf16_r), DT(bf16_r), DT(bf16_r), 2, 1, 1, "RTC_BF16"},
    {"f32", " s float f32_r ", DT(f32_r), DT(f32_r), DT(f32_r), 4, 1, 1, "RTC_F32"},
    {"f64", " d double f64_r ", DT(f64_r), DT(f64_r), DT(f64_r), 8, 1, 1, "RTC_F64"},
    {"c32", " c sc f32_c ", DT(f32_c), DT(f32_c), DT(f32_r), 4, 2, 2, "RTC_F32"},
    {"c64", " z dz f64_c ", DT(f64_c), DT(f64_c), DT(f64_r), 8, 2, 2, "RTC_F64"},
    {"c32r", " cs ", DT(f32_c), DT(f32_r), DT(f32_r), 4, 2, 1, "RTC_F32"},
    {"c64r", " zd ", DT(f64_c), DT(f64_r), DT(f64_r), 8, 2, 1, "RTC_F64"},
};

#define HALVES (1U << RTC_TYPE_F16 | 1U << RTC_TYPE_BF16)
#define REALS (1U << RTC_TYPE_F32 | 1U << RTC_TYPE_F64)
#define COMPLEXES (1U << RTC_TYPE_C32 | 1U << RTC_TYPE_C64)
#define MIXED (1U << RTC_TYPE_C32R | 1U << RTC_TYPE_C64R)

const struct rtc_routine_info rtc_routines[RTC_ROUTINE_COUNT] = {
    {"nrm2", HALVES | REALS | COMPLEXES, RTC_ONE_VECTOR, {"squares.h", "nrm2.h"}},
    {"rot", HALVES | REALS | COMPLEXES | MIXED, RTC_PAIRED, {"rot.h", "pairs.h"}},
    {"rotg", REALS | COMPLEXES, RTC_NO_VECTORS, {"rotg_math.h", "rotg.h"}},
    {"rotm", REALS, RTC_PAIRED, {"rotm.h", "pairs.h"}},
    {"rotmg", REALS, RTC_NO_VECTORS, {"rotmg_math.h", "rotmg.h"}},
    {"her2", COMPLEXES, RTC_BESIDE_MATRIX, {"her2.h", "rank2.h"}},
    {"syr2", REALS | COMPLEXES, RTC_BESIDE_MATRIX, {"syr2.h", "rank2.h"}},
};

bool rtc_variant_at(size_t index, struct rtc_variant *variant)
{
    static const int64_t classes[][2] = {{RTCBLAS_INC_ANY, RTCBLAS_INC_ANY}, {1, 1}, {1, -1}};
    static const size_t class_count[] = {
        [RTC_NO_VECTORS] = 1, [RTC_ONE_VECTOR] = 2, [RTC_PAIRED] = 3, [RTC_BESIDE_MATRIX] = 2};
    for (rtcblas_routine routine = 0; routine < RTC_ROUTINE_COUNT; routine++)
        for (enum rtc_type type = 0; type < RTC_TYPE_COUNT; type++) {
            const size_t count = rtc_routine_has_type(routine, type)
                                     ? class_count[rtc_routines[routine].increments]
                                     : 0;
            if (index < count) {
                *variant = rtc_variant_make(routine, type, classes[index][0], classes[index][1]);
                return true;
            }
            index -= count;
        }
    return false;
}

static void append_increment(struct rtc_name *name, int64_t increment)
{
    const size_t used = strlen(name->text);
    if (increment == RTCBLAS_INC_ANY)
        (void)snprintf(name->text + used, sizeof name->text - used, "_any");
    else
        (void)snprintf(name->text + used, sizeof name->text - used, "_%c%" PRId64,
                       increment < 0 ? 'm' : 'p', imaxabs(increment));
}

struct rtc_name rtc_variant_name(const struct rtc_variant *variant)
{
    const struct rtc_routine_info *routine = &rtc_routines[variant->routine];
    struct rtc_name name;
    (void)snprintf(name.text, sizeof name.text, "%s_%s", routine->name,
                   rtc_types[variant->type].name);
    if (routine->increments != RTC_NO_VECTORS)
        append_increment(&name, variant->incx);
    if (routine->increments != RTC_NO_VECTORS && routine->increments != RTC_ONE_VECTOR)
        append_increment(&name, variant->incy);
    return name;
}

const char *rtc_variant_entry(const struct rtc_variant *variant, enum rtc_entry_point entry)
{
    if (entry != RTC_ENTRY_SPECIAL)
        return entry == RTC_ENTRY_MAIN ? "main" : "scan";
    if (variant->routine == rtcblas_routine_nrm2)
        return "teams";
    const bool paired = rtc_routines[variant->routine].increments == RTC_PAIRED;
    return paired && variant->incx == RTCBLAS_INC_ANY ? "in_order" : NULL;
}

rtcblas_status rtc_variant_from_desc(const rtcblas_kernel_desc *desc, struct rtc_variant *variant)
{
    if ((unsigned)desc->routine >= RTC_ROUTINE_COUNT)
        return rtc_fail(rtcblas_status_invalid_value, "%d is not a routine", (int)desc->routine);
    const rtcblas_datatype scalar = desc->scalar_type ? desc->scalar_type : desc->type;
    const enum rtc_type type = rtc_type_of(desc->type, scalar);
    if (type != RTC_TYPE_COUNT && rtc_routine_has_type(desc->routine, type)) {
        *variant = rtc_variant_make(desc->routine, type, desc->incx, desc->incy);
        return rtcblas_status_success;
    }
    return rtc_fail(rtcblas_status_not_implemented,
                    "%s has no kernel for datatype %d with scalars of datatype %d",
                    rtc_routines[desc->routine].name, (int)desc->type, (int)scalar);
}

rtcblas_status rtcblas_kernel_list(size_t index, rtcblas_kernel_desc *desc)
{
    struct rtc_variant variant;
    RTC_REQUIRE(desc);
    if (!rtc_variant_at(index, &variant))
        return rtc_fail(rtcblas_status_invalid_value, "there is no kernel number %zu", index);
    const struct rtc_type_info *type = &rtc_types[variant.type];
    *desc = (rtcblas_kernel_desc){variant.routine, type->data, type->scalar, variant.incx,
                                  variant.incy};
    return rtcblas_status_success;
}

static rtcblas_status fail_unknown(const char *what, const char *name, struct rtc_buffer *valid)
{
    rtc_set_error("unknown %s \"%.200s\"; the valid ones are%s", what, name,
                  rtc_buffer_text(valid));
    rtc_buffer_free(valid);
    return rtcblas_status_invalid_value;
}

rtcblas_status rtc_routine_parse(const char *name, rtcblas_routine *routine)
{
    for (*routine = 0; *routine < RTC_ROUTINE_COUNT; ++*routine)
        if (strcasecmp(name, rtc_routines[*routine].name) == 0)
            return rtcblas_status_success;
    struct rtc_buffer valid = {0};
    for (size_t i = 0; i < RTC_ROUTINE_COUNT; i++)
        rtc_buffer_printf(&valid, "%s %s", i ? "," : "", rtc_routines[i].name);
    return fail_unknown("routine", name, &valid);
}

rtcblas_status rtc_type_parse(const char *name, enum rtc_type *type)
{
    char word[RTC_NAME_BYTES];
    (void)snprintf(word, sizeof word, " %.40s ", name);
    for (*type = 0; *type < RTC_TYPE_COUNT; ++*type)
        if (strcasecmp(name, rtc_types[*type].name) == 0 ||
            (!strchr(name, ' ') && strcasestr(rtc_types[*type].aliases, word)))
            return rtcblas_status_success;
    struct rtc_buffer valid = {0};
    for (size_t i = 0; i < RTC_TYPE_COUNT; i++) {
        const char *alias = rtc_types[i].aliases + 1;
        rtc_buffer_printf(&valid, "%s %s (%.*s)", i ? "," : "", rtc_types[i].name,
                          (int)strcspn(alias, " "), alias);
    }
    return fail_unknown("type", name, &valid);
}

rtcblas_status rtc_increment_parse(const char *text, int64_t *increment)
{
    char *end = NULL;
    errno = 0;
    *increment = strtoll(text, &end, 10);
    if (strcasecmp(text, "any") == 0 || (end != text && !*end && errno == 0))
        return rtcblas_status_success;
    return rtc_fail(rtcblas_status_invalid_value,
                    "\"%.200s\" is not an increment; give a whole number or \"any\"", text);
}
