// The GPUs that can be simulated, and all that differs between them outside the instruction names.
#pragma once
#include <stdbool.h>

typedef struct {
  const char* name;
  const char* generic_name;  // of code that runs on its whole family, or ""
  const char* product;
  unsigned generation;
  unsigned minor_version;
  unsigned lanes;
  unsigned multiprocessors;
  unsigned simds;               // in a multiprocessor
  unsigned waves_per_simd;      // at most
  unsigned registers_per_simd;  // vector registers, for each lane
  unsigned shared_per_block;    // bytes
  unsigned shared_per_multiprocessor;
  bool packs_thread_index;       // x, y and z arrive in one register
  bool drops_host_atomics;       // all but integer add, swap and compare-and-swap
  bool flushes_in_float_atomic;  // its add on global memory flushes denormals
} Gpu;

// Ends with a row that has no name. Where a program holds several, the earliest is the default.
extern const Gpu gpus[];

// Stops with status 122 if there is none of that name.
const Gpu* require_gpu(const char* name);
// "gfx942, gfx90a, ... or gfx1201"
const char* gpu_names(void);
