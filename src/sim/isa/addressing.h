// From a memory instruction's operands to the bytes that each lane touches, with every check.
#pragma once
#include "sim/isa/wave.h"

typedef enum { USE_READ, USE_WRITE, USE_ATOMIC } Use;

// A stretch of flat addresses that has passed the checks for one instruction.
typedef struct {
  uint64_t begin;
  uint64_t span;  // the offsets below this can start an access
  uint8_t* bytes;
  uint64_t lane_stride;
  const Allocation* allocation;  // NULL for shared and private memory
} Window;

// As flat addresses, for one of the instruction's places.
void compute_addresses(const Wave* wave, const Instruction* instruction, unsigned place,
                       uint64_t addresses[MOST_LANES]);

// Stops the run if the lane may not use the address.
Window open_window(Wave* wave, Instruction* instruction, Use use, uint64_t lane, uint64_t address);

static inline uint8_t* locate(Wave* wave, Instruction* instruction, Use use, Window* window,
                              uint64_t lane, uint64_t address) {
  if (__builtin_expect(address - window->begin >= window->span, false)) {
    *window = open_window(wave, instruction, use, lane, address);
  }
  return window->bytes + (address - window->begin) + lane * window->lane_stride;
}

// Tells the watch of an access that is not to private memory.
void observe_access(Wave* wave, const Instruction* instruction, Use use, const uint64_t* addresses,
                    bool has_changed);
