/* --zhetrd: the eigensolver example's reduction, beside cuSOLVER's or OpenBLAS's zhetrd.
 *
 * The contenders take turns, each time on a fresh copy of one random matrix. Each result is
 * checked: a similarity keeps the sum of the diagonal and the sum of all squares. */
#include "bench.h"

#include "../../examples/tridiagonalize.h"

#define MOST_ROUNDS 5
#define CUSOLVER_LOWER 0
#define LAPACK_BLOCK 64 /* columns of workspace, which is more than it uses */

enum contender {
    CALLS,
    GRAPH,
    PEER,
    CONTENDERS
};

struct contest {
    struct reduction r;
    complex_t *original, *work;
    double *diagonal, trace, squares;
    int work_count, *info;
    void *stream, *graph;
    struct library peer; /* only cuSOLVER has a handle */
};

/* Calls the peer's function `name`, whose parameters are `types`. */
#define SOLVER(c, name, types, ...)                                                            \
    (find_function((c)->peer.symbols, name)                                                    \
         ? library_status(&(c)->peer,                                                          \
                          ((int(*) types)find_function((c)->peer.symbols, name))(__VA_ARGS__)) \
         : fail(not_implemented, "the peer has no %s", name))

static rtcblas_status run_peer(const struct contest *c)
{
    typedef void zhetrd(const char *, const int *, void *, const int *, double *, double *, void *,
                        void *, const int *, int *, size_t);
    const struct reduction *r = &c->r;
    const int n = (int)r->n;
    if (c->peer.handle)
        return SOLVER(
            c, "cusolverDnZhetrd",
            (void *, int, int, void *, int, double *, double *, void *, void *, int, int *),
            c->peer.handle, CUSOLVER_LOWER, n, r->a, n, c->diagonal, r->subdiagonal, r->tau,
            c->work, c->work_count, c->info);
    zhetrd *lapack = (zhetrd *)find_function(c->peer.symbols, "zhetrd_");
    if (!lapack)
        return fail(not_implemented, "the peer has no zhetrd");
    lapack("L", &n, r->a, &n, c->diagonal, r->subdiagonal, r->tau, c->work, &c->work_count, c->info,
           1);
    return rtcblas_status_success;
}

static rtcblas_status make_matrix(struct contest *c)
{
    const int64_t n = c->r.n;
    unsigned short state[3] = {1, 2, 3};
    complex_t *a = calloc((size_t)(n * n), sizeof *a);
    if (!a)
        return fail(memory_error, "out of host memory");
    c->trace = c->squares = 0;
    for (int64_t j = 0; j < n; j++)
        for (int64_t i = j; i < n; i++) {
            const double real = erand48(state) - 0.5, imaginary = i > j ? erand48(state) - 0.5 : 0;
            a[i + j * n] = (complex_t){real, imaginary};
            c->trace += i > j ? 0 : real;
            c->squares += (i > j ? 2 : 1) * (real * real + imaginary * imaginary);
        }
    const rtcblas_status status =
        rtcblas_upload(c->r.handle, c->original, a, (size_t)(n * n) * sizeof *a);
    free(a);
    return status;
}

static rtcblas_status check_result(const struct contest *c, enum contender who)
{
    const struct reduction *r = &c->r;
    const int64_t n = r->n;
    double *results = (double *)r->w, got[3];
    if (who != PEER)
        TRY(rtcblas_dcopy(r->handle, n, (double *)r->a, 2 * (n + 1), c->diagonal, 1));
    TRY(rtcblas_ddot(r->handle, n, c->diagonal, 1, (const double *)r->one, 0, results));
    TRY(rtcblas_ddot(r->handle, n, c->diagonal, 1, c->diagonal, 1, results + 1));
    TRY(rtcblas_ddot(r->handle, n - 1, r->subdiagonal, 1, r->subdiagonal, 1, results + 2));
    TRY(rtcblas_download(r->handle, got, results, sizeof got));
    if (fabs(got[0] - c->trace) < 1e-10 * sqrt(c->squares) &&
        fabs((got[1] + 2 * got[2]) / c->squares - 1) < 1e-10)
        return rtcblas_status_success;
    return fail(internal_error, "%s gave a wrong result", who == PEER ? c->peer.name : "rtcblas");
}

static rtcblas_status time_once(const struct contest *c, enum contender who, double *seconds)
{
    const struct reduction *r = &c->r;
    TRY(rtcblas_copy_device(r->handle, r->a, c->original, (size_t)(r->n * r->n) * sizeof *r->a));
    TRY(rtcblas_memset(r->handle, r->subdiagonal, 0, (size_t)r->n * sizeof *r->subdiagonal));
    TRY(rtcblas_synchronize(r->handle));
    const double start = seconds_now();
    if (who == CALLS)
        tridiagonalize(r);
    else
        TRY(who == GRAPH ? graph_launch(c->graph, c->stream) : run_peer(c));
    TRY(rtcblas_synchronize(r->handle));
    *seconds = seconds_now() - start;
    return check_result(c, who);
}

