// Atomics on each kind of memory, the other address spaces, barriers and calls.
#pragma once
#include "check.hpp"

constexpr unsigned THREADS = 200;

template <class T>
struct Cells {
  T add, subtract, least, most, all, any, odd, swapped, counted;
  T swapped_out;
};

template <class T>
__device__ void update(Cells<T>* cells) {
  constexpr int order = __ATOMIC_RELAXED;
  constexpr int scope = __HIP_MEMORY_SCOPE_AGENT;
  T mine = T(threadIdx.x) - 50;
  T bit = T(1) << threadIdx.x % 20;
  __hip_atomic_fetch_add(&cells->add, mine, order, scope);
  __atomic_fetch_sub(&cells->subtract, mine, order);
  __hip_atomic_fetch_min(&cells->least, mine, order, scope);
  __hip_atomic_fetch_max(&cells->most, mine, order, scope);
  __hip_atomic_fetch_and(&cells->all, ~bit, order, scope);
  __hip_atomic_fetch_or(&cells->any, bit, order, scope);
  __hip_atomic_fetch_xor(&cells->odd, mine * 7, order, scope);
  T before = __hip_atomic_exchange(&cells->swapped, mine, order, scope);
  __hip_atomic_fetch_add(&cells->swapped_out, before, order, scope);
  T seen = 0;
  while (!__hip_atomic_compare_exchange_strong(&cells->counted, &seen, seen + 3, order, order,
                                               scope)) {
  }
}

template <class T>
__device__ __noinline__ void update_through_flat_pointer(Cells<T>* cells) {
  update(cells);
}

template <class T>
__device__ void check_cells(const Cells<T>& cells) {
  Cells<T> wanted = {0, 0, 9, 9, T(-1), 0, 0, 0, 3 * THREADS, 0};
  for (unsigned thread = 0; thread < THREADS; thread++) {
    T mine = T(thread) - 50;
    wanted.add += mine;
    wanted.least = mine < wanted.least ? mine : wanted.least;
    wanted.most = mine > wanted.most ? mine : wanted.most;
    wanted.odd ^= mine * 7;
  }
  CHECK(cells.add == wanted.add && cells.subtract == T(0) - wanted.add);
  CHECK(cells.least == wanted.least && cells.most == wanted.most);
  CHECK(cells.all == T(~T(0xfffff)) && cells.any == 0xfffff && cells.odd == wanted.odd);
  CHECK(T(cells.swapped + cells.swapped_out) == wanted.add && cells.counted == wanted.counted);
}

template <class T>
__global__ void update_everywhere(Cells<T>* global) {
  __shared__ Cells<T> shared[2];
  if (threadIdx.x < 2)
    global[threadIdx.x] = shared[threadIdx.x] = {0, 0, 9, 9, T(-1), 0, 0, 0, 0, 0};
  __syncthreads();
  update(&global[0]);
  update(&shared[0]);
  update_through_flat_pointer(&global[1]);
  update_through_flat_pointer(&shared[1]);
  __syncthreads();
  if (threadIdx.x < 4) check_cells(threadIdx.x < 2 ? global[threadIdx.x] : shared[threadIdx.x - 2]);
}

struct Others {
  float single;
  double wide;
  unsigned up, down;
};

static __global__ void update_others(Others* global) {
  __shared__ Others shared;
  if (threadIdx.x == 0) shared = {};
  __syncthreads();
  for (Others* cells : {global, &shared}) {
    atomicAdd(&cells->single, 0.5F);
    atomicAdd(&cells->wide, 0.25);
    atomicInc(&cells->up, 16);
    atomicDec(&cells->down, 16);
    __syncthreads();
    CHECK(cells->single == 100 && cells->wide == 50);
    CHECK(cells->up == THREADS % 17 && cells->down == 17 - THREADS % 17);
  }
}

inline void atomics() {
  update_everywhere<<<1, THREADS>>>(zeros<Cells<int>>(2));
  update_everywhere<<<1, THREADS>>>(zeros<Cells<unsigned>>(2));
  update_everywhere<<<1, THREADS>>>(zeros<Cells<long long>>(2));
  update_everywhere<<<1, THREADS>>>(zeros<Cells<unsigned long long>>(2));
  update_others<<<1, THREADS>>>(zeros<Others>());
}

struct Mixed {
  signed char tiny;
  short small;
  double wide;
  int3 triple;
};

static __constant__ short squares[16];
static __device__ int answer = 42;
static __device__ int* pointer_to_answer = &answer;

static __global__ void use_every_space(unsigned* numbers, Mixed given) {
  extern __shared__ Mixed passed_on[];
  unsigned threads = blockDim.x * blockDim.y * blockDim.z;
  unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  numbers[block * threads + thread] = block * threads + thread;
  given.triple.z = int(thread);
  passed_on[thread] = given;
  __syncthreads();
  Mixed got = passed_on[threads - 1 - thread];
  CHECK(got.tiny == -3 && got.small == -300 && got.wide == 2.5 && got.triple.y == 8);
  CHECK(got.triple.z == int(threads - 1 - thread));
#ifdef __OPTIMIZE__  // HIP 5.2 cannot compile it otherwise
  CHECK(__syncthreads_count(thread % 3 == 0) == int(threads + 2) / 3);
#endif

  short in_memory[100];
  unsigned in_registers[16];
  for (unsigned i = 0; i < 100; i++) in_memory[(i * 7 + thread) % 100] = short(-i);
  for (unsigned i = 0; i < 16; i++) in_registers[i] = i * thread;
  in_registers[block % 16] = 5;
  CHECK(in_memory[(21 + thread) % 100] == -3);
  CHECK(in_registers[(block + 1) % 16] == (block + 1) % 16 * thread);
  CHECK(squares[thread % 16] == short(thread % 16 * (thread % 16)) && *pointer_to_answer == 42);
}

inline void spaces() {
  short table[16];
  for (short i = 0; i < 16; i++) table[i] = short(i * i);
  HIP(hipMemcpyToSymbol(HIP_SYMBOL(squares), table, sizeof table));
  constexpr unsigned count = 2 * 3 * 4 * 5 * 7 * 3;
  auto* numbers = zeros<unsigned>(count);
  use_every_space<<<dim3(2, 3, 4), dim3(5, 7, 3), 105 * sizeof(Mixed)>>>(
      numbers, {-3, -300, 2.5, {7, 8, 9}});
  std::vector<unsigned> got = on_host(numbers, count);
  for (unsigned i = 0; i < count; i++) REQUIRE(got[i] == i);
}

struct Shape {
  __device__ virtual unsigned corners() const { return 0; }
};

struct Square : Shape {
  __device__ unsigned corners() const override { return 4; }
};

static __device__ __noinline__ unsigned fibonacci(unsigned n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

static __device__ __noinline__ unsigned doubled(unsigned n) { return 2 * n; }
static __device__ __noinline__ unsigned corners_of(const Shape& shape) { return shape.corners(); }

static __global__ void make_calls() {
  const unsigned sequence[] = {0, 1, 1, 2, 3, 5, 8, 13};
  unsigned n = threadIdx.x % 8;
  unsigned (*volatile chosen)(unsigned) = threadIdx.x % 3 ? fibonacci : doubled;
  CHECK(chosen(n) == (threadIdx.x % 3 ? sequence[n] : 2 * n));
  Shape circle;
  Square square;
  CHECK(corners_of(n % 2 ? square : circle) == n % 2 * 4);
}

inline void calls() { make_calls<<<2, 70>>>(); }
