/* Gives each statement its pass. It joins the earliest one, unless it needs one of that pass's
 * totals, reads at another index what the pass writes, or writes what the pass reads at another
 * index. Assignments then move to later passes where that moves no more memory. Nothing moves into
 * a loop or out of one, but for scalars that can be computed before it. */
#include "lang/plan.h"

#include <stdlib.h>

/* The passes in which the statements seen so far use a variable: the last, or going backwards, the
 * first. */
struct uses {
    int read, subscripted, written;
};

struct scheduler {
    const struct rtc_ir *ir;
    struct rtc_plan *plan;
    int *stages;       /* by value: from which on it can be computed */
    struct uses *uses; /* by variable */
    int *touches;      /* by variable and pass: how many statements' reads and writes */
    int floor;         /* the stage at which a loop last opened or closed */
};

static int later(int a, int b)
{
    return a > b ? a : b;
}

static int earlier(int a, int b)
{
    return a < b ? a : b;
}

int rtc_first_stage(const struct rtc_ir *ir, const struct rtc_plan *plan, const int *stages,
                    rtc_value_id id)
{
    const struct rtc_value *value = RTC_VALUE(ir, id);
    if (value->form == RTC_RESULT || value->form == RTC_CARRIED)
        return plan->steps[value->statement].pass +
               (RTC_STATEMENT(ir, value->statement)->action == RTC_REDUCE);
    const rtc_value_id *inputs = value->inputs;
    return later(stages[inputs[0]], later(stages[inputs[1]], stages[inputs[2]]));
}

static int variable_of(const struct scheduler *s, const struct rtc_read *read)
{
    return RTC_VALUE(s->ir, read->version)->variable;
}

/* The operands that may be the same memory as a variable that is written. */
static uint32_t twins_of(const struct scheduler *s, int variable)
{
    return variable < s->ir->operands->count ? s->ir->operands->twins[variable] : 0;
}

static int *touches_of(const struct scheduler *s, int variable, int pass)
{
    return &s->touches[variable * (RTC_MOST_PASSES + 1) + pass];
}

/* Adds `change` to the pass's touches of the statement's vectors, and gives how many had none. */
static int touch(struct scheduler *s, int index, int pass, int change)
{
    const struct rtc_statement *statement = RTC_STATEMENT(s->ir, index);
    const struct rtc_step *step = &s->plan->steps[index];
    int fresh = 0;
    for (int i = statement->action == RTC_ASSIGN ? -1 : 0; i < step->read_count; i++) {
        const int variable =
            i < 0 ? statement->variable : variable_of(s, RTC_STEP_READS(s->plan, step) + i);
        fresh += *touches_of(s, variable, pass) == 0;
        *touches_of(s, variable, pass) += change;
    }
    return fresh;
}

static int count_fresh(struct scheduler *s, int index, int pass)
{
    const int fresh = touch(s, index, pass, 1);
    (void)touch(s, index, pass, -1);
    return fresh;
}

/* Its guard aside. */
static int earliest_pass(const struct scheduler *s, int index)
{
    const struct rtc_statement *statement = RTC_STATEMENT(s->ir, index);
    const struct rtc_step *step = &s->plan->steps[index];
    const struct rtc_read *reads = RTC_STEP_READS(s->plan, step);
    int pass =
        later(s->floor, later(s->stages[statement->inputs[0]], s->stages[statement->inputs[1]]));
    for (int i = 0; i < step->read_count; i++)
        pass = later(pass, s->uses[variable_of(s, reads + i)].written + reads[i].is_subscripted);
    if (statement->action != RTC_ASSIGN)
        return pass;
    const struct uses *target = &s->uses[statement->variable];
    RTC_EACH_BIT (twin, twins_of(s, statement->variable))
        pass = later(pass, s->uses[twin].read);
    return later(later(pass, target->subscripted + 1), later(target->read, target->written));
}

