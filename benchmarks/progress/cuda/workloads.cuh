// The data, the work under each lock and the checks that the CUDA and the hand-written forms share.
#pragma once
#include <cstdlib>
#include <cstring>

constexpr unsigned BLOCKS = 8, THREADS = 256, KEYS = BLOCKS * THREADS;
constexpr unsigned ROUNDS = 64, ROW = 32;

struct bucket {
  int lock;
  unsigned head;  // a key plus one, or 0
};

struct table {
  bucket* buckets;
  unsigned* next;
  unsigned mask;
};

__device__ inline unsigned my_key() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ inline unsigned hashed(unsigned key) { return (key * 2654435761U) >> 12; }

__device__ inline void link(const table& all, bucket& home, unsigned key) {
  __threadfence();
  all.next[key] = home.head;
  home.head = key + 1;
  __threadfence();
}

__device__ inline void count_in_both(bucket& first, bucket& second) {
  __threadfence();
  first.head++;
  second.head++;
  __threadfence();
}

__device__ inline unsigned produced(unsigned round, unsigned lane) {
  unsigned value = round + lane;
  for (int i = 0; i < 8; i++) value = hashed(value) + lane;
  return value;
}

__global__ void count_linked(table all, unsigned* total) {
  for (unsigned i = 0; i <= all.mask; i++)
    for (unsigned at = all.buckets[i].head; at; at = all.next[at - 1]) ++*total;
}

__global__ void count_pairs(table all, unsigned* total) {
  for (unsigned i = 0; i <= all.mask; i++) *total += all.buckets[i].head;
  *total /= 2;
}

template <class T>
T* zeroed(size_t count) {
  T* memory = nullptr;
  if (cudaMallocManaged(&memory, count * sizeof(T)) != cudaSuccess) exit(2);
  memset(memory, 0, count * sizeof(T));
  return memory;
}

// The arguments are the kernel's name and the number of buckets, which is a power of two.
struct workload {
  const char* kernel;
  table all;
  unsigned* total = zeroed<unsigned>(1);

  explicit workload(char** arguments) : kernel(arguments[1]) {
    unsigned buckets = atoi(arguments[2]);
    all = {zeroed<bucket>(buckets), zeroed<unsigned>(KEYS), buckets - 1};
  }
  bool is(const char* name) const { return !strcmp(kernel, name); }
  int status() const {
    if (strstr(kernel, "insert")) count_linked<<<1, 1>>>(all, total);
    if (strstr(kernel, "pairs")) count_pairs<<<1, 1>>>(all, total);
    return cudaDeviceSynchronize() != cudaSuccess || *total != KEYS;
  }
};
