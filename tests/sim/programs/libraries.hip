// The kernels of rocThrust and hipCUB, against the standard library's results.
#if __has_include(<hipcub/hipcub.hpp>) && __has_include(<thrust/rocthrust_version.hpp>)
#include <thrust/device_vector.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

#include <algorithm>
#include <hipcub/hipcub.hpp>
#include <numeric>
#include <random>

#include "check.hpp"

__global__ void sum_blocks(const unsigned* values, unsigned* total) {
  using Reduce = hipcub::BlockReduce<unsigned, 200>;
  __shared__ Reduce::TempStorage storage;
  unsigned sum = Reduce(storage).Sum(values[blockIdx.x * blockDim.x + threadIdx.x]);
  if (threadIdx.x == 0) atomicAdd(total, sum);
}

int main() {
  std::vector<unsigned> values(100000);
  std::generate(values.begin(), values.end(), std::mt19937(1));
  unsigned* on_gpu = on_device(values);
  thrust::device_ptr<unsigned> begin(on_gpu);
  auto* total = zeros<unsigned>();
  sum_blocks<<<500, 200>>>(on_gpu, total);
  thrust::sort(begin, begin + values.size());
  thrust::inclusive_scan(begin, begin + values.size(), begin);
  std::sort(values.begin(), values.end());
  std::partial_sum(values.begin(), values.end(), values.begin());
  REQUIRE(on_host(on_gpu, values.size()) == values && on_host(total)[0] == values.back());
}
#endif
