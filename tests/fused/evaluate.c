/* The meaning of a program, in long double, with a bound on the error of each number. */
#include "model.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

#define UNKNOWN ((struct ball){0, INFINITY})
#define TOO_LARGE 1e30L /* a float's arithmetic may overflow from here on */
#define UNDERFLOW 1e-36L

static long double unit; /* the type's rounding error */

static long double size(struct ball a)
{
    return cimagl(a.centre) == 0 ? fabsl(creall(a.centre)) : cabsl(a.centre);
}

/* `roundings` is the operation's own error, in units. */
static struct ball rounded(long double complex centre, long double radius, long double roundings)
{
    struct ball ball = {centre, radius};
    ball.radius += roundings * (unit * (size(ball) + radius) + (centre == 0 ? 0 : UNDERFLOW));
    return size(ball) + ball.radius < TOO_LARGE ? ball : UNKNOWN;
}

static struct ball truth(bool value)
{
    return (struct ball){value, 0};
}

static bool is_near_zero(struct ball a)
{
    return a.radius > 0 && !(size(a) > a.radius);
}

static struct ball compare(enum operation operation, struct ball a, struct ball b)
{
    const long double x = creall(a.centre), y = creall(b.centre);
    if (is_near_zero((struct ball){a.centre - b.centre, a.radius + b.radius}))
        return UNKNOWN;
    return truth(operation == EQUAL     ? a.centre == b.centre
                 : operation == UNEQUAL ? a.centre != b.centre
                 : operation == LESS    ? x < y
                 : operation == AT_MOST ? x <= y
                 : operation == GREATER ? x > y
                                        : x >= y);
}

static struct ball product(struct ball a, struct ball b, long double roundings)
{
    return rounded(a.centre * b.centre,
                   size(a) * b.radius + size(b) * a.radius + a.radius * b.radius, roundings);
}

static struct ball quotient(struct ball a, struct ball b, long double roundings)
{
    if (!(size(b) > 2 * b.radius))
        return UNKNOWN;
    return rounded(a.centre / b.centre,
                   (a.radius + size(a) / size(b) * b.radius) / (size(b) - b.radius), roundings);
}

static struct ball root(struct ball a, bool is_complex)
{
    const bool on_cut = creall(a.centre) <= a.radius && fabsl(cimagl(a.centre)) <= a.radius;
    if (is_complex && on_cut)
        return UNKNOWN;
    const long double slope = size(a) > 2 * a.radius ? a.radius / sqrtl(size(a)) : INFINITY;
    return rounded(csqrtl(a.centre), fminl(slope, 2 * sqrtl(a.radius)), is_complex ? 4 : 1);
}

static struct ball operate(const struct term *term, struct ball a, struct ball b, struct ball c)
{
    const long double x = creall(a.centre), y = creall(b.centre), both = a.radius + b.radius;
    switch (term->operation) {
    case CHOICE:
        return is_near_zero(a) ? UNKNOWN : a.centre != 0 ? b : c;
    case OR:
    case AND:
        if (is_near_zero(a) || is_near_zero(b))
            return UNKNOWN;
        return truth(term->operation == OR ? a.centre != 0 || b.centre != 0
                                           : a.centre != 0 && b.centre != 0);
    case NOT:
        return is_near_zero(a) ? UNKNOWN : truth(a.centre == 0);
    case PLUS: /* a fused complex product rounds on its way into the sum */
        return rounded(a.centre + b.centre, both, term->is_complex ? 2 : 1);
    case MINUS:
        return rounded(a.centre - b.centre, both, term->is_complex ? 2 : 1);
    case TIMES:
        return product(a, b, term->is_complex ? 3 : 1);
    case OVER:
        return quotient(a, b, term->is_complex ? 6 : 1);
    case NEGATE:
        return (struct ball){-a.centre, a.radius};
    case SQRT:
        return root(a, term->is_complex);
    case ABS:
        return rounded(size(a), a.radius, cimagl(a.centre) == 0 ? 0 : 2);
    case REAL:
        return (struct ball){x, a.radius};
    case IMAG:
        return (struct ball){cimagl(a.centre), a.radius};
    case CONJ:
        return (struct ball){conjl(a.centre), a.radius};
    case MIN:
        return (struct ball){fminl(x, y), fmaxl(a.radius, b.radius)};
    case MAX:
        return (struct ball){fmaxl(x, y), fmaxl(a.radius, b.radius)};
    case HYPOT:
        return rounded(hypotl(x, y), both, 2);
    case COPYSIGN:
        return fabsl(y) > b.radius ? (struct ball){copysignl(x, y), a.radius} : UNKNOWN;
    default:
        return compare(term->operation, a, b);
    }
}

