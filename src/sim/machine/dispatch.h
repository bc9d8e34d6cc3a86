// One launch of a kernel: the blocks that are on the GPU, and those still to come.
#pragma once
#include "sim/isa/wave.h"

typedef struct {
  Kernel* kernel;
  Dimensions grid;
  Dimensions block;
  uint32_t dynamic_shared_bytes;
  uint32_t stack_bytes;  // for a kernel whose stack has no fixed size
  bool is_cooperative;
  const uint8_t* arguments;  // laid out as the kernel reads them
} LaunchRequest;

typedef struct Dispatch {
  Launch launch;
  Allocation* arguments;
  uint64_t packet;  // the address of what HSA calls the dispatch packet
  uint64_t blocks_started;
  uint64_t blocks_resident;
  uint64_t blocks_wanted;  // resident at once: few, for speed, until they are seen to wait
  uint64_t blocks_that_fit;
  Wave** waves;
  size_t wave_count;
  struct Dispatch* next;
} Dispatch;

// How many such blocks one multiprocessor holds at once.
unsigned blocks_per_multiprocessor(const Kernel* kernel, uint64_t threads,
                                   size_t dynamic_shared_bytes);

Dispatch* start_dispatch(const LaunchRequest* request);
// Starts blocks until as many as are wanted are resident.
void admit_blocks(Dispatch* dispatch);
// Returns false if no more can be.
bool want_more_blocks(Dispatch* dispatch);
// The caller takes it out of `waves`.
void retire_wave(Dispatch* dispatch, Wave* wave);
void free_dispatch(Dispatch* dispatch);

static inline bool has_finished(const Dispatch* dispatch) {
  return !dispatch->wave_count && dispatch->blocks_started == count_of(dispatch->launch.grid);
}
