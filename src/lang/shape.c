#include "lang/shape.h"

#include "backend/backend.h"
#include "kernels_src/abi.h"

/* Code is measured as operations.c's costs are. A pass's is repeated for each element that a lane
 * holds and in each kernel, so a large program holds fewer elements and calls its passes. That
 * keeps the time to compile in step with the text. */
#define MOST_UNROLLED_CODE 8000
#define MOST_INLINED_CODE 4000
#define MOST_UNROLLED_CALLED_CODE 24000
#define MOST_INLINED_TOTALS_BYTES 384
#define CODE_PER_PASS 150
#define CODE_PER_PLACE 14
#define CODE_PER_PRODUCT 500
/* A persistent program's passes are short of time and not of bandwidth, and calls would slow them.
 */
#define MOST_INLINED_PERSISTENT_CODE 10000
#define MOST_INLINED_PERSISTENT_TOTALS 24
#define REGISTERS_FOR_PRODUCTS 12U
#define CHEAP_START 60
#define MOST_SHIFTED_WORDS 24

#define LONG_STEP ((size_t)1024)
#define SHORT_STEP ((size_t)64)

/* A CPU's compiler may keep several copies of a value, each as wide as a vector register, and of
 * the totals that are being merged. */
#define STACK_PER_VALUE 128
#define STACK_PER_TOTAL 512

/* Bounds on what the kernel's types take; the kernel checks their sums. */
static const size_t total_bytes[] = {[RTC_SUMS] = 16,
                                     [RTC_SQUARES] = 24,
                                     [RTC_TOPS] = 8,
                                     [RTC_INTEGER_SUMS] = 8,
                                     [RTC_INTEGER_TOPS] = 8};

/* Of one pass, or the most of any. */
struct census {
    size_t loads, accesses, vectors, moved_bytes, term_bytes, values, code;
    size_t shifted_words; /* the registers that an element's shifts take */
    size_t scalar_code;
};

static size_t most(size_t a, size_t b)
{
    return a > b ? a : b;
}

static size_t cost_of(const struct rtc_value *value)
{
    return value->operation             ? (size_t)value->operation->cost
           : value->form == RTC_ELEMENT ? CODE_PER_PLACE
           : value->form == RTC_ROW     ? CODE_PER_PRODUCT
                                        : 0;
}

static void count_places(const struct rtc_ir *ir, const struct rtc_plan *plan,
                         const struct rtc_pass *pass, struct census *census,
                         struct rtc_shape_of_kernel *shape)
{
    for (int i = 0; i < pass->place_count; i++) {
        const struct rtc_place *place = RTC_PLACES(plan, pass) + i;
        const unsigned bytes = RTC_VARIABLE(ir, place->variable)->type->bytes;
        const size_t loads = place->loads != RTC_NEVER || place->is_subscripted;
        const size_t accesses = loads + (place->stores != RTC_NEVER);
        census->loads += loads;
        census->accesses += accesses;
        census->vectors++;
        census->moved_bytes += accesses * bytes;
        census->code += accesses * CODE_PER_PLACE;
        shape->widest_bytes = (unsigned)most(shape->widest_bytes, bytes);
        shape->has_subscripts |= place->is_subscripted;
        if (place->variable < ir->operands->count)
            shape->walked |= 1U << place->variable;
    }
}

static size_t count_shifted_words(const struct rtc_ir *ir, const struct rtc_plan *plan, int pass)
{
    const struct rtc_shifts shifts = rtc_find_shifts(ir, plan, pass);
    size_t words = 0;
    for (int i = 0; i < shifts.count; i++) {
        const struct rtc_value *vector =
            RTC_VALUE(ir, RTC_VALUE(ir, shifts.elements[i])->inputs[0]);
        words += (RTC_VARIABLE(ir, vector->variable)->type->bytes + 3) / 4;
    }
    return words;
}

static void count_statement(const struct rtc_ir *ir, const struct rtc_plan *plan, int index,
                            struct census *census, struct rtc_shape_of_kernel *shape)
{
    const struct rtc_step *step = &plan->steps[index];
    const struct rtc_operation *reduction = RTC_STATEMENT(ir, index)->operation;
    for (int i = 0; i < step->value_count; i++) {
        const struct rtc_value *value = RTC_VALUE(ir, RTC_STEP_VALUES(plan, step)[i]);
        census->code += cost_of(value);
        shape->is_ordered |= value->form == RTC_INDEX || rtc_is_gathered(value);
    }
    shape->has_elements = true;
    census->values += (size_t)step->value_count;
    for (const char *kind = reduction ? reduction->takes : ""; *kind; kind++) {
        census->term_bytes += rtc_computed_type(ir->type, (enum rtc_kind) * kind)->bytes;
        census->code += (size_t)reduction->cost * rtc_width((enum rtc_kind) * kind);
    }
}

