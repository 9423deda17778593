/* A group: the lanes that have one item between them. items.h makes them. */

enum {
    IN_TEAM,       /* at most a team, so that a block has many items */
    OF_BLOCKS,     /* the blocks of a grid row, each of which takes a part */
    OF_LEFT_PARTS, /* one block of a second launch, which only merges what those have left */
    SELF_CONTAINED /* one block, which has a program's temporary vectors in shared memory */
};

typedef struct {
    int kind;   /* a constant, once the kernel is inlined */
    int exists; /* lanes past the last item still go to every shuffle and barrier */
    rtc_i64 item;
    rtc_u32 lane_bits, lane; /* within this block */
    rtc_u32 part, parts;
    rtc_u32 seat; /* differs between any two items that are in progress at once */
    char *near;   /* the shared memory of one that is self-contained */
} group_t;

RTC_FN int leads(const group_t *group)
{
    return group->exists && group->lane == 0;
}

RTC_FN int has_share(const group_t *group)
{
    return group->exists && group->kind != OF_LEFT_PARTS;
}

RTC_FN int is_shared(const group_t *group)
{
    return group->kind == OF_LEFT_PARTS || group->parts > 1;
}

/* Within this block. */
RTC_FN rtc_u32 lanes_of(const group_t *group)
{
    return group->kind == IN_TEAM ? recomputed(1U << group->lane_bits) : RTC_BLOCK;
}

/* For a group within one block. Each lane then sees what the others have stored. */
RTC_FN void group_barrier(const group_t *group)
{
    if (group->kind == IN_TEAM)
        team_barrier();
    else
        block_barrier();
}
