// CUDA as people write it. Each kernel hangs on AMD unless it is rewritten.
#include "workloads.cuh"

__global__ void insert(table all) {
  unsigned key = my_key();
  bucket& home = all.buckets[hashed(key) & all.mask];
  while (atomicCAS(&home.lock, 0, 1)) {
  }
  link(all, home, key);
  atomicExch(&home.lock, 0);
}

__device__ inline void lock(bucket& which) {
  while (atomicCAS(&which.lock, 0, 1)) {
  }
}
__device__ inline void unlock(bucket& which) { atomicExch(&which.lock, 0); }

__global__ void insert_by_calls(table all) {
  unsigned key = my_key();
  bucket& home = all.buckets[hashed(key) & all.mask];
  lock(home);
  link(all, home, key);
  unlock(home);
}

__global__ void pairs(table all) {
  unsigned low = hashed(my_key()) & all.mask & ~1U;
  lock(all.buckets[low]);
  lock(all.buckets[low + 1]);
  count_in_both(all.buckets[low], all.buckets[low + 1]);
  unlock(all.buckets[low + 1]);
  unlock(all.buckets[low]);
}

// One warp fills a row, and another checks it.
__global__ void roles(unsigned* total) {
  __shared__ unsigned row[ROW], posted, taken;
  unsigned lane = threadIdx.x % 32, right = 0;
  if (threadIdx.x == 0) posted = taken = 0;
  __syncthreads();
  for (unsigned round = 0; round < ROUNDS; round++) {
    if (threadIdx.x < 32) {
      while (atomicAdd(&taken, 0) != round * ROW) {
      }
      row[lane] = produced(round, lane);
      __threadfence_block();
      atomicAdd(&posted, 1);
    } else {
      while (atomicAdd(&posted, 0) != (round + 1) * ROW) {
      }
      __threadfence_block();
      right += row[lane] == produced(round, lane);
      __threadfence_block();
      atomicAdd(&taken, 1);
    }
  }
  atomicAdd(total, right);
}

int main(int, char** arguments) {
  workload work(arguments);
  if (work.is("insert")) insert<<<BLOCKS, THREADS>>>(work.all);
  if (work.is("insert_by_calls")) insert_by_calls<<<BLOCKS, THREADS>>>(work.all);
  if (work.is("pairs")) pairs<<<BLOCKS, THREADS>>>(work.all);
  if (work.is("roles")) roles<<<1, 64>>>(work.total);
  return work.status();
}
