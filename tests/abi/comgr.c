#include "compare.h"

#if __has_include(<amd_comgr/amd_comgr.h>)
#include <amd_comgr/amd_comgr.h>
#else
#include <amd_comgr.h>
#endif

typedef amd_comgr_status_t comgr_result;
typedef amd_comgr_metadata_node_t comgr_node;

PASSED_AS(comgr_result, int)
PASSED_AS(comgr_node, uint64_t)
RTC_COMGR_CALLS(SAME_PROTOTYPE)
SAME_VALUE(AMD_COMGR_STATUS_SUCCESS, 0)
