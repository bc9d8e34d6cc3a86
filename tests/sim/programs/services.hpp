// What a kernel asks of the runtime: printf, malloc and grid barriers.
#pragma once
#include <hip/hip_runtime.h>
// The header needs the one above.
#include <hip/hip_cooperative_groups.h>

#include "check.hpp"

static __global__ void print_values(const char* word) {
  printf("%u: %5.2f|%-4s|%llx|%c|%*d|100%%\n", unsigned{threadIdx.x}, threadIdx.x / 4.0, word,
         0xabcdef012345ULL, 'q', 3, -7);
  if (threadIdx.x == 0)
    printf("%s\n",
           "a text that is too long for one packet, or even for two of them, by some way, so that "
           "it takes three");
}

inline void printing() { print_values<<<1, 2>>>(on_device(std::vector<char>{'h', 'i', 0})); }

static __global__ void use_heap() {
  unsigned count = 1 + threadIdx.x * 37;
  auto* mine = static_cast<volatile unsigned*>(malloc(count * sizeof(unsigned)));
  CHECK(mine != nullptr);
  if (mine) mine[0] = mine[count - 1] = threadIdx.x;
  __syncthreads();
  CHECK(mine && mine[0] == threadIdx.x && mine[count - 1] == threadIdx.x);
  free(const_cast<unsigned*>(mine));
}

inline void heap() { use_heap<<<2, 40>>>(); }

static __global__ void pass_round(unsigned* slots) {
  cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  for (unsigned round = 1; round < 4; round++) {
    if (threadIdx.x == 99) slots[blockIdx.x] = round * blockIdx.x;
    grid.sync();
    unsigned other = (blockIdx.x + 17) % gridDim.x;
    CHECK(slots[other] == round * other);
    grid.sync();
  }
}

inline void cooperation() {
  auto* slots = zeros<unsigned>(60);
  void* arguments[] = {static_cast<void*>(&slots)};
  const void* kernel = reinterpret_cast<const void*>(pass_round);
  REQUIRE(hipLaunchCooperativeKernel(kernel, 1 << 20, 100, arguments, 0, nullptr) ==
          hipErrorCooperativeLaunchTooLarge);
  REQUIRE(hipGetLastError() == hipErrorCooperativeLaunchTooLarge);
  HIP(hipLaunchCooperativeKernel(kernel, 60, 100, arguments, 0, nullptr));
}
