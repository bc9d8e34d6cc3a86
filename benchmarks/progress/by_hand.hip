// The same work as cuda/translated.cu, as someone who knows AMD's waves would write it.
#include <hip/hip_runtime.h>

#include "workloads.cuh"

__global__ void insert_by_vote(table all) {
  unsigned key = my_key();
  bucket& home = all.buckets[hashed(key) & all.mask];
  for (bool done = false; __any(!done);) {
    if (!done && !atomicCAS(&home.lock, 0, 1)) {
      link(all, home, key);
      atomicExch(&home.lock, 0);
      done = true;
    }
  }
}

__global__ void insert_by_barrier(table all) {
  unsigned key = my_key();
  bucket& home = all.buckets[hashed(key) & all.mask];
  for (bool done = false; !done;) {
    done = !atomicCAS(&home.lock, 0, 1);
    if (done) {
      link(all, home, key);
      atomicExch(&home.lock, 0);
    }
    __builtin_amdgcn_wave_barrier();
  }
}

// A lane that misses the second lock gives the first back.
__global__ void pairs_by_vote(table all) {
  bucket* both = &all.buckets[hashed(my_key()) & all.mask & ~1U];
  for (bool done = false; __any(!done);) {
    if (done || atomicCAS(&both[0].lock, 0, 1)) continue;
    done = !atomicCAS(&both[1].lock, 0, 1);
    if (done) {
      count_in_both(both[0], both[1]);
      atomicExch(&both[1].lock, 0);
    }
    atomicExch(&both[0].lock, 0);
  }
}

// Each role has a whole wave, and a row is as wide as one.
__global__ void roles_by_wave(unsigned* total) {
  __shared__ unsigned row[64], posted, taken;
  const unsigned width = warpSize;
  unsigned lane = threadIdx.x % width, right = 0;
  if (threadIdx.x == 0) posted = taken = 0;
  __syncthreads();
  for (unsigned round = 0; round < ROUNDS * ROW / width; round++) {
    if (threadIdx.x < width) {
      while (atomicAdd(&taken, 0) != round * width) {
      }
      row[lane] = produced(round, lane);
      __threadfence_block();
      atomicAdd(&posted, 1);
    } else {
      while (atomicAdd(&posted, 0) != (round + 1) * width) {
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
  int lanes = 0;
  if (hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0) != hipSuccess) return 2;
  if (work.is("insert_by_vote")) insert_by_vote<<<BLOCKS, THREADS>>>(work.all);
  if (work.is("insert_by_barrier")) insert_by_barrier<<<BLOCKS, THREADS>>>(work.all);
  if (work.is("pairs_by_vote")) pairs_by_vote<<<BLOCKS, THREADS>>>(work.all);
  if (work.is("roles_by_wave")) roles_by_wave<<<1, 2 * lanes>>>(work.total);
  return work.status();
}
