/* The four routines on the best back end present, with the cost of the first call and of a warm
 * one. */
#include <rtcblas/rtcblas.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define WARM_CALLS 1000

static rtcblas_handle handle;

static void check(rtcblas_status status)
{
    if (status != rtcblas_status_success) {
        fprintf(stderr, "%s: %s\n", rtcblas_status_to_string(status), rtcblas_last_error());
        exit(EXIT_FAILURE);
    }
}

static double now(void)
{
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Everything that the calls touch, in one block that exists on the host and on the device. */
struct data {
    float big[2], norm;
    float x[3], y[3], c, s;
    double d1, d2, x1, y1, param[5];
    rtcblas_float_complex alpha, u[2], v[2], a[4];
};

static const struct data initial = {
    .big = {3e20F, 4e20F},
    .x = {1, 2, 3},
    .y = {4, 5, 6},
    .c = 0.6F,
    .s = 0.8F,
    .d1 = 4,
    .d2 = 1,
    .x1 = 1,
    .y1 = 1,
    .alpha = {1, 2},
    .u = {{1, 1}, {2, 0}},
    .v = {{3, 0}, {0, 1}},
};

static rtcblas_status nrm2(struct data *d)
{
    return rtcblas_snrm2(handle, 2, d->big, 1, &d->norm);
}

static rtcblas_status rot(struct data *d)
{
    return rtcblas_srot(handle, 3, d->x, 1, d->y, 1, &d->c, &d->s);
}

static rtcblas_status rotmg(struct data *d)
{
    return rtcblas_drotmg(handle, &d->d1, &d->d2, &d->x1, &d->y1, d->param);
}

static rtcblas_status her2(struct data *d)
{
    return rtcblas_cher2(handle, rtcblas_fill_upper, 2, &d->alpha, d->u, 1, d->v, 1, d->a, 2);
}

/* Prints the times, and returns the data as the first call left it. */
static struct data run(const char *name, rtcblas_status (*routine)(struct data *), void *device)
{
    struct data result;
    rtcblas_counters before, after;
    check(rtcblas_upload(handle, device, &initial, sizeof initial));
    check(rtcblas_get_counters(handle, &before));

    double start = now();
    check(routine(device));
    check(rtcblas_synchronize(handle));
    const double first = now() - start;
    check(rtcblas_get_counters(handle, &after));
    check(rtcblas_download(handle, &result, device, sizeof result));

    start = now();
    for (int i = 0; i < WARM_CALLS; i++)
        check(routine(device));
    check(rtcblas_synchronize(handle));
    printf("\n%-7s first call %.1f ms (%s), warm call %.2f us\n", name, 1e3 * first,
           after.compiles > before.compiles ? "compiled" : "from the cache",
           1e6 * (now() - start) / WARM_CALLS);
    return result;
}

int main(void)
{
    rtcblas_device_info info;
    void *device = NULL;
    check(rtcblas_create(&handle));
    check(rtcblas_get_device_info(handle, &info));
    check(rtcblas_set_pointer_mode(handle, rtcblas_pointer_mode_device));
    check(rtcblas_malloc(handle, &device, sizeof initial));
    printf("rtcblas %s, back end %s: %s (%s)\n", rtcblas_version(), info.backend_name, info.name,
           info.target);

    struct data r = run("snrm2", nrm2, device);
    printf("        |(3e20, 4e20)| = %g\n", r.norm);
    r = run("srot", rot, device);
    printf("        x = (%g, %g, %g), y = (%g, %g, %g)\n", r.x[0], r.x[1], r.x[2], r.y[0], r.y[1],
           r.y[2]);
    r = run("drotmg", rotmg, device);
    printf("        flag = %g, h21 = %g, h12 = %g, d = (%g, %g), x1 = %g\n", r.param[0], r.param[2],
           r.param[3], r.d1, r.d2, r.x1);
    r = run("cher2", her2, device);
    printf("        a11 = %g, a12 = %g%+gi, a22 = %g\n", r.a[0].x, r.a[2].x, r.a[2].y, r.a[3].x);

    check(rtcblas_free(handle, device));
    check(rtcblas_destroy(handle));
    return EXIT_SUCCESS;
}
