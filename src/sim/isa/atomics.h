// Read-modify-write instructions, on every kind of memory.
#pragma once
#include "sim/isa/wave.h"

typedef struct AtomicOperation {
  const char* names;
  unsigned size;
  bool crosses_pcie;
  uint64_t (*combine)(uint64_t old, uint64_t data, uint64_t second);
} AtomicOperation;

// `name` is what follows "global_atomic_" or "ds_", without "_rtn". Returns NULL if there is none.
const AtomicOperation* find_atomic(const char* name);
void execute_atomic(Wave* wave, Instruction* instruction);
