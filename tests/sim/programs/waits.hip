// Kernels that must be called hung, and slow ones that must not. Comments name the lines that the
// message must point to.
#include "check.hpp"

__device__ unsigned lock_word;
__device__ unsigned guarded;

__device__ unsigned read_now(unsigned* word) {
  return __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}

__device__ void add_and_unlock() {
  __threadfence();
  *static_cast<volatile unsigned*>(&guarded) += 1;
  __threadfence();
  atomicExch(&lock_word, 0);
}

__global__ void spin_lock_kernel() {
  while (atomicCAS(&lock_word, 0, 1) != 0) {  // mark: spin
  }
  add_and_unlock();
}

__global__ void unvoted_lock_kernel() {
  for (bool done = false; !done;) {
    if (atomicCAS(&lock_word, 0, 1) == 0) {
      add_and_unlock();
      done = true;
    }
  }
}

// As the message for a hang advises.
__global__ void voted_lock_kernel() {
  for (bool done = false; __any(!done);) {
    if (!done && atomicCAS(&lock_word, 0, 1) == 0) {
      add_and_unlock();
      done = true;
    }
  }
}

__global__ void counting_kernel(unsigned* tries) {
  while (!read_now(&lock_word)) atomicAdd(tries, 1);
}

__global__ void semaphore_kernel() {
  while (atomicAdd(&lock_word, 1) >= 1) atomicSub(&lock_word, 1);
  atomicSub(&lock_word, 1);
}

__global__ void forgetful_kernel() {
  if (threadIdx.x != 0) return;
  while (atomicCAS(&lock_word, 0, 1) != 0) {
  }
  if (blockIdx.x % 2) add_and_unlock();
}

__global__ void ticket_kernel(unsigned* next, unsigned last) {
  while (atomicAdd(next, 1) < last) {
  }
}

__global__ void backing_off_kernel(unsigned* tries) {
  unsigned count = 0;
  while (!read_now(&lock_word)) {
    if (++count % 1000003 == 0) __builtin_amdgcn_s_sleep(1);
  }
  *tries = count;
}

__global__ void barrier_kernel() {
  __shared__ volatile unsigned flag;
  flag = 0;
  __syncthreads();
  while (threadIdx.x >= 64 && !flag) {  // mark: flag
  }
  __syncthreads();  // mark: barrier
  flag = 1;
}

__global__ void probing_kernel(unsigned* table, unsigned size) {
  unsigned slot = threadIdx.x;
  while (table[slot] != 1) slot = (slot + 1) % size;
  table[slot] = 2;
}

__global__ void meeting_kernel() {
  if (threadIdx.x != 0) return;
  atomicAdd(&guarded, 1);
  while (read_now(&guarded) < gridDim.x) {
  }
}

__global__ void computing_kernel(unsigned* result, unsigned rounds) {
  __shared__ volatile unsigned factor;
  factor = 1664525;
  unsigned value = 1;
  for (unsigned i = 0; i < rounds; i++) value = value * factor + 1013904223;
  *result = value;
}

__global__ void giving_up_kernel(unsigned* tries) {
  unsigned count = 0;
  while (!read_now(&lock_word) && ++count < 1000000) {
  }
  *tries = count;
}

// The comparison may overwrite the time, so that the registers are the same in every turn.
__global__ void timing_out_kernel() {
#ifdef __GFX9__
  uint64_t start = __builtin_amdgcn_s_memrealtime();
  while (!read_now(&lock_word) && __builtin_amdgcn_s_memrealtime() - start < 500000000) {
  }
#endif
}

// Its count reaches the test only through memory, and only at the end.
__global__ void counting_through_memory_kernel() {
  for (unsigned count = 0; !read_now(&lock_word);) atomicOr(&lock_word, ++count >> 19);
}

__global__ void flag_kernel(unsigned* flag) {
  while (!read_now(flag)) {
  }
}

__global__ void sleeping_kernel() {
  for (uint64_t slept = 0, last = clock64(); slept < 2000000000;) {
    uint64_t now = clock64();
    // gfx11's counter has 20 bits.
    slept += (now - last) & 0xfffff;
    last = now;
  }
}

static void spin_lock() { spin_lock_kernel<<<3, 64>>>(); }
static void unvoted_lock() { unvoted_lock_kernel<<<1, 64>>>(); }
static void counting() { counting_kernel<<<1, 64>>>(zeros<unsigned>()); }
static void backing_off() { backing_off_kernel<<<1, 1>>>(zeros<unsigned>()); }
static void semaphore() { semaphore_kernel<<<4, 256>>>(); }
static void forgetful() { forgetful_kernel<<<8, 64>>>(); }
static void tickets() { ticket_kernel<<<2, 1>>>(zeros<unsigned>(), 1500000); }
static void barrier() { barrier_kernel<<<1, 128>>>(); }
static void probing() { probing_kernel<<<1, 32>>>(zeros<unsigned>(5000), 5000); }
static void too_many_blocks() { meeting_kernel<<<20000, 1024>>>(); }
static void many_blocks() { meeting_kernel<<<300, 64>>>(); }
static void sleeping() { sleeping_kernel<<<1, 1>>>(); }

static void timing_out() { timing_out_kernel<<<1, 1>>>(); }
static void counting_through_memory() { counting_through_memory_kernel<<<1, 1>>>(); }

// By then the kernel has been seen to repeat itself.
static void released_late() {
  unsigned* flag = nullptr;
  HIP(hipHostMalloc(&flag, sizeof(unsigned)));
  *flag = 0;
  flag_kernel<<<1, 1>>>(flag);
  for (int i = 0; i < 1500; i++) REQUIRE(hipStreamQuery(nullptr) == hipErrorNotReady);
  *flag = 1;
}

static void host_waits_too() {
  volatile unsigned* never_set = nullptr;
  HIP(hipHostMalloc(&never_set, sizeof(unsigned)));
  *never_set = 0;
  spin_lock();
  while (!*never_set) {
  }
}

static void voted_lock() {
  unsigned count = 0;
  voted_lock_kernel<<<3, 100>>>();
  HIP(hipMemcpyFromSymbol(&count, HIP_SYMBOL(guarded), sizeof count));
  REQUIRE(count == 300);
}

static void compute(unsigned rounds) {
  auto* result = zeros<unsigned>();
  computing_kernel<<<1, 1>>>(result, rounds);
  unsigned value = 1;
  for (unsigned i = 0; i < rounds; i++) value = value * 1664525 + 1013904223;
  REQUIRE(on_host(result)[0] == value);
}

static void computing() { compute(2000000); }
static void computing_for_long() { compute(12000000); }

static void giving_up() {
  auto* tries = zeros<unsigned>();
  giving_up_kernel<<<1, 1>>>(tries);
  REQUIRE(on_host(tries)[0] == 1000000);
}

int main(int argc, char** argv) {
  const Part parts[] = {PART(spin_lock),
                        PART(unvoted_lock),
                        PART(counting),
                        PART(backing_off),
                        PART(barrier),
                        PART(timing_out),
                        PART(counting_through_memory),
                        PART(released_late),
                        PART(semaphore),
                        PART(forgetful),
                        PART(computing_for_long),
                        PART(tickets),
                        PART(probing),
                        PART(too_many_blocks),
                        PART(host_waits_too),
                        PART(voted_lock),
                        PART(many_blocks),
                        PART(computing),
                        PART(giving_up),
                        PART(sleeping)};
  return run_part(parts, argc, argv);
}
