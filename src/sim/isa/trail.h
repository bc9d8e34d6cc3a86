// How a wave came to be where it is: its calls, and where each inactive lane was left behind.
#pragma once
#include "sim/isa/instruction.h"

enum { DEEPEST_CALL = 12, MOST_PARKINGS = 96 };

typedef struct {
  const Instruction* calls[DEEPEST_CALL];  // the outermost first
  unsigned depth;                          // may be more than fit
} CallStack;

typedef struct {
  uint64_t lanes;
  const Instruction* at;
} Parking;

typedef struct {
  CallStack stack;
  uint64_t active;
  bool is_whole_wave;
  unsigned parking_count;
  Parking parkings[MOST_PARKINGS];  // the latest last
} Trail;

// After an instruction that may have changed the active lanes.
void follow_lanes(Trail* trail, const Instruction* instruction, uint64_t active);
// Keeps only each lane's latest parking.
void tidy_parkings(Trail* trail);
