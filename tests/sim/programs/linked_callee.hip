// See linked_caller.hip.
#include <hip/hip_runtime.h>

__device__ unsigned total = 1000;

__device__ __noinline__ void add_to_total(unsigned value) { atomicAdd(&total, value); }
