// The state that instructions act on: a wave, its block and its launch.
#pragma once
#include <string.h>

#include "sim/common/support.h"
#include "sim/isa/instruction.h"
#include "sim/isa/observations.h"
#include "sim/isa/trail.h"

// Loops over lanes are most of the run time, so they are compiled for newer processors too.
#ifdef __x86_64__
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif

#define EACH_LANE(lane, mask)                                              \
  for (uint64_t lanes_left = (mask), lane;                                 \
       lanes_left && (lane = (uint64_t)__builtin_ctzll(lanes_left), true); \
       lanes_left &= lanes_left - 1)

enum { MOST_LANES = 64, MOST_THREADS = 1024 };
// Bytes after a block's shared memory that a read may touch.
enum { SHARED_SLACK = 32 };

// Where a flat address finds the block's shared memory and the lane's private memory.
#define SHARED_APERTURE UINT64_C(0x1000000000000)
#define PRIVATE_APERTURE UINT64_C(0x2000000000000)
// The second word of the buffer descriptor that stands for private memory.
#define PRIVATE_DESCRIPTOR UINT32_C(0x80000002)

typedef uint32_t Row[MOST_LANES];

typedef struct {
  uint32_t x, y, z;
} Dimensions;

typedef struct {
  unsigned arrived;
  unsigned expected;
  unsigned generation;
} Barrier;

typedef struct {
  Kernel* kernel;
  Dimensions grid;  // in blocks
  Dimensions block;
  uint32_t shared_bytes;
  uint32_t private_bytes;
  const uint8_t* arguments;
  uint64_t number;
  bool is_cooperative;
  Barrier grid_barrier;
  uint64_t random;
  uint64_t* counts;  // by kind of instruction
} Launch;

typedef struct {
  Launch* launch;
  Dimensions index;
  uint64_t number;
  uint8_t* shared;
  Barrier barrier;  // it expects each wave that has not ended
} Block;

typedef enum { WAVE_RUNNING, WAVE_AT_BARRIER, WAVE_CALLING_HOST, WAVE_ENDED } WaveState;

// In the MODE register.
enum { MODE_ROUNDING = 0x0f, MODE_KEEPS_DENORMALS = 0xf0, MODE_IEEE = 0x200 };

struct Wave {
  _Alignas(64) Row vectors[VECTOR_ROWS];
  uint32_t scalars[SCALAR_REGISTERS];
  uint32_t mode;
  uint32_t indexed_operands;  // of s_set_gpr_idx_on
  Instruction* next;
  int fuel;  // instructions left in its turn
  unsigned lanes;
  uint64_t all_lanes;
  uint64_t threads;  // the lanes that hold one
  uint64_t executed;
  WaveState state;
  const Barrier* barrier;
  unsigned awaited_generation;
  const Instruction* waiting_at;
  Launch* launch;
  Block* block;
  unsigned number;          // in its block
  uint8_t* private_memory;  // lane after lane
  uint32_t private_in_use;  // the bytes of each lane that hold garbage or data
  Trail trail;
  Observations observations;
};

static inline uint64_t count_of(Dimensions size) { return (uint64_t)size.x * size.y * size.z; }

static inline Dimensions index_in(Dimensions size, uint64_t number) {
  return (Dimensions){(uint32_t)(number % size.x), (uint32_t)(number / size.x % size.y),
                      (uint32_t)(number / size.x / size.y)};
}

static inline const Gpu* gpu_of(const Wave* wave) { return wave->launch->kernel->code->gpu; }

static inline uint64_t scalar_pair(const Wave* wave, unsigned index) {
  return wave->scalars[index] | (uint64_t)wave->scalars[index + 1] << 32;
}

static inline void set_scalar_pair(Wave* wave, unsigned index, uint64_t value) {
  wave->scalars[index] = (uint32_t)value;
  wave->scalars[index + 1] = (uint32_t)(value >> 32);
}

static inline uint64_t mask_in(const Wave* wave, unsigned index) {
  return scalar_pair(wave, index) & wave->all_lanes;
}

static inline void set_mask(Wave* wave, unsigned index, uint64_t mask) {
  wave->scalars[index] = (uint32_t)mask;
  if (wave->lanes == 64) wave->scalars[index + 1] = (uint32_t)(mask >> 32);
}

static inline uint64_t active_lanes(const Wave* wave) { return mask_in(wave, REGISTER_EXEC); }

// Of a scalar register or a constant.
static inline uint64_t scalar_value(const Wave* wave, const Operand* operand) {
  if (operand->kind != OPERAND_SCALAR) return operand->bits;
  return operand->registers > 1 ? scalar_pair(wave, operand->index) : wave->scalars[operand->index];
}

static inline void set_scalar(Wave* wave, const Operand* target, uint64_t value) {
  wave->scalars[target->index] = (uint32_t)value;
  if (target->registers > 1) wave->scalars[target->index + 1] = (uint32_t)(value >> 32);
}

static inline void end_turn(Wave* wave, WaveState state) {
  wave->state = state;
  wave->fuel = 0;
}

static inline void release_if_complete(Barrier* barrier) {
  if (barrier->arrived < barrier->expected) return;
  barrier->arrived = 0;
  barrier->generation++;
}

static inline bool is_held_at_barrier(const Wave* wave) {
  return wave->state == WAVE_AT_BARRIER && wave->barrier->generation == wave->awaited_generation;
}
