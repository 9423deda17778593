/* What is timed. */
#include "bench.h"

#include <inttypes.h>

#define NRM2 rtcblas_routine_nrm2
#define ROT rtcblas_routine_rot
#define ROTM rtcblas_routine_rotm
#define ROTMG rtcblas_routine_rotmg
#define HER2 rtcblas_routine_her2
#define SYR2 rtcblas_routine_syr2

#define ADD(which, of_type, ...)                                                     \
    rtc_buffer_append(cases, &(struct bench_case){which, of_type, .n = __VA_ARGS__}, \
                      sizeof(struct bench_case))

static void headline(struct scale scale, struct rtc_buffer *cases)
{
    const int64_t lengths[] = {1 << 10, 1 << 20, scale.length};
    const int64_t orders[] = {267, 1024, 4096, scale.order};
    for (rtcblas_routine routine = NRM2; routine <= ROT; routine++) {
        for (enum rtc_type type = RTC_TYPE_F32; type <= RTC_TYPE_F64; type++)
            for (size_t i = 0; i < RTC_COUNT(lengths); i++)
                if (i == 2 || lengths[i] < scale.length)
                    ADD(routine, type, lengths[i]);
        ADD(routine, RTC_TYPE_F16, scale.length);
    }
    ADD(NRM2, RTC_TYPE_F32, 1 << 10, .host_result = true);
    ADD(ROTMG, RTC_TYPE_F32, 1);
    for (enum rtc_type type = RTC_TYPE_C32; type <= RTC_TYPE_C64; type++)
        for (size_t i = 0; i < RTC_COUNT(orders); i++)
            if (i == 3 || orders[i] < scale.order)
                ADD(HER2, type, orders[i]);
}

static void vector_shapes(rtcblas_routine routine, enum rtc_type type, int64_t n,
                          struct rtc_buffer *cases)
{
    ADD(routine, type, n);
    ADD(routine, type, n, .shift_x = 1, .shift_y = 1);
    if (routine != NRM2)
        ADD(routine, type, n, .shift_x = 1);
    ADD(routine, type, n, .incx = routine == NRM2 ? -1 : 1, .incy = -1);
    ADD(routine, type, n / 2 | 1, .incx = 2, .incy = 2);
    ADD(routine, type, n / 7 | 1, .incx = 7, .incy = 7);
}

static void matrix_shapes(rtcblas_routine routine, enum rtc_type type, int64_t n,
                          struct rtc_buffer *cases)
{
    ADD(routine, type, n);
    ADD(routine, type, n, .lower = true);
    ADD(routine, type, n + 1, .lower = true, .padding = 1, .shift_x = 1, .incx = -1, .incy = 2);
    ADD(routine, type, n + 1, .incx = 7, .incy = 7);
}

/* Each at a size bound by launches, one that fits a large cache, and one bound by memory. */
static void shapes(struct scale scale, struct rtc_buffer *cases)
{
    const rtcblas_routine routines[] = {NRM2, ROT, ROTM, HER2, SYR2};
    for (size_t r = 0; r < RTC_COUNT(routines); r++)
        for (enum rtc_type type = 0; type < RTC_TYPE_COUNT; type++) {
            const int64_t lengths[] = {3001, scale.length / 300 | 1,
                                       2 * scale.length / (int64_t)rtc_element_bytes(type) - 77};
            const int64_t orders[] = {101, scale.order / 12 | 1, scale.order * 3 / 4 - 1};
            for (size_t i = 0; i < 3 && rtc_routine_has_type(routines[r], type); i++) {
                if (routines[r] == HER2 || routines[r] == SYR2)
                    matrix_shapes(routines[r], type, orders[i], cases);
                else
                    vector_shapes(routines[r], type, lengths[i], cases);
            }
        }
}

static void add_batch(struct bench_case c, struct scale scale, struct rtc_buffer *cases)
{
    c.batch = 1;
    const double data_per_item = c.routine == NRM2 ? bytes_needed(&c) : bytes_needed(&c) / 2;
    c.batch = (int64_t)((double)scale.batch_bytes / data_per_item) + 1;
    rtc_buffer_append(cases, &c, sizeof c);
}