/* The only errors are the terms' own and one rounding. The sum here is compensated. */
static struct ball reduce(const struct term *term, const struct ball *u, const struct ball *v,
                          int64_t n)
{
    const enum operation operation = term->operation;
    long double complex total = 0, lost = 0;
    long double radius = 0, top = 0, magnitudes = 0;
    for (int64_t i = 0; i < n; i++) {
        struct ball one = u[i];
        if (operation == DOTC)
            one.centre = conjl(one.centre);
        if (operation >= DOT)
            one = product(one, v[i], 0);
        if (operation == ASUM)
            one = (struct ball){fabsl(creall(one.centre)) + fabsl(cimagl(one.centre)),
                                1.5L * one.radius};
        if (operation == NRM2)
            one = (struct ball){size(one) * size(one), one.radius * one.radius};
        const long double complex added = one.centre - lost, next = total + added;
        lost = (next - total) - added;
        total = next;
        top = fmaxl(top, size(one));
        magnitudes += size(one);
        radius = operation == MAXABS ? fmaxl(radius, one.radius) : radius + one.radius;
    }
    if (operation == NRM2)
        return rounded(sqrtl(creall(total)), sqrtl(radius), 2);
    if (operation == MAXABS)
        return rounded(top, radius, 2);
    return rounded(total, radius + (4 * LDBL_EPSILON + n * unit * unit) * magnitudes, 1.5L);
}

static struct ball *new_balls(int64_t count)
{
    return must_allocate((size_t)(count + 1) * sizeof(struct ball));
}

static struct ball *evaluate_term(const struct model *model, const struct term *term, int64_t n,
                                  struct ball *const variables[], struct ball *const known[])
{
    struct ball *result = new_balls(term->is_vector ? n : 1);
    if (term->operation >= SUM) {
        *result = reduce(term, known[term->arguments[0]],
                         known[term->arguments[term->argument_count - 1]], n);
        return result;
    }
    for (int64_t i = 0; i < (term->is_vector ? n : 1); i++) {
        struct ball in[3] = {{0}};
        for (int k = 0; k < term->argument_count; k++)
            in[k] = known[term->arguments[k]][model->terms[term->arguments[k]].is_vector ? i : 0];
        result[i] = term->operation == NUMBER     ? truth(0)
                    : term->operation == VARIABLE ? variables[term->variable][i]
                                                  : operate(term, in[0], in[1], in[2]);
        if (term->operation == NUMBER)
            result[i] =
                rounded(term->number, 0, term->number * 8 == floor(term->number * 8) ? 0 : 2);
        if (!(result[i].radius < INFINITY))
            result[i] = UNKNOWN;
    }
    return result;
}

bool model_evaluate(const struct model *model, int64_t n, struct ball *values[], bool *returned)
{
    static struct ball *known[MOST_TERMS];
    struct ball *variables[MOST_VARIABLES] = {NULL};
    bool is_decided = true;
    unit = ldexpl(1.01L, -model->type->digits);
    *returned = false;
    for (int i = 0; i < model->variable_count; i++)
        variables[i] = i < model->operand_count ? values[i] : new_balls(n);

    for (int s = 0; s < model->statement_count && is_decided && !*returned; s++) {
        const struct statement *statement = &model->statements[s];
        const int target = statement->target;
        for (int t = statement->first_term; t <= statement->value; t++)
            known[t] = evaluate_term(model, &model->terms[t], n, variables, known);
        const struct ball *value = known[statement->value];
        const bool is_vector = model->terms[statement->value].is_vector;
        if (target == RETURNS) {
            is_decided = !is_near_zero(*value);
            *returned = value->centre != 0;
        } else {
            const bool fills =
                target < model->operand_count ? model->variables[target].is_vector : is_vector;
            for (int64_t i = 0; i < (fills ? n : 1); i++)
                variables[target][i] = value[is_vector ? i : 0];
        }
        for (int t = statement->first_term; t <= statement->value; t++)
            free(known[t]);
    }
    for (int i = model->operand_count; i < model->variable_count; i++)
        free(variables[i]);
    return is_decided;
}
