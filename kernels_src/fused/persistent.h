/* The kernels of a program with a loop or a matrix, which is one launch whatever its size. The
 * generated text provides an ordinary function, with real loops, that all of an item's lanes call:
 *
 *     void run_program(args, crew, scalars, totals) */

RTC_LONG_FN void run_item(const args_t *args, crew_t *crew)
{
    scalars_t scalars = {0};
    totals_t totals = empty();
    crew->group.exists = crew->rank == 0; /* so that one block stores the scalars */
    if (start_or_resume(args, crew, &scalars))
        run_program(args, crew, &scalars, &totals);
}

/* Items whose temporary vectors fit in shared memory get a block each, of as little as one team. */
RTC_WIDE_KERNEL(small, args_t, RTC_RESIDENT)
{
#if RTC_RUN == 1 && !RTC_CALLS_PASSES
    crew_t crew = {{SELF_CONTAINED, 1, RTC_BLOCK_X, 0, RTC_THREAD, 0, 1, 0}, 0, 1};
    crew.group.near = shared_memory_of_launch();
    RTC_NO_UNROLL
    do
        run_item(&args, &crew);
    while ((crew.group.item += RTC_GRID_X) < args.batch);
#endif
}

/* A block whose item has ended takes the next that nobody has, so a slow one holds up no other. */
RTC_FN rtc_i64 next_item(const args_t *args, rtc_i64 item)
{
    rtc_u32 ticket = 0;
    if (RTC_THREAD == 0 && args->tickets)
        ticket = take_ticket((rtc_u32 *)global_pointer(args->tickets), (rtc_u32)args->batch);
    ticket = from_first_thread(ticket);
    return RTC_GRID_Y + (args->tickets ? ticket : item);
}

/* Each row of the grid is a seat. Its blocks share one item, or its one block takes several. */
RTC_WIDE_KERNEL(main, args_t, RTC_RESIDENT)
{
    crew_t crew = {{OF_BLOCKS, 1, RTC_BLOCK_Y, 0, RTC_THREAD, 0, args.parts, RTC_BLOCK_Y}, 0, 1};
    const int is_one_of_several = is_shared(&crew.group);
    if (!is_one_of_several || answer_roll(&args, &crew)) {
        RTC_NO_UNROLL
        do
            run_item(&args, &crew);
        while (!is_one_of_several &&
               (crew.group.item = next_item(&args, crew.group.item)) < args.batch);
    }
    if (is_one_of_several)
        sign_out(&args, &crew);
}
