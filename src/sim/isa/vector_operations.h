// What the vector unit computes, apart from how operands are read and results are written.
#pragma once
#include "sim/isa/wave.h"

// One value for each lane, as the type that the operation computes in.
typedef union {
  _Alignas(64) uint32_t u32[MOST_LANES];
  int32_t i32[MOST_LANES];
  float f32[MOST_LANES];
  uint64_t u64[MOST_LANES];
  int64_t i64[MOST_LANES];
  double f64[MOST_LANES];
} Lanes;

typedef struct {
  Lanes results;
  Row flags;  // carries and the outcomes of comparisons: 0 or 1
  const Lanes* sources[4];
  unsigned halves;  // of 32 lanes each
  unsigned parameter;
} Computation;

typedef enum {
  PLAIN = 0,
  WRITES_MASK = 1 << 0,  // its flags go to a scalar register, named after the target
  ACCUMULATES = 1 << 1,  // the target is also the third source
  READS_VCC = 1 << 2,    // as a fourth source
  KEEPS_HALF = 1 << 3,   // on gfx9, where most 16-bit results clear the upper half
  FLUSHES = 1 << 4,      // f32 denormals, in every mode
  KEEPS_DENORMALS = 1 << 5,
} Trait;

typedef struct VectorOperation {
  const char* names;
  Type result;
  Type sources[3];
  unsigned traits;
  void (*compute)(Computation* computation);
} VectorOperation;

// The bits of a comparison's parameter: the outcomes for which it is true.
enum { IF_LESS = 1, IF_EQUAL = 2, IF_GREATER = 4, IF_UNORDERED = 8 };

// Returns NULL if there is none. An integer operation with `clamp` is named "NAME/clamp".
const VectorOperation* find_vector_operation(const char* name);

void execute_vector(Wave* wave, Instruction* instruction);
// For the instructions that add M0 to register numbers. `parameter` says to which, as bits for the
// three sources and the target.
void execute_relative(Wave* wave, Instruction* instruction);
