#include "overlap.h"

#include <stdlib.h>

#define AXES 3

/* In bytes, from the lowest address, with no step negative. */
struct footprint {
    int64_t start, element_bytes;
    struct axis axes[AXES];
};

static bool is_empty(const struct operand *operand)
{
    return !operand->library || operand->batch.length == 0 || operand->rows.length == 0 ||
           operand->columns.length == 0;
}

static struct footprint footprint_of(const struct operand *operand)
{
    struct footprint print = {(int64_t)(uintptr_t)operand->data,
                              operand->element_bytes,
                              {operand->batch, operand->rows, operand->columns}};
    for (struct axis *axis = print.axes; axis < print.axes + AXES; axis++) {
        const int64_t step = axis->length > 1 ? axis->step * operand->element_bytes : 0;
        print.start += step < 0 ? (axis->length - 1) * step : 0;
        axis->step = llabs(step);
    }
    return print;
}

/* The bytes that are spanned by the axes whose steps are no multiples of `period`, which may be 0.
 */
static int64_t span(const struct footprint *print, int64_t period)
{
    int64_t bytes = print->element_bytes;
    for (const struct axis *axis = print->axes; axis < print->axes + AXES; axis++)
        if (period == 0 || axis->step % period != 0)
            bytes += (axis->length - 1) * axis->step;
    return bytes;
}

/* Whether they keep to different parts of every stretch of `period` bytes. */
static bool interleave(const struct footprint *a, const struct footprint *b, int64_t period)
{
    const int64_t apart = period ? ((b->start - a->start) % period + period) % period : 0;
    return apart >= span(a, period) && apart + span(b, period) <= period;
}

static int64_t common_divisor(int64_t a, int64_t b)
{
    while (b != 0) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

bool may_overlap(const struct operand *a, const struct operand *b)
{
    if (is_empty(a) || is_empty(b))
        return false;
    const struct footprint first = footprint_of(a), second = footprint_of(b);
    if (first.start + span(&first, 0) <= second.start ||
        second.start + span(&second, 0) <= first.start)
        return false;
    for (int i = 0; i < AXES; i++)
        for (int j = 0; j < AXES; j++)
            if (interleave(&first, &second,
                           common_divisor(first.axes[i].step, second.axes[j].step)))
                return false;
    return true;
}

/* Each axis must step over all that the axes with shorter steps span. */
bool may_overlap_itself(const struct operand *operand)
{
    const struct footprint print = footprint_of(operand);
    for (int i = 0; i < AXES && !is_empty(operand); i++) {
        int64_t inner = print.element_bytes;
        for (int j = 0; j < AXES; j++)
            if (j != i && print.axes[j].step <= print.axes[i].step)
                inner += (print.axes[j].length - 1) * print.axes[j].step;
        if (print.axes[i].length > 1 && print.axes[i].step < inner)
            return true;
    }
    return false;
}
