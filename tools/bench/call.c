/* A problem as a call of a library's typed entry point, as an application would make it.
 *
 * Every argument is an integer or a pointer, which 64-bit Linux passes in a word of its own, and a
 * function ignores words beyond those that it takes. So one list of words serves every prototype.
 */
#include "bench.h"

#include <assert.h>
#include <complex.h>
#include <stdlib.h>
#include <string.h>

typedef uintptr_t word;

#define FOUR_WORDS word, word, word, word
#define FOUR_FROM(i) w[i], w[(i) + 1], w[(i) + 2], w[(i) + 3]
#define CALL(result)                                                             \
    ((result(*)(FOUR_WORDS, FOUR_WORDS, FOUR_WORDS, FOUR_WORDS))call->function)( \
        FOUR_FROM(0), FOUR_FROM(4), FOUR_FROM(8), FOUR_FROM(12))

static void add_pointer(struct call *call, const void *pointer, size_t step)
{
    assert(call->count < MOST_WORDS);
    call->steps[call->count] = step;
    call->words[call->count++] = (word)pointer;
}

static void add_integer(struct call *call, int64_t value)
{
    assert(call->count < MOST_WORDS);
    call->integers[call->count] = (int)value;
    add_pointer(call,
                call->library->convention == FORTRAN ? &call->integers[call->count] : (void *)value,
                0);
}

/* Only the _ex calls take types, and they are timed on real data. */
static void add_type(struct call *call, enum real real)
{
    if (is_ex(&call->problem->c))
        add_integer(call, call->library->datatypes[real]);
}

static void add_data(struct call *call, enum kind kind, const struct operand *operand)
{
    const struct bench_case *c = &call->problem->c;
    /* The peers' nrm2 does nothing for a negative increment, so it gets the same work forwards. */
    const bool forwards = call->library->convention != NATIVE && only_reads(c->routine) &&
                          count_arguments(c->routine, VECTOR) == 1;
    if (c->form == POINTERS)
        add_pointer(call, operand->pointers, (size_t)c->batch * sizeof(void *));
    else
        add_pointer(call, operand->data, operand->step);
    add_type(call, operand->format.real);
    if (kind == ANGLES ? count_arguments(c->routine, SWEEPS) : kind != NUMBERS)
        add_integer(call, forwards ? llabs(operand->inc) : operand->inc);
    if (c->form == STRIDED)
        add_integer(call, operand->stride);
}

rtcblas_status call_prepare(const struct library *library, void *handle,
                            const struct problem *problem, struct call *call)
{
    const struct bench_case *c = &problem->c;
    const bool is_fortran = library->convention == FORTRAN;
    *call = (struct call){library, problem, .function = find_case(library, c)};
    if (!call->function)
        return fail(not_implemented, "%s has no such function", library->name);
    if (!is_fortran)
        add_pointer(call, handle, 0);
    for (const struct argument *argument = c->routine->arguments; argument->kind; argument++) {
        const struct operand *operand = &problem->operands[argument - c->routine->arguments];
        switch (argument->kind) {
        case ROWS:
            add_integer(call, c->m);
            break;
        case LENGTH:
            add_integer(call, c->n);
            break;
        case UPLO: /* Fortran reads the character from the integer's first byte */
            add_integer(call, c->lower ? library->lower : library->upper);
            break;
        case TRANS:
            add_integer(call, library->operations[c->trans]);
            break;
        case DIAG:
            add_integer(call, c->unit ? library->unit : library->non_unit);
            break;
        case SIDE:
            add_integer(call, c->left ? rtcblas_side_left : rtcblas_side_right);
            break;
        case PIVOT:
            add_integer(call, rtcblas_pivot_variable + c->top + 2 * c->bottom);
            break;
        case DIRECT:
            add_integer(call, c->backward ? rtcblas_backward_direction : rtcblas_forward_direction);
            break;
        case SWEEPS:
            add_integer(call, c->k);
            break;
        case SCALAR: /* neighbours share one type */
            add_pointer(call, operand->data, 0);
            if (argument[1].kind != SCALAR)
                add_type(call, operand->format.real);
            break;
        case VECTOR:
        case TRIANGLE:
        case MATRIX:
        case ANGLES:
        case NUMBERS:
            add_data(call, argument->kind, operand);
            break;
        case RESULT:
        case INDEX:
            if (c->form != PLAIN)
                add_integer(call, c->batch);
            add_pointer(call, operand->data, operand->step);
            add_type(call, operand->format.real);
            call->returned = is_fortran ? argument : NULL;
            break;
        case NO_MORE:
            break;
        }
    }
    if (c->form != PLAIN && !only_reads(c->routine))
        add_integer(call, c->batch);
    add_type(call, types[c->type].scalar.real == DOUBLE ? DOUBLE : SINGLE); /* of the execution */
    for (enum kind option = UPLO; is_fortran && option <= DIAG; option++)
        if (count_arguments(c->routine, option))
            add_pointer(call, (void *)1, 0); /* the character's length */
    return library_prepare(library, handle, problem);
}

#define RETURNS(type) memcpy((void *)w[call->count - 1], &(type){CALL(type)}, sizeof(type))

/* A function's result goes where the last word points. */
static void call_fortran(const struct call *call, const word *w)
{
    if (!call->returned) {
        CALL(void);
        return;
    }
    const struct format format = format_of(call->returned, call->problem->c.type);
    if (call->returned->kind == INDEX)
        RETURNS(int);
    else if (format.real == SINGLE)
        format.width == 1 ? RETURNS(float) : RETURNS(float complex);
    else
        format.width == 1 ? RETURNS(double) : RETURNS(double complex);
}

rtcblas_status call_on(const struct call *call, int copy)
{
    const struct substitute *substitute = call->problem->c.routine->substitute;
    if (substitute && call->library->convention != NATIVE)
        return substitute->call(call, copy);
    word moved[MOST_WORDS];
    const word *w = copy ? moved : call->words;
    for (size_t i = 0; copy && i < MOST_WORDS; i++)
        moved[i] = call->words[i] + (size_t)copy * call->steps[i];
    if (call->library->convention == FORTRAN) {
        call_fortran(call, w);
        return rtcblas_status_success;
    }
    const int returned = CALL(int);
    return returned ? library_status(call->library, returned) : rtcblas_status_success;
}
