// With linked_callee.hip, a program whose device code is linked across units: -fgpu-rdc.
#include <hip/hip_runtime.h>

extern __device__ unsigned total;
__device__ void add_to_total(unsigned value);

__global__ void add_all() { add_to_total(threadIdx.x); }

int main() {
  unsigned sum = 0;
  add_all<<<1, 100>>>();
  if (hipMemcpyFromSymbol(&sum, HIP_SYMBOL(total), sizeof sum) != hipSuccess) return 2;
  return sum != 1000 + 4950;
}
