/* What programs do with rocBLAS's complex class, beside std::complex. */
#include <hipblas/hipblas.h>
#include <rocblas/rocblas.h>

#include "../../examples/vendor_names/runtime.h"

#include <limits>
#include <sstream>

using C = rocblas_float_complex;
using Z = rocblas_double_complex;

static_assert(std::is_trivial<hipblasComplex>() && sizeof(hipblasDoubleComplex) == 16, "");
static_assert(!std::is_same<hipblasComplex, C>() && std::is_same<rocblas_complex_num<float>, C>(),
              "");
static_assert(rocblas_is_complex<Z> && !rocblas_is_complex<double>, "");
static_assert(C(1, 2) * std::complex<float>(3, 4) - 1 == -C(6, -10), "");

/* A program may have made up for a missing operator, and keeps its own. */
static hipblasComplex operator/(const hipblasComplex &, const hipblasComplex &)
{
    return 42;
}

#ifdef __HIP__
__attribute__((global)) void on_the_device(C *z)
{
    z[0] = std::abs(z[1]) * std::conj(z[2]) / z[3] + std::norm(z[4]) + 1 / z[5];
}
#endif

template <typename T> static void compare(std::complex<T> a, std::complex<T> b)
{
    const rocblas_complex_num<T> x = a, y = b;
    const auto close = [](std::complex<T> found, std::complex<T> wanted) {
        return std::abs(found - wanted) <= 4 * std::numeric_limits<T>::epsilon() * std::abs(wanted);
    };
    EXPECT(close(x / y, a / b) && close(x / b, a / b) && close(y / x, b / a));
    EXPECT(close(x / 4, a / T(4)) && close(4 / x, T(4) / a) && close(2 * x * 0.5, a));
    EXPECT(close(std::abs(x), std::abs(a)) && close(abs(y), std::abs(b)));
    EXPECT(std::conj(x) == std::conj(a) && std::real(x) == a.real() && std::imag(x) == a.imag());
}

int main()
{
    compare<float>({1, 2}, {3, -4});
    compare<float>({-3e30F, 1e30F}, {0, 4e25F});
    compare<double>({3e-200, -4e-200}, {-5e-210, 1e-220});
    compare<double>({3e200, 4e200}, {7e200, 0});

    const float infinity = INFINITY;
    EXPECT(std::abs(C(0, 0)) == 0 && std::abs(C(-infinity, infinity)) == infinity);
    EXPECT(std::isnan(std::abs(C(NAN, 0))) && std::isnan(std::abs(C(0, NAN))));
    EXPECT(2 * C(infinity, 1) == C(infinity, 2) && C(infinity, 1) / 2 == C(infinity, 0.5));
    EXPECT(std::norm(Z(3, -4)) == 25 && asum(Z(3, -4)) == 7 && Z(C(1, 2)) == Z(1, 2));
    EXPECT(C(0, 1) && !C(0, 0) && hipblasComplex(1) / hipblasComplex(1) == 42);

    C z(1, 2);
    EXPECT(z++ == C(1, 2) && ++z == C(3, 2) && z-- == C(3, 2) && +--z == C(1, 2));
    std::ostringstream text;
    text << (z /= C(0, 2));
    EXPECT(text.str() == "(1,-0.5)");
}
