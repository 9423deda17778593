/* A solver may take its program through several launches. An item then pauses at the head of the
 * last loop, and the next launch skips all that comes before that. The temporary vectors wait in
 * the item's own scratch, and RTC_KEEP copies the scalars that are still needed.
 *
 * The scratch for pauses has a word that the host looks at, and then a record for each item. */

typedef struct {
    rtc_u64 is_paused;
    scalars_t scalars;
} pause_t;

RTC_FN pause_t *pause_of(const args_t *args, const group_t *group)
{
    return (pause_t *)global_pointer(args->persistent.pauses + sizeof(rtc_u64)) + group->item;
}

RTC_FN void swap_shared_memory(const args_t *args, const group_t *group, int goes_out)
{
    if (!is_self_contained(group))
        return;
    const rtc_u32 words = RTC_SCRATCH_BYTES * (rtc_u32)args->persistent.padded / 8;
    rtc_u64 *near = (rtc_u64 *)group->near;
    rtc_u64 *far = (rtc_u64 *)global_pointer(args->vectors) + group->item * words;
    RTC_NO_UNROLL
    for (rtc_u32 at = RTC_THREAD; at < words; at += args->persistent.lanes) {
        if (goes_out)
            far[at] = near[at];
        else
            near[at] = far[at];
    }
    block_barrier();
}

/* Returns whether the item has anything left to do. */
RTC_FN int start_or_resume(const args_t *args, crew_t *crew, scalars_t *s)
{
    crew->turns = 0;
    crew->resumes = args->persistent.stint > 0;
    if (!args->persistent.pauses)
        return 1;
    pause_t *pause = pause_of(args, &crew->group);
    crew->group.seat = (rtc_u32)crew->group.item;
    if (crew->resumes) {
        if (!pause->is_paused)
            return 0;
        RTC_KEEP(*s, pause->scalars);
        swap_shared_memory(args, &crew->group, 0);
        meet(args, crew);
    }
    if (leads(&crew->group))
        pause->is_paused = 0;
    return 1;
}

/* At the start of each turn. */
RTC_FN int pauses(const args_t *args, crew_t *crew, const scalars_t *s)
{
    crew->resumes = 0;
    if (crew->turns++ != args->persistent.turns || args->persistent.turns == 0)
        return 0;
    swap_shared_memory(args, &crew->group, 1);
    if (leads(&crew->group)) {
        pause_t *pause = pause_of(args, &crew->group);
        RTC_KEEP(pause->scalars, *s);
        pause->is_paused = 1;
        set_count((rtc_u32 *)global_pointer(args->persistent.pauses), args->persistent.stint + 1);
    }
    return 1;
}
