// What every generated CUDA program starts with. model.py restates these functions in Python.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cstdio>
#include <cstdlib>
#include <cuda/atomic>

namespace cg = cooperative_groups;
using u64 = unsigned long long;
template <class T>
using device_ref = cuda::atomic_ref<T, cuda::thread_scope_device>;
#define HELPER static __device__ __forceinline__

constexpr unsigned most_threads = 512, total_count = 8;

struct Wide {
  unsigned value, spare[2];
};

// Only operations whose order does not matter touch these.
struct Totals {
  unsigned sum, parity, greatest, retried, tickets, ticket_mixes, swapped;
  unsigned char bytes[4];
  cuda::atomic<Wide, cuda::thread_scope_device> wide;
};

// The rotation keeps a thread that receives its own value from forgetting its past.
HELPER unsigned mix(unsigned a, unsigned b) {
  a = ((a << 5 | a >> 27) ^ b) * 2654435761U + 1;
  return a ^ a >> 15;
}
HELPER unsigned thread_in_block() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}
HELPER unsigned thread_in_grid() {
  return thread_in_block() + blockIdx.x * blockDim.x * blockDim.y * blockDim.z;
}
HELPER void finish(unsigned* out, unsigned x) { out[total_count + thread_in_grid()] = x; }

// A value travels as each type, and comes back whole only if every word of it did.
HELPER unsigned as_unsigned(unsigned x) { return x; }
HELPER float as_float(unsigned x) { return __uint_as_float(x); }
HELPER double as_double(unsigned x) { return x; }
HELPER u64 as_u64(unsigned x) { return u64{x >> 1} << 32 | (x & 1); }
HELPER unsigned back(unsigned x) { return x; }
HELPER unsigned back(float x) { return __float_as_uint(x); }
HELPER unsigned back(double x) { return static_cast<unsigned>(x); }
HELPER unsigned back(u64 x) { return static_cast<unsigned>(x >> 31 | (x & 1)); }

// The first lane of the mask at or after `from`, going round.
HELPER unsigned member_from(unsigned mask, unsigned from) {
  const unsigned later = mask >> from % 32 << from % 32;
  return __ffs(later ? later : mask) - 1;
}

// What a shuffle reads from a lane outside its mask is undefined.
HELPER unsigned if_member(unsigned mask, unsigned source, unsigned value) {
  return mask >> source & 1 ? value : 0;
}

HELPER unsigned through_shared(unsigned mask, unsigned x) {
  __shared__ unsigned cells[most_threads];
  const unsigned t = thread_in_block();
  cells[t] = x;
  __syncwarp(mask);
  x = cells[t / 32 * 32 + member_from(mask, t + 1)];
  __syncwarp(mask);
  return x;
}

HELPER void add_by_cas(unsigned* total, unsigned x) {
  for (unsigned old = 0, seen; (seen = atomicCAS(total, old, old + x)) != old;) old = seen;
}

// However the threads coalesce, each ticket is given out once.
HELPER void take_ticket(Totals* totals) {
  const cg::coalesced_group group = cg::coalesced_threads();
  unsigned first;
  if (group.thread_rank() == 0) first = atomicAdd(&totals->tickets, group.size());
  atomicAdd(&totals->ticket_mixes, mix(group.shfl(first, 0) + group.thread_rank(), 0));
}

HELPER void add_coalesced(unsigned* total, unsigned x) {
  const cg::coalesced_group group = cg::coalesced_threads();
  x = cg::reduce(group, x, cg::plus<unsigned>());
  if (group.thread_rank() == 0) atomicAdd(total, x);
}

HELPER void add_with_peers(unsigned* total, unsigned x) {
  const unsigned peers = __match_any_sync(__activemask(), x % 3);
  if (thread_in_block() % 32 == member_from(peers, 0)) atomicAdd(total, x % 3 * __popc(peers));
}

__global__ void gather(Totals* totals, unsigned* out) {
  const unsigned char* bytes = totals->bytes;
  out[0] = totals->sum;
  out[1] = totals->parity;
  out[2] = totals->greatest;
  out[3] = totals->retried;
  out[4] = totals->tickets;
  out[5] = totals->ticket_mixes;
  out[6] = totals->swapped + totals->wide.load().value;
  out[7] = bytes[0] | bytes[1] << 8 | bytes[2] << 16 | unsigned{bytes[3]} << 24;
}

struct Launch {
  const char* name;
  void (*kernel)(Totals*, unsigned*);
  unsigned blocks;
  dim3 shape;
};

// Prints a line for each kernel from the one numbered in argv[1]: its totals, then each thread's x.
template <int Count>
int run_all(const Launch (&launches)[Count], int argc, char** argv) {
  unsigned seen[total_count + most_threads], *out;
  Totals* totals;
  if (cudaMalloc(&out, sizeof seen) || cudaMalloc(&totals, sizeof(Totals))) return 2;
  for (int i = argc > 1 ? atoi(argv[1]) : 0; i < Count; i++) {
    const Launch& launch = launches[i];
    if (cudaMemset(out, 0, sizeof seen) || cudaMemset(totals, 0, sizeof(Totals))) return 2;
    launch.kernel<<<launch.blocks, launch.shape>>>(totals, out);
    gather<<<1, 1>>>(totals, out);
    if (cudaMemcpy(seen, out, sizeof seen, cudaMemcpyDeviceToHost)) return 2;
    const unsigned threads = launch.blocks * launch.shape.x * launch.shape.y * launch.shape.z;
    printf("%s", launch.name);
    for (unsigned k = 0; k < total_count + threads; k++) printf(" %x", seen[k]);
    printf("\n");
    fflush(stdout);
  }
  return 0;
}
