/* rtc-bench: times rtcblas beside the vendor's BLAS, in one run, after checking both. */
#ifndef RTC_BENCH_BENCH_H
#define RTC_BENCH_BENCH_H

#include "blas/handle.h"

#include <rtcblas/rtcblas.h>

#include <stdio.h>

enum form {
    PLAIN,
    STRIDED,
    POINTERS
};

struct bench_case {
    rtcblas_routine routine;
    enum rtc_type type;
    int64_t n;
    int64_t incx, incy, batch; /* 0 means 1 */
    enum form form;
    int shift_x, shift_y; /* elements past an aligned address */
    int padding;          /* lda - n */
    bool lower, host_result;
};

/* What counts as large on this device. */
struct scale {
    int64_t length, order;
    uint64_t batch_bytes;
};

/* cases.c */
struct suite {
    const char *name, *summary;
    void (*list)(struct scale scale, struct rtc_buffer *cases); /* appends struct bench_case */
};

extern const struct suite suites[];
extern const size_t suite_count;

/* The BLAS name, such as "scnrm2"; for 16-bit types, "nrm2_ex" or "rot_ex". */
struct rtc_name blas_name(const struct bench_case *c);
void describe_case(const struct bench_case *c, struct rtc_buffer *text);

/* problem.c */
#define MOST_OPERANDS 5

struct problem {
    struct bench_case c;
    rtcblas_handle handle;
    size_t element_bytes;
    int64_t lda;
    struct buffer {
        void *allocation, *pointers;
        char *data;
        int64_t stride; /* elements per item */
        size_t bytes;
    } buffers[MOST_OPERANDS];
    size_t buffer_count;
    /* Storage for values of the case's own type. cuBLAS reads a complex one with an aligned load.
     */
    _Alignas(16) double scalars[5];
    double host_result;
    const void *c_or_alpha, *s;
    void *result;
    bool device_mode;
};

rtcblas_status problem_create(rtcblas_handle handle, struct bench_case c, struct problem *problem);
void problem_destroy(struct problem *problem);
/* Puts the initial random data back, and waits. */
rtcblas_status problem_reset(const struct problem *problem);
/* The initial value of a buffer's real number `index`. */
double initial_value(const struct problem *problem, size_t buffer, uint64_t index);
#define DATA_PERIOD 262147 /* a prime: the initial values repeat after this many reals */
double read_real(enum rtc_type type, const void *reals, size_t index);
/* Each input read once and each output written once. */
double bytes_needed(const struct bench_case *c);

/* ours.c */
rtcblas_status call_ours(const struct problem *problem);

/* verify.c: checks the outcome of one call on fresh data. */
rtcblas_status verify(const struct problem *problem, bool strict);

/* peer.c: cuBLAS, rocBLAS or OpenBLAS, by back end. Null if it is not installed. */
const char *peer_load(rtcblas_backend backend);
bool peer_create(void);
/* False if the peer has no such routine. */
bool peer_prepare(const struct problem *problem);
rtcblas_status call_peer(const struct problem *problem);

/* measure.c */
struct timing {
    double seconds, spread; /* per call: the median, and the interquartile range over it */
};

struct measurement {
    struct timing ours, peer; /* zero seconds if the peer cannot run the case */
};

struct timing summarise(double *samples, size_t count);
rtcblas_status measure(const struct problem *problem, bool has_peer, struct measurement *result);
/* Bytes read plus bytes written, per second. */
rtcblas_status measure_copy(rtcblas_handle handle, size_t bytes, double *rate);

/* costs.c. Start-up is timed in child processes, so call it before touching the GPU. */
void report_start_up_costs(void);
rtcblas_status report_call_costs(rtcblas_handle handle);

#endif
