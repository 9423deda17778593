/* The singular value decompositions of many small matrices, by one-sided Jacobi rotations.
 *
 * One launch turns a pair of columns in every matrix: it takes three dot products, works out the
 * angle and applies it, or leaves a matrix alone whose pair is orthogonal already. Each A has the
 * identity stacked below it, which the same rotations turn into V while A becomes U S. */
#include "check.h"

#include <math.h>

enum {
    MATRICES = 200,
    ROWS = 12,
    COLUMNS = 6,
    HEIGHT = ROWS + COLUMNS,
    MOST_SWEEPS = 20
};

enum {
    TURN,
    NORM,
    SUBTRACT,
    LARGEST,
    PROGRAM_COUNT
};

static const char *const texts[PROGRAM_COUNT] = {
    [TURN] = "vector u, v, in_a;  scalar turned;"
             "uu = dot(u, in_a * u);  vv = dot(v, in_a * v);  uv = dot(u, in_a * v);"
             "if (abs(uv) <= 4e-16 * sqrt(uu * vv)) return;"
             "zeta = (vv - uu) / (2 * uv);"
             "t = copysign(1, zeta) / (abs(zeta) + hypot(1, zeta));"
             "c = 1 / hypot(1, t);  s = c * t;"
             "new_u = c * u - s * v;  v = s * u + c * v;  u = new_u;  turned = 1;",
    [NORM] = "vector u;  scalar sigma;  sigma = nrm2(u);",
    [SUBTRACT] = "vector a, u;  scalar v;  a -= v * u;",
    [LARGEST] = "vector x;  scalar largest;  largest = maxabs(x);",
};

struct batch {
    double w[MATRICES][COLUMNS][HEIGHT], a[MATRICES][COLUMNS][ROWS];
    double in_a[HEIGHT], turned[MATRICES], sigma[MATRICES][COLUMNS];
};

static rtcblas_handle handle;
static rtcblas_fused programs[PROGRAM_COUNT];

static double true_sigma(int matrix, int k)
{
    return pow(1.5 + matrix % 7, -k);
}

/* An entry of an orthogonal sine transform. */
static double sine(int order, int i, int k)
{
    return sqrt(2.0 / (order + 1)) * sin(M_PI * (i + 1) * (k + 1) / (order + 1));
}

static void make_matrices(struct batch *host)
{
    for (int m = 0; m < MATRICES; m++)
        for (int j = 0; j < COLUMNS; j++) {
            for (int i = 0; i < ROWS; i++) {
                for (int k = 0; k < COLUMNS; k++)
                    host->a[m][j][i] +=
                        sine(ROWS, i, (k + m) % ROWS) * true_sigma(m, k) * sine(COLUMNS, j, k);
                host->w[m][j][i] = host->a[m][j][i];
                host->in_a[i] = 1;
            }
            host->w[m][j][ROWS + j] = 1;
        }
}

static void run_each(int program, int64_t n, const rtcblas_operand *operands, size_t count,
                     int64_t batch_count)
{
    CHECK(rtcblas_set_pointer_mode(handle, rtcblas_pointer_mode_device));
    CHECK(rtcblas_fused_run_strided_batched(handle, programs[program], n, operands, count,
                                            batch_count));
}

static double largest_of(const double *x, int64_t n)
{
    double largest = 0;
    const rtcblas_operand operands[] = {{x, 1, 0}, {&largest, 0, 0}};
    CHECK(rtcblas_set_pointer_mode(handle, rtcblas_pointer_mode_host));
    CHECK(rtcblas_fused_run(handle, programs[LARGEST], n, operands, 2));
    return largest;
}

/* Returns the number of sweeps. The host waits once in each, to learn whether anything turned. */
static int decompose(struct batch *device)
{
    const int64_t stride = sizeof device->w[0] / sizeof(double);
    int sweeps = 0;
    do {
        CHECK(rtcblas_memset(handle, device->turned, 0, sizeof device->turned));
        for (int j = 0; j < COLUMNS; j++)
            for (int k = j + 1; k < COLUMNS; k++) {
                const rtcblas_operand operands[] = {{device->w[0][j], 1, stride},
                                                    {device->w[0][k], 1, stride},
                                                    {device->in_a, 1, 0},
                                                    {device->turned, 0, 1}};
                run_each(TURN, HEIGHT, operands, 4, MATRICES);
            }
    } while (++sweeps < MOST_SWEEPS && largest_of(device->turned, MATRICES) > 0);
    const rtcblas_operand columns[] = {{device->w, 1, HEIGHT}, {device->sigma, 0, 1}};
    run_each(NORM, ROWS, columns, 2, (int64_t)MATRICES * COLUMNS);
    return sweeps;
}

/* The largest entry of any A - U S V^T. */
static double residual(struct batch *device)
{
    const int64_t stride = sizeof device->w[0] / sizeof(double);
    for (int j = 0; j < COLUMNS; j++)
        for (int k = 0; k < COLUMNS; k++) {
            const rtcblas_operand operands[] = {{device->a[0][j], 1, (int64_t)COLUMNS * ROWS},
                                                {device->w[0][k], 1, stride},
                                                {&device->w[0][k][ROWS + j], 0, stride}};
            run_each(SUBTRACT, ROWS, operands, 3, MATRICES);
        }
    return largest_of(device->a[0][0], sizeof device->a / sizeof(double));
}

static int descending(const void *a, const void *b)
{
    return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

int main(void)
{
    static struct batch host;
    void *memory = NULL;
    make_matrices(&host);
    CHECK(rtcblas_create(&handle));
    for (int i = 0; i < PROGRAM_COUNT; i++)
        CHECK(rtcblas_fused_create(handle, rtcblas_datatype_f64_r, texts[i], &programs[i]));
    CHECK(rtcblas_malloc(handle, &memory, sizeof host));
    CHECK(rtcblas_upload(handle, memory, &host, sizeof host));

    struct batch *device = memory;
    const int sweeps = decompose(device);
    const double left_over = residual(device);
    CHECK(rtcblas_download(handle, host.sigma, device->sigma, sizeof host.sigma));
    for (int i = 0; i < PROGRAM_COUNT; i++)
        CHECK(rtcblas_fused_destroy(programs[i]));
    CHECK(rtcblas_free(handle, memory));
    CHECK(rtcblas_destroy(handle));

    double error = 0;
    for (int m = 0; m < MATRICES; m++) {
        qsort(host.sigma[m], COLUMNS, sizeof(double), descending);
        for (int k = 0; k < COLUMNS; k++)
            error += fabs(host.sigma[m][k] - true_sigma(m, k)) / MATRICES;
    }
    printf("%d matrices of %d x %d: %d sweeps, error in S %.1e, residual %.1e\n", MATRICES, ROWS,
           COLUMNS, sweeps, error, left_over);
    return sweeps < MOST_SWEEPS && error < 1e-14 && left_over < 1e-14 ? EXIT_SUCCESS : EXIT_FAILURE;
}
