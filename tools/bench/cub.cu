/* CUB's plain reductions behind a vendor's kind of interface, as a module for rtc-bench to load.
 * They sum in the working precision, leave their result on the device, and take no square root. */
#include <cub/device/device_reduce.cuh>
#include <thrust/iterator/counting_iterator.h>

/* A function that takes a type from an unnamed namespace would not be exported. */
struct Handle {
    cudaStream_t stream;
    void *scratch;
};

namespace
{

constexpr int unsupported = -1;
constexpr size_t scratch_bytes = 1 << 20;

struct Add {
    template <class T> __device__ T operator()(T a, T b) const
    {
        return a + b;
    }
};

template <class T> struct Square {
    __device__ T operator()(T x) const
    {
        return x * x;
    }
};

template <class T> struct Product {
    const T *x, *y;
    __device__ T operator()(int i) const
    {
        return x[i] * y[i];
    }
};

template <class Input, class Term, class T>
int sum(const Handle *handle, int n, Input input, Term term, T *result)
{
    size_t bytes = scratch_bytes;
    return cub::DeviceReduce::TransformReduce(handle->scratch, bytes, input, result, n, Add{}, term,
                                              T{}, handle->stream);
}

template <class T> int squares(const Handle *handle, int n, const T *x, int incx, T *result)
{
    return incx == 1 ? sum(handle, n, x, Square<T>{}, result) : unsupported;
}

template <class T>
int products(const Handle *handle, int n, const T *x, int incx, const T *y, int incy, T *result)
{
    return incx == 1 && incy == 1
               ? sum(handle, n, thrust::counting_iterator<int>(0), Product<T>{x, y}, result)
               : unsupported;
}

} // namespace

extern "C" {

int cub_create(Handle **handle)
{
    void *scratch = nullptr;
    const cudaError_t error = cudaMalloc(&scratch, scratch_bytes);
    if (error == cudaSuccess)
        *handle = new Handle{nullptr, scratch};
    return error;
}

int cub_destroy(Handle *handle)
{
    const cudaError_t error = cudaFree(handle->scratch);
    delete handle;
    return error;
}

int cub_set_stream(Handle *handle, cudaStream_t stream)
{
    handle->stream = stream;
    return cudaSuccess;
}

int cub_snrm2(Handle *handle, int n, const float *x, int incx, float *result)
{
    return squares(handle, n, x, incx, result);
}

int cub_dnrm2(Handle *handle, int n, const double *x, int incx, double *result)
{
    return squares(handle, n, x, incx, result);
}

int cub_sdot(Handle *handle, int n, const float *x, int incx, const float *y, int incy,
             float *result)
{
    return products(handle, n, x, incx, y, incy, result);
}

int cub_ddot(Handle *handle, int n, const double *x, int incx, const double *y, int incy,
             double *result)
{
    return products(handle, n, x, incx, y, incy, result);
}
}
