/* One plane rotation with a real cosine and sine. It treats the parts of a complex number alike, so
 * the kernels that apply it see only reals. */

typedef struct __attribute__((aligned(2 * RTC_REAL_BYTES))) {
    real_t c, s;
} rotation_t;

/* Where one sweep's rotations are. */
typedef struct {
    const real_t *c, *s;
} sweep_t;

RTC_FN sweep_t find_sweep(const struct rtc_rotations_args *args, rtc_i64 item, rtc_i64 index)
{
    const sweep_t sweep = {item_reals(args->c, args->indirect, item) + index * args->ldc,
                           item_reals(args->s, args->indirect, item) + index * args->lds};
    return sweep;
}

/* Starts to load rotation r, or rotation 0 if there is no such rotation. Nothing is made of the
 * result here, so a thread need not wait for it until it calls `settled`. */
RTC_FN rotation_t fetch_rotation(const struct rtc_rotations_args *args, sweep_t sweep, rtc_i64 r)
{
    const rtc_i64 known = (rtc_u64)r < (rtc_u64)args->rotations ? r : 0;
    const rtc_i64 index = args->is_backward ? -known : known;
    const rotation_t rotation = {sweep.c[index], sweep.s[index]};
    return rotation;
}

/* Rotation r as it is applied. Those before the first and after the last are identities. */
RTC_FN rotation_t settled(const struct rtc_rotations_args *args, rotation_t fetched, rtc_i64 r)
{
    const int exists = (rtc_u64)r < (rtc_u64)args->rotations;
    const rotation_t rotation = {exists ? fetched.c : 1, !exists         ? 0
                                                         : args->negates ? -fetched.s
                                                                         : fetched.s};
    return rotation;
}

RTC_FN int is_identity(rotation_t rotation)
{
    return (rotation.c == 1) & (rotation.s == 0);
}

/* The operations of routines/rot.h, and so its bits. */
RTC_FN void rotate(rotation_t rotation, real_t *p, real_t *q)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): unset rows meet only identities */
    const real_t old_p = *p, old_q = *q;
    *p = mad(rotation.c, old_p, rotation.s * old_q);
    *q = mad(rotation.c, old_q, -(rotation.s * old_p));
}

/* A sweep carries one number along each line. This takes it past `next`, and returns what it leaves
 * behind: with a fixed pivot the new `next`, and otherwise the position before it. */
RTC_FN real_t carry_past(rotation_t rotation, int skips, int is_pivot_fixed, real_t *carried,
                         real_t next)
{
    real_t p = *carried, q = next;
    rotate(rotation, &p, &q);
    p = skips ? *carried : p;
    q = skips ? next : q;
    *carried = is_pivot_fixed ? p : q;
    return is_pivot_fixed ? q : p;
}

RTC_FN int clamped(rtc_i64 value, int most)
{
    return value < 0 ? 0 : value < most ? (int)value : most;
}