/* Gives the most of any pass, but the code and the values of them all. */
static struct census count_passes(const struct rtc_ir *ir, const struct rtc_plan *plan,
                                  struct rtc_shape_of_kernel *shape, size_t *least_accesses)
{
    struct census all = {0};
    *least_accesses = SIZE_MAX;
    for (int number = 0; number < plan->pass_count; number++) {
        const struct rtc_pass *pass = &plan->passes[number];
        struct census one = {.values = all.values, .code = all.code};
        count_places(ir, plan, pass, &one, shape);
        for (int index = 0; index < RTC_STATEMENT_COUNT(ir); index++)
            if (rtc_runs_in(ir, plan, index, number))
                count_statement(ir, plan, index, &one, shape);
        all = (struct census){most(all.loads, one.loads),
                              most(all.accesses, one.accesses),
                              most(all.vectors, one.vectors),
                              most(all.moved_bytes, one.moved_bytes),
                              most(all.term_bytes, one.term_bytes),
                              one.values,
                              one.code,
                              most(all.shifted_words, count_shifted_words(ir, plan, number)),
                              0};
        *least_accesses = one.accesses < *least_accesses ? one.accesses : *least_accesses;
        shape->merges[number] = pass->is_awaited;
        shape->most_products = (int)most((size_t)shape->most_products,
                                         (size_t)rtc_find_products(ir, plan, number).count);
        for (int kind = 0; kind < RTC_TOTAL_KINDS; kind++)
            if (pass->totals[kind] > shape->most_totals[kind])
                shape->most_totals[kind] = pass->totals[kind];
    }
    return all;
}

static bool writes_scalars(const struct rtc_ir *ir)
{
    return ir->operands->written & ~ir->operands->vectors;
}

static void count_scalars(const struct rtc_ir *ir, const struct rtc_plan *plan, struct census *all,
                          struct rtc_shape_of_kernel *shape)
{
    size_t start = 0;
    for (rtc_value_id id = 1; id < RTC_VALUE_COUNT(ir); id++) {
        const struct rtc_value *value = RTC_VALUE(ir, id);
        if (plan->homes[id].stage == RTC_NOWHERE)
            continue;
        all->values++;
        all->scalar_code += cost_of(value);
        start += plan->homes[id].stage == 0 ? cost_of(value) : 0;
        shape->meets_after[0] |= value->form == RTC_INPUT && writes_scalars(ir) &&
                                 !(ir->operands->parameters >> value->variable & 1U);
        const struct rtc_statement *peek =
            value->form == RTC_RESULT ? RTC_STATEMENT(ir, value->statement) : NULL;
        if (!peek || peek->action != RTC_PEEK)
            continue;
        const int variable = RTC_VALUE(ir, peek->inputs[0])->variable;
        shape->is_ordered = shape->meets_after[plan->homes[id].stage] = true;
        shape->walked |= variable < ir->operands->count ? 1U << variable : 0;
    }
    shape->has_costly_start = start > CHEAP_START;
}

/* The code that merges totals is repeated too: in each kernel, and after each persistent pass. */
static void choose_calls(const struct rtc_plan *plan, const struct census *all,
                         struct rtc_shape_of_kernel *shape)
{
    const size_t code = all->code + all->scalar_code;
    const size_t with_passes = code + (size_t)plan->pass_count * CODE_PER_PASS;
    const bool has_wide_merges = shape->totals_bytes > MOST_INLINED_TOTALS_BYTES;
    int totals = 0;
    for (int number = 0; number < plan->pass_count; number++)
        totals += rtc_count_totals(&plan->passes[number]);
    shape->calls_passes =
        has_wide_merges || (shape->is_persistent ? with_passes > MOST_INLINED_PERSISTENT_CODE ||
                                                       totals > MOST_INLINED_PERSISTENT_TOTALS
                                                 : with_passes > MOST_INLINED_CODE);
    shape->calls_functions = has_wide_merges || code > MOST_UNROLLED_CALLED_CODE / 2;
}