static void batches(struct scale scale, struct rtc_buffer *cases)
{
    const int64_t lengths[] = {32, 1000, 1000000}, orders[] = {32, 256};
    for (enum form form = STRIDED; form <= POINTERS; form++)
        for (enum rtc_type wider = 0; wider < 2; wider++) {
            for (rtcblas_routine routine = NRM2; routine <= ROT; routine++)
                for (size_t i = 0; i < RTC_COUNT(lengths); i++)
                    add_batch((struct bench_case){routine, RTC_TYPE_F32 + wider, lengths[i],
                                                  .form = form},
                              scale, cases);
            for (size_t i = 0; i < RTC_COUNT(orders); i++)
                add_batch((struct bench_case){HER2, RTC_TYPE_C32 + wider, orders[i], .form = form,
                                              .lower = form == POINTERS},
                          scale, cases);
            if (form == STRIDED)
                add_batch((struct bench_case){ROTMG, RTC_TYPE_F32 + wider, 1, .form = form}, scale,
                          cases);
        }
}

static void sweep(struct scale scale, struct rtc_buffer *cases)
{
    for (int64_t n = 1 << 10; n <= scale.length; n *= 2) {
        ADD(NRM2, RTC_TYPE_F32, n);
        ADD(NRM2, RTC_TYPE_F64, n);
        ADD(ROT, RTC_TYPE_F32, n);
    }
    for (int64_t n = 64; n <= scale.order; n += n & (n - 1) ? n / 3 : n / 2)
        ADD(HER2, RTC_TYPE_C32, n);
}

const struct suite suites[] = {
    {"headline", "the main routines at small and large sizes", headline},
    {"batches", "strided and pointer-array batches", batches},
    {"shapes", "every type, odd sizes, unaligned pointers, increments, both triangles", shapes},
    {"sweep", "bandwidth against size", sweep},
    {"costs", "start-up, handle memory and the overhead of a call", NULL},
};
const size_t suite_count = RTC_COUNT(suites);

struct rtc_name blas_name(const struct bench_case *c)
{
    static const char *const prefixes[RTC_TYPE_COUNT] = {"", "", "s", "d", "c", "z", "cs", "zd"};
    const struct rtc_type_info *type = &rtc_types[c->type];
    const bool gives_real = c->routine == NRM2 && type->width == 2;
    struct rtc_name name;
    (void)snprintf(name.text, sizeof name.text, "%s%s%s%s",
                   !gives_real             ? ""
                   : type->real_bytes == 4 ? "s"
                                           : "d",
                   prefixes[c->type], rtc_routines[c->routine].name,
                   type->real_bytes == 2 ? "_ex" : "");
    return name;
}

void describe_case(const struct bench_case *c, struct rtc_buffer *text)
{
    rtc_buffer_printf(text, "%s", blas_name(c).text);
    if (rtc_types[c->type].real_bytes == 2)
        rtc_buffer_printf(text, " %s", rtc_types[c->type].name);
    if (c->routine != ROTMG)
        rtc_buffer_printf(text, " n=%" PRId64, c->n);
    if (c->form != PLAIN)
        rtc_buffer_printf(text, " %s=%" PRId64, c->form == STRIDED ? "strided" : "pointers",
                          c->batch);
    if (c->incx)
        rtc_buffer_printf(text, " inc=%" PRId64, c->incx);
    if (c->incx && c->routine != NRM2)
        rtc_buffer_printf(text, "/%" PRId64, c->incy);
    if (c->shift_x)
        rtc_buffer_printf(text, " %s",
                          c->shift_y || c->routine == NRM2 ? "unaligned" : "x-unaligned");
    rtc_buffer_printf(text, "%s%s%s", c->lower ? " lower" : "", c->padding ? " odd-lda" : "",
                      c->host_result ? " host-result" : "");
}