static rtcblas_status set_up(struct contest *c, rtcblas_handle handle, int n)
{
    c->r = reduction_create(handle, n);
    c->original = allocate(handle, (int64_t)n * n, sizeof *c->original);
    c->diagonal = allocate(handle, n, sizeof *c->diagonal);
    c->info = allocate(handle, 1, sizeof *c->info);
    c->work_count = LAPACK_BLOCK * n;
    if (c->peer.handle)
        TRY(SOLVER(c, "cusolverDnZhetrd_bufferSize",
                   (void *, int, int, void *, int, double *, double *, void *, int *),
                   c->peer.handle, CUSOLVER_LOWER, n, c->r.a, n, c->diagonal, c->r.subdiagonal,
                   c->r.tau, &c->work_count));
    c->work = allocate(handle, c->work_count, sizeof *c->work);
    TRY(make_matrix(c));
    if (!c->stream)
        return rtcblas_status_success;
    TRY(capture_begin(c->stream));
    tridiagonalize(&c->r);
    return capture_end(c->stream, rtcblas_status_success, &c->graph);
}

static rtcblas_status time_order(struct contest *c, rtcblas_handle handle, int n, int rounds)
{
    const bool runs[CONTENDERS] = {true, c->stream != NULL, c->peer.symbols != NULL};
    double samples[CONTENDERS][1 + MOST_ROUNDS]; /* the first round warms up */
    TRY(set_up(c, handle, n));
    for (int round = 0; round <= rounds; round++)
        for (enum contender who = CALLS; who < CONTENDERS; who++)
            if (runs[who])
                TRY(time_once(c, who, &samples[who][round]));
    printf("%-8d", n);
    for (enum contender who = CALLS; who < CONTENDERS; who++)
        if (runs[who])
            printf(" %12.0f", 1e6 * summarise(samples[who] + 1, (size_t)rounds).seconds);
        else
            printf(" %12s", "-");
    printf("\n");

    void *const arrays[] = {c->original, c->diagonal, c->info, c->work};
    for (size_t i = 0; i < COUNT(arrays); i++)
        TRY(rtcblas_free(handle, arrays[i]));
    reduction_destroy(&c->r);
    return runs[GRAPH] ? graph_destroy(c->graph) : rtcblas_status_success;
}

static rtcblas_status open_peer(struct contest *c, rtcblas_backend backend)
{
    static const struct library peers[] = {{"cuSOLVER",
                                            VENDOR,
                                            rtcblas_backend_cuda,
                                            {"libcusolver.so.12", "libcusolver.so.11"},
                                            "CUDA_HOME",
                                            "/usr/local/cuda",
                                            .create = "cusolverDnCreate",
                                            .destroy = "cusolverDnDestroy",
                                            .unsupported = -1},
                                           {"OpenBLAS",
                                            FORTRAN,
                                            rtcblas_backend_cpu,
                                            {"libopenblas.so.0"},
                                            "OPENBLAS_ROOT",
                                            "/opt/OpenBLAS",
                                            .unsupported = -1}};
    for (size_t i = 0; i < COUNT(peers); i++)
        if (peers[i].backend == backend) {
            c->peer = peers[i];
            c->peer.symbols = open_library(&c->peer);
        }
    if (!c->peer.symbols || !c->peer.create)
        return rtcblas_status_success;
    TRY(library_create(&c->peer, &c->peer.handle));
    return SOLVER(c, "cusolverDnSetStream", (void *, void *), c->peer.handle, c->stream);
}

static rtcblas_status time_orders(const struct options *options)
{
    struct contest c = {0};
    struct device device;
    TRY(device_open(&device));
    const bool on_cpu = device.info.backend == rtcblas_backend_cpu;
    if (!on_cpu)
        TRY(stream_create(&c.stream));
    TRY(rtcblas_set_stream(device.handle, c.stream));
    TRY(open_peer(&c, device.info.backend));
    printf("rtcblas %s on %s (%s, %s); a Hermitian matrix to tridiagonal form, in us\n",
           rtcblas_version(), device.info.name, device.info.backend_name, device.info.target);
    printf("%-8s %12s %12s %12s\n", "order", "calls", "graph",
           c.peer.symbols ? c.peer.name : "no peer");
    for (int i = 0, n = options->small ? 3 : on_cpu ? 64 : 256; i < 3; i++, n *= 4)
        TRY(time_order(&c, device.handle, n, options->effort == THOROUGH ? MOST_ROUNDS : 1));
    if (c.peer.handle)
        TRY(library_destroy(&c.peer, c.peer.handle));
    TRY(device_close(&device));
    return on_cpu ? rtcblas_status_success : stream_destroy(c.stream);
}

bool report_zhetrd(const struct options *options)
{
    const rtcblas_status status = time_orders(options);
    if (status)
        fprintf(stderr, "rtc-bench: %s\n", take_reason());
    return !status;
}