/* A lane that loads one vector keeps four packs of it in flight, and of two vectors, two each. */
static void choose_rounds(const struct census *all, size_t least_accesses,
                          struct rtc_shape_of_kernel *shape)
{
    shape->pack_bits = (unsigned)__builtin_ctz(RTC_PACK_BYTES / shape->widest_bytes);
    if (shape->is_persistent) /* its lanes load elements one by one */
        shape->pack_bits -= shape->widest_bytes < sizeof(float);
    else if (all->loads <= 1 && all->vectors <= 2 && least_accesses == 1 && !shape->is_map &&
             !shape->has_subscripts)
        shape->depth_bits = 2;
    else
        shape->depth_bits = least_accesses <= 2 && all->vectors <= 2;
    const size_t most_code = shape->calls_passes || shape->is_persistent ? MOST_UNROLLED_CALLED_CODE
                                                                         : MOST_UNROLLED_CODE;
    while ((all->code << (shape->pack_bits + shape->depth_bits) > most_code ||
            all->shifted_words << (shape->pack_bits + shape->depth_bits) > MOST_SHIFTED_WORDS) &&
           shape->pack_bits + shape->depth_bits > 0)
        --*(shape->depth_bits ? &shape->depth_bits : &shape->pack_bits);
}

/* Blocks that share an item all run at once, so fewer are launched if they need more registers. */
static void choose_residence(const struct census *all, struct rtc_shape_of_kernel *shape)
{
    const size_t held_bytes = (size_t)shape->widest_bytes << (shape->pack_bits + shape->depth_bits);
    const size_t carried = shape->pass_count > 1 ? shape->scalars_bytes / 4 : 0;
    const size_t shifted = all->shifted_words << (shape->pack_bits + shape->depth_bits);
    const size_t registers = (shape->most_products ? REGISTERS_FOR_PRODUCTS : 0) + 32 +
                             all->vectors * (2 + held_bytes / 4) + shape->totals_bytes / 4 +
                             carried + shifted;
    shape->resident = registers <= 64 ? 4 : registers <= 80 ? 3 : registers <= 128 ? 2 : 1;
    /* A persistent item has one block on each unit, and its loop keeps few of the scalars busy. */
    shape->resident += shape->is_persistent && shape->resident == 1;
}

/* A shorter step costs less than starting a thread with a larger stack would. */
static void choose_serial_step(const struct census *all, struct rtc_shape_of_kernel *shape)
{
    size_t fixed = all->values * STACK_PER_VALUE;
    for (int kind = 0; kind < RTC_TOTAL_KINDS; kind++)
        fixed += (size_t)shape->most_totals[kind] * STACK_PER_TOTAL;
    shape->serial_step = LONG_STEP;
    while (shape->serial_step > SHORT_STEP &&
           fixed + shape->serial_step * all->term_bytes > RTC_MOST_BORROWED_STACK_BYTES)
        shape->serial_step /= 2;
    shape->stack_bytes = fixed + shape->serial_step * all->term_bytes;
}

void rtc_choose_shape(const struct rtc_ir *ir, const struct rtc_plan *plan,
                      struct rtc_shape_of_kernel *shape)
{
    size_t least_accesses = 0;
    *shape =
        (struct rtc_shape_of_kernel){.pass_count = plan->pass_count,
                                     .is_persistent = plan->loop_count || ir->operands->matrices,
                                     .scratch_bytes = (size_t)plan->scratch_bytes};
    struct census all = count_passes(ir, plan, shape, &least_accesses);
    count_scalars(ir, plan, &all, shape);
    /* Every block has to have read the scalars before any is stored. */
    shape->merges[0] |= plan->pass_count == 1 && writes_scalars(ir);
    shape->is_map = plan->pass_count == 1 && !shape->merges[0] && !shape->is_persistent;
    shape->moved_bytes = all.moved_bytes;
    if (!shape->widest_bytes)
        shape->widest_bytes = sizeof(double);

    for (int kind = 0; kind < RTC_TOTAL_KINDS; kind++)
        shape->totals_bytes += (size_t)shape->most_totals[kind] * total_bytes[kind];
    shape->totals_bytes = most(shape->totals_bytes, sizeof(uint64_t));
    for (size_t slot = 0; slot < plan->slots.size; slot++)
        shape->scalars_bytes += sizeof(uint64_t) << (strchr("cd", plan->slots.data[slot]) != NULL);
    shape->scalars_bytes = most(shape->scalars_bytes, sizeof(uint64_t));

    choose_calls(plan, &all, shape);
    choose_rounds(&all, least_accesses, shape);
    choose_residence(&all, shape);
    choose_serial_step(&all, shape);
}
