// Kernels of the kinds that the simulator is for. Each checks its result.
#include <hip/hip_runtime.h>

#include <cstring>

constexpr unsigned THREADS = 256;
constexpr unsigned SLOTS = 1 << 22;

__device__ unsigned total;

__device__ unsigned hashed(unsigned key) {
  key = (key ^ key >> 16) * 0x85ebca6b;
  key = (key ^ key >> 13) * 0xc2b2ae35;
  return key ^ key >> 16;
}

__device__ unsigned thread_number() { return blockIdx.x * blockDim.x + threadIdx.x; }

// Scattered compare-and-swap, with lanes that leave the loop one by one.
__global__ void hash_table(unsigned* slots) {
  unsigned key = thread_number() + 1;
  for (unsigned at = hashed(key);; at++) {
    unsigned found = atomicCAS(&slots[at % SLOTS], 0, key);
    if (found == 0 || found == key) break;
  }
  if (threadIdx.x == 0) atomicAdd(&total, THREADS);
}

// Shared memory, barriers and shuffles.
__global__ void reduction(unsigned* values) {
  __shared__ unsigned sums[THREADS];
  sums[threadIdx.x] = 1 + values[thread_number()];
  for (unsigned half = THREADS / 2; half >= 32; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  __syncthreads();
  unsigned sum = sums[threadIdx.x];
  for (int distance = 16; distance; distance /= 2) sum += __shfl_xor(sum, distance);
  if (threadIdx.x == 0) atomicAdd(&total, sum);
}

// Float division and multiply-add in every lane.
__global__ void arithmetic(unsigned* /*unused*/) {
  float square = static_cast<float>(thread_number() + 1);
  float root = square;
  for (int step = 0; step < 16; step++) root = 0.5F * (root + square / root);
  if (fabsf(root * root - square) <= square * 1e-5F) atomicAdd(&total, 1);
}

int main(int argc, char** argv) {
  constexpr unsigned blocks = SLOTS / THREADS * 3 / 4;
  constexpr unsigned launches = 4;
  if (argc != 2) return 2;
  auto* kernel = !strcmp(argv[1], "hash_table")  ? hash_table
                 : !strcmp(argv[1], "reduction") ? reduction
                                                 : arithmetic;
  unsigned* memory = nullptr;
  unsigned counted = 0;
  if (hipMalloc(&memory, SLOTS * sizeof(unsigned)) ||
      hipMemset(memory, 0, SLOTS * sizeof(unsigned)))
    return 2;
  for (unsigned i = 0; i < launches; i++) kernel<<<blocks, THREADS>>>(memory);
  if (hipMemcpyFromSymbol(&counted, HIP_SYMBOL(total), sizeof counted)) return 2;
  return counted != launches * blocks * THREADS;
}
