// What the simulator's test programs share: checks on both sides, and named parts to run.
#pragma once
#include <hip/hip_runtime.h>

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

inline void require(bool holds, const char* what, int line) {
  if (holds) return;
  printf("WRONG at line %d: %s\n", line, what);
  exit(1);
}

#define REQUIRE(...) require((__VA_ARGS__), #__VA_ARGS__, __LINE__)
#define HIP(...) REQUIRE((__VA_ARGS__) == hipSuccess)

static __device__ unsigned failed_line;
#define CHECK(...) ((__VA_ARGS__) ? void() : void(failed_line = __LINE__))

static inline void finish_kernels() {
  unsigned line = 0;
  HIP(hipGetLastError());
  HIP(hipDeviceSynchronize());
  HIP(hipMemcpyFromSymbol(&line, HIP_SYMBOL(failed_line), sizeof line));
  require(!line, "a check in a kernel", static_cast<int>(line));
}

template <class T>
T* on_device(const std::vector<T>& values) {
  T* memory = nullptr;
  HIP(hipMalloc(&memory, values.size() * sizeof(T)));
  HIP(hipMemcpy(memory, values.data(), values.size() * sizeof(T), hipMemcpyHostToDevice));
  return memory;
}

template <class T>
T* zeros(size_t count = 1) {
  return on_device(std::vector<T>(count));
}

template <class T>
std::vector<T> on_host(const T* memory, size_t count = 1) {
  std::vector<T> values(count);
  HIP(hipMemcpy(values.data(), memory, count * sizeof(T), hipMemcpyDeviceToHost));
  return values;
}

struct Part {
  const char* name;
  void (*run)();
};

#define PART(name) {#name, name}

template <size_t count>
int run_part(const Part (&parts)[count], int argc, char** argv) {
  for (const Part& part : parts) {
    if (argc != 2 || strcmp(argv[1], part.name) != 0) continue;
    part.run();
    finish_kernels();
    return 0;
  }
  puts("there is no such part");
  return 1;
}
