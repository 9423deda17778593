/* rtcblas: GPU BLAS kernels compiled at run time. This header includes all of the API. */
#ifndef RTCBLAS_RTCBLAS_H
#define RTCBLAS_RTCBLAS_H

#include <rtcblas/cache.h>
#include <rtcblas/diagnostics.h>
#include <rtcblas/dispatch.h>
#include <rtcblas/handle.h>
#include <rtcblas/types.h>

#include <rtcblas/her2.h>
#include <rtcblas/nrm2.h>
#include <rtcblas/rot.h>
#include <rtcblas/rotg.h>
#include <rtcblas/rotm.h>
#include <rtcblas/rotmg.h>
#include <rtcblas/syr2.h>

#endif