static int latest_pass(const struct scheduler *s, int index)
{
    const struct rtc_step *step = &s->plan->steps[index];
    const struct rtc_read *reads = RTC_STEP_READS(s->plan, step);
    const struct uses *target = &s->uses[RTC_STATEMENT(s->ir, index)->variable];
    int pass = earlier(target->subscripted - 1, earlier(target->read, target->written));
    for (int i = 0; i < step->read_count; i++)
        pass = earlier(pass, s->uses[variable_of(s, reads + i)].written - reads[i].is_subscripted);
    return pass;
}

/* `keep` chooses between a use that is known and the statement's. Going backwards, a write counts
 * for its twins too. */
static void note_uses(struct scheduler *s, int index, int (*keep)(int, int))
{
    const struct rtc_statement *statement = RTC_STATEMENT(s->ir, index);
    const struct rtc_step *step = &s->plan->steps[index];
    const struct rtc_read *reads = RTC_STEP_READS(s->plan, step);
    for (int i = 0; i < step->read_count; i++) {
        struct uses *uses = &s->uses[variable_of(s, reads + i)];
        int *use = reads[i].is_subscripted ? &uses->subscripted : &uses->read;
        *use = keep(*use, step->pass);
    }
    if (statement->action != RTC_ASSIGN)
        return;
    s->uses[statement->variable].written = keep(s->uses[statement->variable].written, step->pass);
    RTC_EACH_BIT (twin, keep == earlier ? twins_of(s, statement->variable) : 0)
        s->uses[twin].written = keep(s->uses[twin].written, step->pass);
}

static void forget_uses(struct scheduler *s, int pass)
{
    for (int i = 0; i < RTC_VARIABLE_COUNT(s->ir); i++)
        s->uses[i] = (struct uses){pass, pass, pass};
}

int rtc_count_totals(const struct rtc_pass *pass)
{
    int count = 0;
    for (int kind = 0; kind < RTC_TOTAL_KINDS; kind++)
        count += pass->totals[kind];
    return count;
}

/* A reduction changes nothing, so one whose vectors are there anyway need not wait for its guard.
 */
static int place_reduction(struct scheduler *s, int index, int pass)
{
    const struct rtc_operation *operation = RTC_STATEMENT(s->ir, index)->operation;
    const int width = (int)rtc_width(operation->gives);
    struct rtc_step *step = &s->plan->steps[index];
    if (step->read_count == 0 || count_fresh(s, index, pass) > 0)
        pass = later(pass, s->stages[step->guard]);
    while (pass < RTC_MOST_PASSES &&
           rtc_count_totals(&s->plan->passes[pass]) + width > RTC_MOST_TOTALS_IN_PASS)
        pass++;
    while (s->stages[step->guard] > pass)
        step->guard = rtc_guard_outside(s->ir, step->guard);
    if (pass < RTC_MOST_PASSES) {
        step->total = s->plan->passes[pass].totals[operation->total];
        s->plan->passes[pass].totals[operation->total] += width;
    }
    return pass;
}

/* Where a loop opens or closes, a stage fills its cells once all before them is done, and the next
 * pass stays empty. Until now the cells' statements were only as late as their values. */
static int place_mark(struct scheduler *s, int index)
{
    const struct rtc_statement *mark = RTC_STATEMENT(s->ir, index);
    struct rtc_plan *plan = s->plan;
    const int stage = plan->pass_count;
    for (int i = index - 1; i >= 0 && RTC_STATEMENT(s->ir, i)->action < RTC_OPEN; i--)
        if (RTC_STATEMENT(s->ir, i)->action == RTC_CARRY)
            plan->steps[i].pass = stage;
    if (mark->action == RTC_CLOSE) {
        const int first_carry = RTC_VALUE(s->ir, mark->cell)->statement;
        plan->loops[plan->loop_count++] =
            (struct rtc_loop){plan->steps[first_carry].pass + 1, stage, mark->cell};
    }
    return s->floor = stage + 1;
}

