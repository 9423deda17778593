/* Turns lines of vendor_abi.h into assertions about the declarations in scope. */
#ifndef RTC_TESTS_ABI_COMPARE_H
#define RTC_TESTS_ABI_COMPARE_H

#include "backend/gpu/vendor_abi.h"

#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are declarators */
#define HAS_PROTOTYPE(name, result, parameters) \
    __builtin_types_compatible_p(__typeof__(name), result parameters)

#define SAME_PROTOTYPE(name, result, parameters) \
    _Static_assert(HAS_PROTOTYPE(name, result, parameters), "the prototype of " #name);

/* Some constants are pointers, which clang compares at compile time only in this form. */
#define FOLDED(expression) (__builtin_constant_p(expression) ? (expression) : 0)
#define SAME_VALUE(expression, value) \
    _Static_assert(FOLDED((intptr_t)(expression) == (value)), "the value of " #expression);

/* The library passes the vendor's type as this plain one. */
#define PASSED_AS(type, plain) _Static_assert(sizeof(type) == sizeof(plain), "the size of " #type);

/* For parameters that gained a const in some release, which changes no call. */
#define EITHER_TYPE(condition, first, second) \
    __typeof__(__builtin_choose_expr(condition, (first)0, (second)0))
/* NOLINTEND(bugprone-macro-parentheses) */

#define SAME_GPU_TYPES                                                                         \
    _Static_assert(                                                                            \
        sizeof(gpu_result) == sizeof(int) && sizeof(gpu_attribute) == sizeof(int) &&           \
            sizeof(gpu_capture_status) == sizeof(int) &&                                       \
            sizeof(gpu_pointer_attribute) == sizeof(int) &&                                    \
            sizeof(gpu_capture_mode) == sizeof(int) && sizeof(gpu_module) == sizeof(void *) && \
            sizeof(gpu_function) == sizeof(void *) && sizeof(gpu_stream) == sizeof(void *) &&  \
            sizeof(gpu_event) == sizeof(void *) && sizeof(gpu_address) == sizeof(void *),      \
        "the library passes these as plain ints and pointers");

#endif
