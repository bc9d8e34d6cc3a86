// A template's code follows the padding that ends other code, so nothing need come after it.
#include <hip/hip_runtime.h>

template <int no_operations>
__global__ void ends_with_its_page() {
  asm volatile(".p2align 12\n.fill %0, 4, 0xbf800000" ::"n"(no_operations));
}

int main() {
  ends_with_its_page<4096 / 4 - 1><<<1, 1>>>();
  return hipDeviceSynchronize() == hipSuccess ? 0 : 1;
}