static rtcblas_status place_early(struct scheduler *s, struct rtc_token *culprit)
{
    struct rtc_plan *plan = s->plan;
    rtc_value_id known = 1;
    int reductions = 0;
    forget_uses(s, -1);
    for (int index = 0; index < RTC_STATEMENT_COUNT(s->ir); index++) {
        const struct rtc_statement *statement = RTC_STATEMENT(s->ir, index);
        struct rtc_step *step = &plan->steps[index];
        if (!step->is_live)
            continue;
        for (; known < statement->result; known++)
            s->stages[known] = rtc_first_stage(s->ir, plan, s->stages, known);
        step->pass = earliest_pass(s, index);
        if (statement->action == RTC_REDUCE)
            step->pass = place_reduction(s, index, step->pass);
        else if (statement->action == RTC_ASSIGN)
            step->pass = later(step->pass, s->stages[step->guard]);
        else if (statement->action >= RTC_OPEN)
            step->pass = place_mark(s, index);
        else
            step->guard = RTC_ALWAYS;

        plan->pass_count = later(plan->pass_count, step->pass + rtc_is_for_pass(statement));
        reductions += statement->action == RTC_REDUCE;
        if (reductions > RTC_MOST_REDUCTIONS)
            return rtc_past_limit(culprit, statement->token, RTC_MOST_REDUCTIONS, "reductions");
        if (step->pass >= RTC_MOST_PASSES)
            return rtc_past_limit(culprit, statement->token, RTC_MOST_PASSES, "passes");
        if (statement->action != RTC_CARRY)
            note_uses(s, index, later);
        (void)touch(s, index, step->pass, rtc_is_for_pass(statement));
    }
    plan->pass_count = later(plan->pass_count, 1);
    return rtcblas_status_success;
}

/* It goes only where others have its guard, so that passes can still be skipped whole. A tie goes
 * to the later pass, which lets the statements before it follow. */
static void put_off(struct scheduler *s, int index)
{
    struct rtc_step *step = &s->plan->steps[index];
    const int first = step->pass, last = latest_pass(s, index);
    (void)touch(s, index, first, -1);
    int least = count_fresh(s, index, first);
    for (int other = 0; other < RTC_STATEMENT_COUNT(s->ir); other++) {
        const int pass = s->plan->steps[other].pass;
        if (pass <= first || pass > last || s->plan->steps[other].guard != step->guard ||
            other == index || !rtc_runs_in(s->ir, s->plan, other, pass))
            continue;
        const int fresh = count_fresh(s, index, pass);
        if (fresh < least || (fresh == least && pass > step->pass))
            least = fresh, step->pass = pass;
    }
    (void)touch(s, index, step->pass, 1);
}

static void place_late(struct scheduler *s)
{
    forget_uses(s, RTC_MOST_PASSES + 1);
    for (int index = RTC_STATEMENT_COUNT(s->ir) - 1; index >= 0; index--) {
        if (!s->plan->steps[index].is_live)
            continue;
        if (RTC_STATEMENT(s->ir, index)->action == RTC_ASSIGN)
            put_off(s, index);
        if (RTC_STATEMENT(s->ir, index)->action >= RTC_OPEN)
            forget_uses(s, s->plan->steps[index].pass - 1);
        note_uses(s, index, earlier);
    }
}

rtcblas_status rtc_schedule(const struct rtc_ir *ir, struct rtc_plan *plan,
                            struct rtc_token *culprit)
{
    const size_t variables = (size_t)RTC_VARIABLE_COUNT(ir) + 1;
    struct scheduler s = {ir,
                          plan,
                          calloc((size_t)RTC_VALUE_COUNT(ir), sizeof *s.stages),
                          calloc(variables, sizeof *s.uses),
                          calloc(variables * (RTC_MOST_PASSES + 1), sizeof *s.touches),
                          0};
    const rtcblas_status status =
        s.stages && s.uses && s.touches ? place_early(&s, culprit) : rtc_out_of_memory();
    if (!status)
        place_late(&s);
    free(s.stages);
    free(s.uses);
    free(s.touches);
    return status;
}
