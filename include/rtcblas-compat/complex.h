/* The C++ class behind rocBLAS's and hipBLAS's own complex types, with the layout of C's structs.
 * Everything is constexpr, which also makes it callable in HIP device code. */
#ifndef RTCBLAS_COMPAT_COMPLEX_H
#define RTCBLAS_COMPAT_COMPLEX_H

#if defined(__cplusplus) && __cplusplus >= 201402L
#define RTCBLAS_COMPLEX_CLASS 1

extern "C++" {
#include <complex>

namespace rtcblas_compat
{

/* `Library` keeps the two libraries' types distinct, for programs that overload on both. */
template <typename T, typename Library> struct complex {
    using value_type = T;
    T x, y;

    complex() = default;
    constexpr complex(T re, T im = 0) : x(re), y(im)
    {
    }
    constexpr complex(const std::complex<T> &z) : x(z.real()), y(z.imag())
    {
    }

    /* clang-format off */
    constexpr operator std::complex<T>() const { return {x, y}; }
    constexpr T real() const { return x; }
    constexpr T imag() const { return y; }
    constexpr void real(T re) { x = re; }
    constexpr void imag(T im) { y = im; }

    constexpr complex operator-() const { return {-x, -y}; }
    constexpr complex &operator+=(complex z) { return *this = {x + z.x, y + z.y}; }
    constexpr complex &operator-=(complex z) { return *this = {x - z.x, y - z.y}; }
    constexpr complex &operator*=(complex z)
    {
        return *this = {x * z.x - y * z.y, x * z.y + y * z.x};
    }
    friend constexpr complex operator+(complex a, complex b) { return a += b; }
    friend constexpr complex operator-(complex a, complex b) { return a -= b; }
    friend constexpr complex operator*(complex a, complex b) { return a *= b; }
    friend constexpr bool operator==(complex a, complex b) { return a.x == b.x && a.y == b.y; }
    friend constexpr bool operator!=(complex a, complex b) { return !(a == b); }
    /* clang-format on */
};

struct rocblas;
struct hipblas;

} // namespace rtcblas_compat
}
#endif

#endif
