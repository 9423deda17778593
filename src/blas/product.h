/* The host's side of kernels_src/product.h: routines that compute y = alpha A x + beta y. */
#ifndef RTC_BLAS_PRODUCT_H
#define RTC_BLAS_PRODUCT_H

#include "blas/checks.h"
#include "blas/grid.h"
#include "blas/scratch.h"
#include "kernels_src/args/product.h"

/* The places of the operands. */
enum {
    RTC_PRODUCT_ALPHA,
    RTC_PRODUCT_A,
    RTC_PRODUCT_X,
    RTC_PRODUCT_BETA,
    RTC_PRODUCT_Y
};

/* Makes all the checks. If there is work to do, this prepares the call and fills in `args`. */
rtcblas_status rtc_product_begin(struct rtc_call *call, struct rtc_product_args *args,
                                 bool *has_work);

/* Fills in the arguments that do not concern alpha and beta, from the operands in these places. */
void rtc_product_pass(const struct rtc_call *call, size_t a, size_t x, size_t y,
                      struct rtc_product_args *args);

/* Launches with scratch, and scans the outputs. `args` starts the kernel's block of arguments. */
rtcblas_status rtc_product_launch(const struct rtc_call *call, size_t entry, struct rtc_grid grid,
                                  struct rtc_scratch scratch, struct rtc_product_args *args,
                                  size_t args_bytes);

#endif
