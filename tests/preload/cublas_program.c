/* An ordinary cuBLAS program, which knows nothing of rtcblas. A step makes a panel with gemm, then
 * sweeps over its columns with nrm2, rotmg, rot and her2. A second pass makes the columns
 * orthogonal to the first with the rest of level 1. Both are checked against the CPU. Given any
 * argument it stops there; otherwise it prints what each routine and a whole step take. */
#define WITH_CUDA_RUNTIME
#include "../../examples/vendor_names/runtime.h"

#include <cublas_v2.h>

#include <complex.h>
#include <math.h>
#include <time.h>

#define ROWS 2048
#define DEPTH 256
#define COLUMNS 33
#define TOLERANCE 1e-11
#define TIMED_SECONDS 0.2
#define CUBLAS(call) EXPECT((call) == CUBLAS_STATUS_SUCCESS)
#define Z(array) ((cuDoubleComplex *)(array))

static struct data {
    double complex a[DEPTH][ROWS], b[COLUMNS][DEPTH], panel[COLUMNS][ROWS], h[ROWS][ROWS],
        spare[ROWS];
} * device, expected, found;

static cublasHandle_t handle;
static const cuDoubleComplex one = {1, 0}, zero = {0, 0}, alpha = {0.5, -0.25};

static void gemm(void)
{
    CUBLAS(cublasZgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, ROWS, COLUMNS, DEPTH, &one, Z(device->a),
                       ROWS, Z(device->b), DEPTH, &zero, Z(device->panel), ROWS));
}

static double nrm2(int j)
{
    double norm = 0;
    CUBLAS(cublasDznrm2(handle, ROWS, Z(device->panel[j]), 1, &norm));
    return norm;
}

/* The length of (x1, y1), the long way round. */
static double rotmg(double x1, double y1)
{
    double d1 = 1, d2 = 1, param[5];
    CUBLAS(cublasDrotmg(handle, &d1, &d2, &x1, &y1, param));
    return sqrt(d1) * fabs(x1);
}

static void rot(int j, double c, double s)
{
    CUBLAS(cublasZdrot(handle, ROWS, Z(device->panel[0]), 1, Z(device->panel[j]), 1, &c, &s));
}

static void her2(int j)
{
    CUBLAS(cublasZher2(handle, CUBLAS_FILL_MODE_LOWER, ROWS, &alpha, Z(device->panel[0]), 1,
                       Z(device->panel[j]), 1, Z(device->h), ROWS));
}

static void step(void)
{
    gemm();
    for (int j = 1; j < COLUMNS; j++) {
        const double first = nrm2(0), other = nrm2(j), length = rotmg(first, other);
        rot(j, first / length, other / length);
        her2(j);
    }
}

static cuDoubleComplex dotc(int j)
{
    cuDoubleComplex dot = zero;
    CUBLAS(cublasDotcEx(handle, ROWS, device->panel[0], CUDA_C_64F, 1, device->panel[j], CUDA_C_64F,
                        1, &dot, CUDA_C_64F, CUDA_C_64F));
    return dot;
}

static double asum(void)
{
    double sum = 0;
    CUBLAS(cublasDzasum(handle, ROWS, Z(device->spare), 1, &sum));
    return sum;
}

static int amax(void)
{
    int index = 0;
    CUBLAS(cublasIzamax(handle, ROWS, Z(device->spare), 1, &index));
    return index;
}

#define COPY(j) CUBLAS(cublasZcopy(handle, ROWS, Z(device->panel[j]), 1, Z(device->spare), 1))
#define SWAP(j) CUBLAS(cublasZswap(handle, ROWS, Z(device->panel[j]), 1, Z(device->spare), 1))
#define SCAL(factor) CUBLAS(cublasZdscal(handle, ROWS, &(double){factor}, Z(device->spare), 1))
#define AXPY(factor) \
    CUBLAS(cublasZaxpy(handle, ROWS, &(factor), Z(device->panel[0]), 1, Z(device->spare), 1))

/* A column's sum of sizes then becomes the index of its largest element. */
static void orthogonalize(void)
{
    const double square = dotc(0).x;
    for (int j = 1; j < COLUMNS; j++) {
        const cuDoubleComplex dot = dotc(j), factor = {-dot.x / square, -dot.y / square};
        COPY(j);
        AXPY(factor);
        SCAL(amax() / asum());
        SWAP(j);
    }
}

static double complex dotc_on_cpu(const double complex *x, const double complex *y)
{
    double complex sum = 0;
    for (int i = 0; i < ROWS; i++)
        sum += conj(x[i]) * y[i];
    return sum;
}

