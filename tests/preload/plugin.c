/* Like a Python extension: it brings its own copy of the vendor's library. */
#include "stand_in.h"

#include <stddef.h>

bool plugin_works(void);

bool plugin_works(void)
{
    const float x[] = {3, 4};
    float norm = 0;
    struct handle *handle = NULL;
    return cublasCreate_v2(&handle) == 0 && cublasSgemm_v2(handle) == REAL &&
           cublasSnrm2_v2(handle, 2, x, 1, &norm) == 0 && norm == 5 &&
           cublasSnrm2_v2(handle, 2, NULL, 1, &norm) == REAL && cublasDestroy_v2(handle) == 0;
}
