/* The C++ class behind rocBLAS's and hipBLAS's own complex types, with the layout of C's structs.
 * All but the printing is constexpr, which also makes it callable in HIP device code. */
#ifndef RTCBLAS_COMPAT_COMPLEX_H
#define RTCBLAS_COMPAT_COMPLEX_H

#if defined(__cplusplus) && __cplusplus >= 201402L
#define RTCBLAS_COMPLEX_CLASS 1

extern "C++" {
#include <complex>
#include <ostream>

namespace rtcblas_compat
{

/* `Library` keeps the two libraries' types distinct, for programs that overload on both. */
template <typename T, typename Library> struct complex {
    using value_type = T;
    T x, y;

    /* clang-format off */
    complex() = default;
    constexpr complex(T re, T im = 0) : x(re), y(im) {}
    constexpr complex(const std::complex<T> &z) : x(z.real()), y(z.imag()) {}
    template <typename U> explicit constexpr complex(complex<U, Library> z) : x(T(z.x)), y(T(z.y)) {}

    constexpr operator std::complex<T>() const { return {x, y}; }
    explicit constexpr operator bool() const { return x != 0 || y != 0; }
    constexpr T real() const { return x; }
    constexpr T imag() const { return y; }
    constexpr void real(T re) { x = re; }
    constexpr void imag(T im) { y = im; }

    constexpr complex operator+() const { return *this; }
    constexpr complex operator-() const { return {-x, -y}; }
    constexpr complex &operator++() { return *this = {x + 1, y}; }
    constexpr complex &operator--() { return *this = {x - 1, y}; }
    constexpr complex operator++(int) { return {x++, y}; }
    constexpr complex operator--(int) { return {x--, y}; }
    constexpr complex &operator+=(complex z) { return *this = {x + z.x, y + z.y}; }
    constexpr complex &operator-=(complex z) { return *this = {x - z.x, y - z.y}; }
    constexpr complex &operator*=(T r) { return *this = {x * r, y * r}; }
    constexpr complex &operator/=(T r) { return *this = {x / r, y / r}; }
    constexpr complex &operator*=(complex z)
    {
        return *this = {x * z.x - y * z.y, x * z.y + y * z.x};
    }
    constexpr complex &operator/=(complex z) /* Smith's way, which squares neither part */
    {
        const bool turn = magnitude(z.y) > magnitude(z.x);
        const complex top = turn ? complex(y, -x) : *this, bottom = turn ? complex(z.y, -z.x) : z;
        const T slope = bottom.y / bottom.x, size = bottom.x + bottom.y * slope;
        return *this = {(top.x + top.y * slope) / size, (top.y - top.x * slope) / size};
    }
    friend constexpr complex operator+(complex a, complex b) { return a += b; }
    friend constexpr complex operator-(complex a, complex b) { return a -= b; }
    friend constexpr complex operator*(complex a, complex b) { return a *= b; }
    friend constexpr complex operator*(complex z, T r) { return z *= r; }
    friend constexpr complex operator*(T r, complex z) { return z *= r; }
    friend constexpr bool operator==(complex a, complex b) { return a.x == b.x && a.y == b.y; }
    friend constexpr bool operator!=(complex a, complex b) { return !(a == b); }
    /* clang-format on */

    static constexpr T magnitude(T r)
    {
        return T(__builtin_fabs(double(r)));
    }
};

/* The rest are templates, which give way to functions that a program has written for itself. */
template <typename T, typename L, typename Divisor>
constexpr auto operator/(complex<T, L> z, const Divisor &divisor) -> decltype(+(z /= divisor))
{
    return z /= divisor;
}

template <typename T, typename L>
constexpr complex<T, L> operator/(typename complex<T, L>::value_type r, complex<T, L> z)
{
    return complex<T, L>(r) /= z;
}

template <typename T, typename L> std::ostream &operator<<(std::ostream &out, complex<T, L> z)
{
    return out << '(' << z.x << ',' << z.y << ')';
}

/* clang-format off */
template <typename T, typename L> constexpr T real(complex<T, L> z) { return z.x; }
template <typename T, typename L> constexpr T imag(complex<T, L> z) { return z.y; }
template <typename T, typename L> constexpr T norm(complex<T, L> z) { return z.x * z.x + z.y * z.y; }
template <typename T, typename L> constexpr complex<T, L> conj(complex<T, L> z) { return {z.x, -z.y}; }
/* clang-format on */

template <typename T, typename L> constexpr T asum(complex<T, L> z)
{
    return z.magnitude(z.x) + z.magnitude(z.y);
}

/* Not hypot, which device code has no library for. */
template <typename T, typename L> constexpr T abs(complex<T, L> z)
{
    const T a = z.magnitude(z.x), b = z.magnitude(z.y), large = a > b ? a : b;
    if (__builtin_isinf(a) || __builtin_isinf(b))
        return T(__builtin_inf());
    if (large == 0)
        return a + b;
    return large * T(__builtin_sqrt(double(norm(z / large))));
}

struct rocblas;
struct hipblas;

} // namespace rtcblas_compat

/* Programs find these where rocBLAS puts its own. */
namespace std
{
using rtcblas_compat::abs;
using rtcblas_compat::conj;
using rtcblas_compat::imag;
using rtcblas_compat::norm;
using rtcblas_compat::real;
} // namespace std
}
#endif

#endif
