// The host's side of a generated kernel. It has no device code, so no hazard can be found in it.
#pragma once
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

enum ExitStatus { RIGHT = 0, WRONG = 10, NOT_RUN = 11 };

struct NamedTest {
  const char* name;
  bool (*run)();
};

inline void require(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
  std::exit(NOT_RUN);
}

template <class T>
T* zeroed(size_t count) {
  void* memory = nullptr;
  require(cudaMalloc(&memory, count * sizeof(T)));
  require(cudaMemset(memory, 0, count * sizeof(T)));
  return static_cast<T*>(memory);
}

template <class T, size_t Count>
T* uploaded(const int (&values)[Count]) {
  static_assert(sizeof(T) == sizeof(int), "it is filled with ints");
  T* memory = zeroed<T>(Count);
  require(cudaMemcpy(memory, values, sizeof values, cudaMemcpyHostToDevice));
  return memory;
}

template <size_t Count>
bool holds(const char* name, const void* memory, const int (&expected)[Count]) {
  int found[Count];
  require(cudaGetLastError());
  require(cudaMemcpy(found, memory, sizeof found, cudaMemcpyDeviceToHost));
  for (size_t i = 0; i < Count; i++) {
    if (found[i] == expected[i]) continue;
    std::fprintf(stderr, "%s[%zu] is %d, not %d\n", name, i, found[i], expected[i]);
    return false;
  }
  return true;
}

template <size_t Count>
int run_named(const NamedTest (&tests)[Count], const char* name) {
  for (const NamedTest& test : tests) {
    if (std::strcmp(test.name, name) == 0) return test.run() ? RIGHT : WRONG;
  }
  std::fprintf(stderr, "there is no kernel named '%s'\n", name);
  return NOT_RUN;
}
