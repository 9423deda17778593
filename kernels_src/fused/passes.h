/* Takes an item through a program's passes (src/lang/plan.h). The generated text provides
 *
 *     void begin(args, group, scalars)                    the first stage
 *     void make_pass(args, group, pass, scalars, totals)  a lane's share of a pass
 *     void conclude(args, group, pass, scalars, totals)   the stage that follows it
 *     int merges(pass)                                    whether that has to wait for every block
 *
 * An item that stays in one block, or in a few of its lanes, goes through them all in one launch,
 * and each lane computes the scalars for itself. Where blocks share an item, each pass is a launch,
 * and one lane carries the scalars to the next. */

typedef char totals_fit_their_scratch[sizeof(totals_t) <= RTC_TOTALS_BYTES ? 1 : -1];
typedef char scalars_fit_their_scratch[sizeof(scalars_t) <= RTC_SCALARS_BYTES ? 1 : -1];

#define RTC_WALK_OF(args) (args)
#define RTC_RESIDENT_TEAMS RTC_RESIDENT
#define RTC_ONE_KERNEL RTC_CALLS_PASSES

RTC_PASS_FN void run_item(const args_t *args, const group_t *group)
{
    scalars_t *carried = (scalars_t *)global_pointer(args->carried) + 2 * group->item;
    scalars_t scalars = {0};
    rtc_u32 pass = RTC_PASSES > 1 && is_shared(group) ? args->pass : 0;
    settle_loads();
    if (pass > 0)
        scalars = carried[pass % 2];
    else if (group->exists)
        begin(args, group, &scalars);

    RTC_NO_UNROLL
    for (;; pass++) {
        const int is_last = RTC_PASSES == 1 || pass + 1 == RTC_PASSES;
        const int goes_on = !is_last && !is_shared(group);
        totals_t totals = empty();
        if (RTC_PASSES > 1)
            settle_loads();
        if (has_share(group) && args->n > 0)
            make_pass(args, group, pass, &scalars, &totals);
        if (merges(pass) ? !merge_group(group, args->partials, args->tickets, &totals)
                         : group->part > 0)
            return;
        if (goes_on && merges(pass))
            totals = share_in_group(group, totals);
        else if (goes_on || group->kind == IN_TEAM)
            group_barrier(group);
        if (goes_on ? group->exists : leads(group))
            conclude(args, group, pass, &scalars, &totals);
        if (!is_last && is_shared(group) && leads(group))
            carried[(pass + 1) % 2] = scalars;
        if (!goes_on)
            break;
    }
    if (RTC_SCRATCH_BYTES && !is_shared(group)) /* the next item has the same seat */
        group_barrier(group);
}
