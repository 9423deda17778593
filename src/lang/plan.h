/* When each statement runs, and where each value is kept.
 *
 * A program runs as stage 0, pass 0, stage 1, ..., and ends with stage `pass_count`.
 *
 * A *stage* computes scalars, in the order of their ids. It finds those of earlier stages in their
 * slots, and fills the slots last. The first reads the scalar operands, and the last stores them.
 *
 * A *pass* goes through the elements in any order, and all at once. At each it loads its places,
 * runs its statements in order on those copies, and stores them. A subscript reads the memory. The
 * pass finds all its scalars in slots, but for constants and n. Its totals go to the next stage.
 *
 * A *loop* runs from one stage to the same or a later one, and the passes on either side of it are
 * empty. A scalar's cell is a slot. */
#ifndef RTC_LANG_PLAN_H
#define RTC_LANG_PLAN_H

#include "lang/ir.h"
#include "lang/tree.h"

#define RTC_MOST_PASSES 128
#define RTC_MOST_REDUCTIONS 256
#define RTC_MOST_OPERATIONS 4096   /* of which a costly one or a subscript counts as 8 */
#define RTC_MOST_PRODUCTS 64       /* they count as operations too, so that no program has more */
#define RTC_MOST_TOTALS_IN_PASS 32 /* a complex sum counts as two */

#define RTC_NOWHERE (-1)

/* How a statement reads a vector. */
struct rtc_read {
    rtc_value_id version;
    bool is_subscripted;
};

struct rtc_step {
    bool is_live;
    int pass;           /* or stage; a loop opens and closes at the start of that */
    rtc_value_id guard; /* the statement's own; a wider one may do for a reduction or a peek */
    int total;          /* a reduction's first place among its pass's totals of that kind */
    /* Ranges of the plan's lists: the vector values that it computes, in order, and its reads. */
    int first_value, value_count, first_read, read_count;
};

/* A vector that a pass has to do with memory for. */
struct rtc_place {
    int variable;
    rtc_value_id loads, stores; /* guards, which matter only if the pass's holds */
    bool is_subscripted;
};

struct rtc_pass {
    rtc_value_id guard; /* unless it holds, the pass does nothing and its totals are empty */
    int first_place, place_count;
    int totals[RTC_TOTAL_KINDS];
    uint32_t matrices; /* that it multiplies by, a bit for each operand */
    bool is_awaited;   /* whether the next stage has to wait for all its elements */
};

struct rtc_scalar_home {
    int stage; /* or RTC_NOWHERE if the value is a vector, a constant or n, or is not needed */
    int slot;  /* or RTC_NOWHERE if only its own stage needs it */
};

struct rtc_loop {
    int head, tail;    /* its first stage and its last */
    rtc_value_id cell; /* which says whether it takes another turn */
};

/* Starts zeroed. */
struct rtc_plan {
    /* prune.c */
    struct rtc_step *steps; /* by statement */
    struct rtc_buffer values, reads;
    /* schedule.c */
    int pass_count;
    struct rtc_pass passes[RTC_MOST_PASSES];
    int loop_count;
    struct rtc_loop loops[RTC_MOST_LOOPS]; /* in the order that they close */
    /* storage.c */
    struct rtc_buffer places;
    /* By variable. A temporary that is in memory starts this many times n bytes into the scratch;
     * for any other variable it is RTC_NOWHERE. */
    int *offsets;
    int scratch_bytes; /* for each element */
    /* slots.c */
    struct rtc_scalar_home *homes; /* by value */
    struct rtc_buffer slots;       /* the letter of each one's kind */
    struct rtc_buffer kept;        /* int: the slots that are in use where the last loop starts */
};

#define RTC_STEP_VALUES(plan, step) (RTC_ITEMS(rtc_value_id, (plan)->values) + (step)->first_value)
#define RTC_STEP_READS(plan, step) (RTC_ITEMS(struct rtc_read, (plan)->reads) + (step)->first_read)
#define RTC_PLACES(plan, pass) (RTC_ITEMS(struct rtc_place, (plan)->places) + (pass)->first_place)

/* Whether a statement is one of those that the pass runs on each element. */
static inline bool rtc_runs_in(const struct rtc_ir *ir, const struct rtc_plan *plan, int statement,
                               int pass)
{
    return plan->steps[statement].is_live && plan->steps[statement].pass == pass &&
           rtc_is_for_pass(RTC_STATEMENT(ir, statement));
}

/* The first stage that can compute a value, given those of the values before it. */
int rtc_first_stage(const struct rtc_ir *ir, const struct rtc_plan *plan, const int *stages,
                    rtc_value_id id);

/* The different rows of products that a pass computes. */
struct rtc_products {
    int count;
    rtc_value_id rows[RTC_MOST_PRODUCTS];
};

struct rtc_products rtc_find_products(const struct rtc_ir *ir, const struct rtc_plan *plan,
                                      int pass);
int rtc_product_number(const struct rtc_products *products, rtc_value_id row); /* or RTC_NOWHERE */

/* The loop whose head, or whose tail, is this stage; or null. */
const struct rtc_loop *rtc_loop_from(const struct rtc_plan *plan, int stage);
const struct rtc_loop *rtc_loop_to(const struct rtc_plan *plan, int stage);

/* The loop that opens last, and so has none inside it; or null. A run can pause at its head. */
const struct rtc_loop *rtc_last_loop(const struct rtc_plan *plan);

/* The end of something that is needed from stage `first` to `last`, given that every turn of a loop
 * needs what was made before it. */
int rtc_end_past_loops(const struct rtc_plan *plan, int first, int last);

/* Null if the pass has none for the variable. */
struct rtc_place *rtc_find_place(const struct rtc_plan *plan, const struct rtc_pass *pass,
                                 int variable);

int rtc_count_totals(const struct rtc_pass *pass);

/* The planner's steps, in order. A program past a limit gives invalid_size, and the `culprit`. */
rtcblas_status rtc_prune(const struct rtc_ir *ir, struct rtc_plan *plan);
rtcblas_status rtc_schedule(const struct rtc_ir *ir, struct rtc_plan *plan,
                            struct rtc_token *culprit);
rtcblas_status rtc_choose_storage(struct rtc_ir *ir, struct rtc_plan *plan);
rtcblas_status rtc_choose_slots(const struct rtc_ir *ir, struct rtc_plan *plan);
rtcblas_status rtc_check_work(const struct rtc_ir *ir, const struct rtc_plan *plan);

/* verify.c. Gives internal_error for an IR, or a plan of it, that breaks the rules above. */
rtcblas_status rtc_verify_ir(const struct rtc_ir *ir);
rtcblas_status rtc_verify_plan(const struct rtc_ir *ir, const struct rtc_plan *plan);

/* print.c. The first shows the IR to a developer, with its plan unless that is null. The second
 * shows the passes to a user, and gives how many it has shown. */
void rtc_print_ir(const struct rtc_ir *ir, const struct rtc_plan *plan, struct rtc_buffer *text);
int rtc_describe_passes(const struct rtc_ir *ir, const struct rtc_plan *plan,
                        struct rtc_buffer *text);

#endif
