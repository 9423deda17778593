/* The parsers tell back ends apart by address alone, so the fuzzers need none of their code. */
#include "backend/backend.h"

const struct rtc_backend rtc_hip_backend = {.name = "hip"};
const struct rtc_backend rtc_cuda_backend = {.name = "cuda"};
const struct rtc_backend rtc_cpu_backend = {.name = "cpu"};