static void orthogonalize_on_cpu(struct data *d)
{
    for (int j = 1; j < COLUMNS; j++) {
        double complex *x = d->panel[0], *y = d->panel[j];
        const double complex factor = dotc_on_cpu(x, y) / dotc_on_cpu(x, x);
        double sum = 0, largest = 0, index = 0;
        for (int i = 0; i < ROWS; i++) {
            y[i] -= factor * x[i];
            const double size = fabs(creal(y[i])) + fabs(cimag(y[i]));
            sum += size;
            index = size > largest ? i + 1 : index;
            largest = fmax(size, largest);
        }
        for (int i = 0; i < ROWS; i++)
            y[i] *= index / sum;
    }
}

static double norm_on_cpu(const double complex *x)
{
    return sqrt(creal(dotc_on_cpu(x, x)));
}

static void step_on_cpu(struct data *d)
{
    const double complex factor = alpha.x + alpha.y * I;
    for (int j = 0; j < COLUMNS; j++)
        for (int k = 0; k < DEPTH; k++)
            for (int i = 0; i < ROWS; i++)
                d->panel[j][i] += d->a[k][i] * d->b[j][k];
    for (int j = 1; j < COLUMNS; j++) {
        double complex *x = d->panel[0], *y = d->panel[j];
        const double angle = atan2(norm_on_cpu(y), norm_on_cpu(x)), c = cos(angle), s = sin(angle);
        for (int i = 0; i < ROWS; i++) {
            const double complex old = x[i];
            x[i] = c * old + s * y[i];
            y[i] = c * y[i] - s * old;
        }
        for (int k = 0; k < ROWS; k++)
            for (int i = k; i < ROWS; i++)
                d->h[k][i] += x[i] * (factor * conj(y[k])) + y[i] * conj(factor * x[k]);
    }
}

static void compare(const char *name, const void *ours, const void *reference, size_t bytes)
{
    const double *got = ours, *wanted = reference;
    double error = 0, size = 0;
    for (size_t i = 0; i < bytes / sizeof *got; i++) {
        error += (got[i] - wanted[i]) * (got[i] - wanted[i]);
        size += wanted[i] * wanted[i];
    }
    printf("error %s %.2g\n", name, sqrt(error / size));
    EXPECT(sqrt(error / size) < TOLERANCE);
}

static void fill(void *numbers, size_t bytes)
{
    for (size_t i = 0; i < bytes / sizeof(double); i++)
        ((double *)numbers)[i] = drand48() - 0.5;
}

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* Doubles the number of calls until they take long enough, which also warms the GPU up. */
#define TIME(name, call)                                                   \
    for (long calls = 1;; calls *= 2) {                                    \
        const double start = now();                                        \
        for (long i = 0; i < calls; i++)                                   \
            (void)(call);                                                  \
        runtime_wait();                                                    \
        const double seconds = now() - start;                              \
        if (seconds > TIMED_SECONDS) {                                     \
            printf("time %s %.3f\n", name, 1e6 * seconds / (double)calls); \
            break;                                                         \
        }                                                                  \
    }

int main(int argc, char **argv)
{
    (void)argv;
    cudaStream_t stream = runtime_start();
    CUBLAS(cublasCreate(&handle));
    CUBLAS(cublasSetStream(handle, stream));
    device = device_malloc(sizeof *device);
    fill(expected.a, sizeof expected.a);
    fill(expected.b, sizeof expected.b);
    to_device(device, &expected, sizeof expected);

    step();
    to_host(&found, device, sizeof found);
    step_on_cpu(&expected);
    compare("panel", found.panel, expected.panel, sizeof found.panel);
    compare("matrix", found.h, expected.h, sizeof found.h);

    orthogonalize();
    to_host(found.panel, device->panel, sizeof found.panel);
    orthogonalize_on_cpu(&expected);
    compare("columns", found.panel[1], expected.panel[1], sizeof found.panel - sizeof *found.panel);

    if (argc == 1) {
        TIME("zgemm", gemm())
        TIME("dznrm2", nrm2(1))
        TIME("drotmg", rotmg(3, 4))
        TIME("zdrot", rot(1, 0.6, 0.8))
        TIME("zher2", her2(1))
        TIME("dotc_ex", dotc(1))
        TIME("zcopy", COPY(1))
        TIME("zaxpy", AXPY(alpha))
        TIME("izamax", amax())
        TIME("dzasum", asum())
        TIME("zdscal", SCAL(-1))
        TIME("zswap", SWAP(1))
        TIME("step", step())
    }
    device_free(device);
    CUBLAS(cublasDestroy(handle));
    runtime_stop();
    return EXIT_SUCCESS;
}
