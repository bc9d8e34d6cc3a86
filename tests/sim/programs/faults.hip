// Kernels that must fault or come out wrong. Comments name the lines that the message must point
// to.
#include <cassert>

#include "check.hpp"

__global__ void store_kernel(unsigned* words) {
  words[threadIdx.x] = 1;  // mark: store
}

__global__ void shared_kernel(unsigned* out, unsigned offset) {
  __shared__ volatile unsigned words[64];
  *out = words[threadIdx.x + offset];
}

__global__ void dynamic_kernel() {
  extern __shared__ volatile unsigned given[];
  given[threadIdx.x] = 1;
}

__global__ void private_kernel(unsigned* out, unsigned offset) {
  volatile unsigned words[64];
  words[0] = 0;
  *out = words[offset];  // NOLINT(clang-analyzer-core.uninitialized.Assign): that is the test
}

__global__ void register_kernel(unsigned* out) {
  unsigned unset = 0;
  asm volatile("v_mov_b32 %0, v40" : "=v"(unset) : : "v40");
  *out = unset;
}

__global__ void add_kernel(unsigned* word) { atomicAdd(word, threadIdx.x); }

__global__ void or_kernel(unsigned* word) {
  constexpr int scope = __HIP_MEMORY_SCOPE_AGENT;
  __hip_atomic_fetch_or(word, 1U << threadIdx.x, __ATOMIC_RELAXED, scope);  // mark: or
}

__global__ void assert_kernel() {
  assert(threadIdx.x != 5);  // mark: assert
}

__global__ void racing_kernel(volatile unsigned* count) {
  if (threadIdx.x % 64 == 0) *count += 1;
}

__global__ void exchanging_kernel(unsigned* words) {
  words[1 + threadIdx.x] = atomicExch(words, threadIdx.x);
}

__global__ void overwriting_kernel() {
  const char* volatile text = "constant";
  *const_cast<char*>(text) = 'k';
}

__global__ void grid_kernel() { __ockl_grid_sync(); }

__global__ void halting_kernel() { asm volatile("s_sethalt 1"); }

static void past_the_end() { store_kernel<<<1, 64>>>(zeros<unsigned>(37)); }
static void uncooperative() { grid_kernel<<<2, 1>>>(); }
static void null_pointer() { store_kernel<<<1, 1>>>(nullptr); }
static void past_shared() { shared_kernel<<<1, 64>>>(zeros<unsigned>(), 2); }
static void one_past_shared() { shared_kernel<<<1, 64>>>(zeros<unsigned>(), 1); }
static void store_past_shared() { dynamic_kernel<<<1, 9, 32>>>(); }
static void past_private() { private_kernel<<<1, 1>>>(zeros<unsigned>(), 100000); }
static void failed_assertion() { assert_kernel<<<1, 8>>>(); }
static void unknown_instruction() { halting_kernel<<<1, 1>>>(); }
static void misaligned() { add_kernel<<<1, 2>>>(reinterpret_cast<unsigned*>(zeros<char>(8) + 2)); }

static void after_free() {
  auto* words = zeros<unsigned>();
  HIP(hipFree(words));
  store_kernel<<<1, 1>>>(words);
}

static void pageable() {
  static unsigned word;
  store_kernel<<<1, 1>>>(&word);
}

static void constant() { overwriting_kernel<<<1, 1>>>(); }

static unsigned* managed_word() {
  unsigned* word = nullptr;
  HIP(hipMallocManaged(&word, sizeof(unsigned)));
  *word = 0;
  return word;
}

static void or_on_host_memory() { or_kernel<<<1, 4>>>(managed_word()); }

static void kept_on_host_memory() {
  unsigned* sum = managed_word();
  unsigned* coarse = managed_word();
  HIP(hipMemAdvise(coarse, sizeof(unsigned), hipMemAdviseSetCoarseGrain, 0));
  add_kernel<<<1, 4>>>(sum);
  or_kernel<<<1, 4>>>(coarse);
  finish_kernels();
  REQUIRE(*sum == 6 && *coarse == 15);
}

static void unknown_call() {
  hipGraph_t graph = nullptr;
  static_cast<void>(hipGraphCreate(&graph, 0));
}

static void lost_updates() {
  auto* count = zeros<unsigned>();
  racing_kernel<<<8, 256>>>(count);
  printf("%u\n", on_host(count)[0]);
}

static void order_of_lanes() {
  auto* words = zeros<unsigned>(33);
  exchanging_kernel<<<1, 32>>>(words);
  for (unsigned word : on_host(words, 33)) printf("%u ", word);
}

static void unset_memory() {
  unsigned* words = nullptr;
  HIP(hipMalloc(&words, 4 * sizeof(unsigned)));
  shared_kernel<<<1, 1>>>(words, 9);
  private_kernel<<<1, 1>>>(words + 1, 9);
  register_kernel<<<1, 1>>>(words + 2);
  for (unsigned word : on_host(words, 4)) printf("%u ", word);
}

static void own_status() {
  store_kernel<<<3, 100>>>(zeros<unsigned>(100));
  store_kernel<<<1, 1>>>(zeros<unsigned>());
  exit(7);
}

int main(int argc, char** argv) {
  const Part parts[] = {PART(past_the_end),
                        PART(null_pointer),
                        PART(past_shared),
                        PART(one_past_shared),
                        PART(store_past_shared),
                        PART(past_private),
                        PART(failed_assertion),
                        PART(unknown_instruction),
                        PART(misaligned),
                        PART(after_free),
                        PART(pageable),
                        PART(constant),
                        PART(uncooperative),
                        PART(or_on_host_memory),
                        PART(kept_on_host_memory),
                        PART(unknown_call),
                        PART(lost_updates),
                        PART(order_of_lanes),
                        PART(unset_memory),
                        PART(own_status)};
  return run_part(parts, argc, argv);
}
