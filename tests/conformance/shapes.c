#include "shapes.h"

#define PACK_BYTES 16 /* the widest access */

struct array shape_vector(struct shape shape, int vector)
{
    const struct type *type = shape.layout.type;
    struct array array =
        array_make(shape.layout, type->width, vector_span(shape.n, shape.inc[vector]), false);
    array.offset += (size_t)(shape.shift[vector] * type->real_bytes); /* the margin has room */
    return array;
}

int64_t shape_real(struct shape shape, int vector, int64_t i)
{
    return vector_index(shape.n, shape.inc[vector], i) * shape.layout.type->width;
}

static void run(struct shape s, shape_check *check)
{
    if (s.routine->forwards_only)
        s.inc[0] = s.inc[0] ? llabs(s.inc[0]) : 1;
    s.n = least(s.n, (element_budget() - 1) / s.layout.batch + 1);
    assert_true(s.n > 0);
    describe_case("%s %s n=%" PRId64 " inc=%" PRId64 "/%" PRId64 " form=%d batch=%" PRId64
                  " ex=%d shift=%d/%d ragged=%d",
                  s.routine->name, s.layout.type->name, s.n, s.inc[0], s.inc[1], s.layout.form,
                  s.layout.batch, s.layout.ex, s.shift[0], s.shift[1], s.layout.ragged);
    check(s);
}

static const struct type *random_type(const struct routine *routine)
{
    return routine->types[random_integer(0, count_types(routine) - 1)];
}

void check_on_random_shapes(const struct routine *routine, int count, shape_check *check)
{
    for (int round = 0; round < rounds(count); round++) {
        const int64_t budget = least(element_budget(), round % 16 ? 12000 : 100000);
        struct shape s = {routine, random_layout(random_type(routine), least(budget, 1000)),
                          .inc = {random_increment(true)}};
        s.layout.ex = random_integer(0, 1);
        s.inc[1] = random_integer(0, 2) ? random_increment(true) : s.inc[0];
        s.n = random_size(budget / s.layout.batch);
        run(s, check);
    }
}

/* The increments and strides all differ, so that no two arguments can be mixed up unseen. */
static void check_entry_points(const struct routine *routine, shape_check *check)
{
    for (int t = 0; t < count_types(routine); t++)
        for (enum form form = PLAIN; form <= STRIDED; form++)
            for (int ex = 0; ex < 2; ex++) {
                const struct layout l = {routine->types[t], form, form == PLAIN ? 1 : 4, ex, false};
                run((struct shape){routine, l, 5, .inc = {2, -3}}, check);
            }
}

static void check_increments(const struct routine *routine, shape_check *check)
{
    static const int64_t increments[] = {0, 1, -1, 2, -3};
    for (size_t i = 0; i < COUNT(increments) * COUNT(increments); i++) {
        const int64_t incx = increments[i % COUNT(increments)];
        run((struct shape){routine, random_layout(random_type(routine), 3), i % 2 ? 600 : 7,
                           .inc = {incx, increments[i / COUNT(increments)]}},
            check);
    }
}

/* Every shift of x, with y shifted alike, so that it ends as x starts, and at random. With more
 * rounds, y meets every shift too. */
static void check_alignments(const struct routine *routine, shape_check *check)
{
    const int ways = routine->forwards_only ? 1 : 4;
    for (int t = 0; t < count_types(routine); t++) {
        const struct type *type = routine->types[t];
        const int pack = PACK_BYTES / type->real_bytes;
        for (int turn = 0; turn < rounds(pack * ways); turn++) {
            const int shift = turn % pack, way = turn / pack % ways;
            const int64_t n = random_integer(0, 2) ? random_integer(1, 40) : 4200 + turn;
            const int mirrored = (int)(-(shift + n * type->width) & (pack - 1));
            const int64_t incs[][2] = {{1, 1}, {1, -1}, {-1, -1}, {1, turn % 2 ? 1 : -1}};
            const int shifts[] = {shift, mirrored, shift, (int)random_integer(0, pack - 1)};
            run(
                (struct shape){
                    routine, plain(type), n, {incs[way][0], incs[way][1]}, {shift, shifts[way]}},
                check);
        }
    }
}

static void check_geometries(const struct routine *routine, shape_check *check)
{
    /* Items shorter than a wave; many more items of a block each than there are blocks at once;
     * several blocks to each of several items; and one item for the whole device. */
    const int64_t sizes[][2] = {
        {32, 700}, {1100, on_gpu() ? 5000 : 70}, {20000, 3}, {on_gpu() ? 3000000 : 140000, 1}};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        const enum form form = sizes[i][1] == 1 ? PLAIN : BATCHED + i % 2;
        const struct layout l = {routine->types[i / 2], form, sizes[i][1], false, false};
        run((struct shape){routine, l, sizes[i][0], .inc = {1, 1}}, check);
    }
}

void check_on_all_shapes(const struct routine *routine, shape_check *check)
{
    check_entry_points(routine, check);
    check_increments(routine, check);
    check_alignments(routine, check);
    if (!host_mode)
        check_geometries(routine, check);
    check_on_random_shapes(routine, 80, check);
}
