// An instruction, decoded once from the disassembler's text into the form that executes it.
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "sim/code/code_object.h"

typedef struct Wave Wave;
typedef struct Instruction Instruction;
typedef void Action(Wave* wave, Instruction* instruction);

// Scalar registers have the hardware's numbers. The last two are ours.
enum {
  REGISTER_FLAT_SCRATCH = 102,
  REGISTER_VCC = 106,
  REGISTER_TRAP_TEMPORARY = 108,
  REGISTER_M0 = 124,
  REGISTER_EXEC = 126,
  REGISTER_NULL = 128,
  REGISTER_SCC = 130,
  SCALAR_REGISTERS = 132,
};

// Accumulation registers follow the vector registers. Two more rows hold what DPP has moved.
enum { FIRST_ACCUMULATOR = 256, MOVED_ROWS = 512, VECTOR_ROWS = 514 };

typedef enum {
  OPERAND_ABSENT,
  OPERAND_SCALAR,
  OPERAND_VECTOR,
  OPERAND_INLINE_INTEGER,
  OPERAND_INLINE_FLOAT,
  OPERAND_LITERAL,
  OPERAND_CONSTANT,  // what the last three become once their type is known
} OperandKind;

typedef enum {
  TYPE_NO,
  TYPE_U32,
  TYPE_I32,
  TYPE_F32,
  TYPE_U64,
  TYPE_I64,
  TYPE_F64,
  TYPE_U16,   // computed as 32 bits
  TYPE_I16,   // likewise
  TYPE_F16,   // computed as a double, which rounds the same
  TYPE_MIX,   // a half that is computed as a float
  TYPE_H16,   // the bits of a half
  TYPE_MASK,  // one bit for each lane
} Type;

// What becomes of the rest of a register when a part of it is written.
typedef enum { REST_KEPT, REST_ZERO, REST_SIGN } Rest;

typedef struct {
  OperandKind kind : 8;
  Type type : 8;
  uint16_t index;
  uint8_t registers;
  uint8_t shift;  // of the part that is used
  uint8_t width;  // of that part; 0 for all
  Rest rest : 2;
  bool negates : 1;
  bool takes_absolute : 1;
  bool is_direct : 1;  // a whole vector register, used as it is
  union {
    uint64_t bits;
    double real;
  };
} Operand;

// The keys of "by_kind" in the statistics.
#define INSTRUCTION_KINDS(KIND)        \
  KIND(SCALAR, "scalar")               \
  KIND(VECTOR, "vector")               \
  KIND(LANE, "lane")                   \
  KIND(BRANCH, "branch")               \
  KIND(SCALAR_LOAD, "scalar_load")     \
  KIND(LOAD, "load")                   \
  KIND(STORE, "store")                 \
  KIND(ATOMIC, "atomic")               \
  KIND(SHARED, "shared")               \
  KIND(SHARED_ATOMIC, "shared_atomic") \
  KIND(PRIVATE, "private")             \
  KIND(BARRIER, "barrier")             \
  KIND(CACHE, "cache")                 \
  KIND(WAIT, "wait")                   \
  KIND(OTHER, "other")

#define ENUMERATOR(name, key) KIND_##name,
typedef enum { INSTRUCTION_KINDS(ENUMERATOR) KIND_COUNT } InstructionKind;
#undef ENUMERATOR

// Data-parallel primitives: the first source comes from another lane.
typedef struct {
  int8_t source_lane[64];  // negative for none
  unsigned source_row;
  uint64_t enabled;
  bool reads_zero_for_none;
  bool reads_inactive;
} LaneMove;

typedef struct {
  const struct VectorOperation* operation;
  Operand mask_target;
  LaneMove* move;
  Instruction* twin;  // the other half of a packed or dual instruction
  unsigned parameter;
  float scale;  // of the result; 0 for none
  bool clamps;
  bool writes_exec;
} VectorDetails;

typedef enum { SPACE_FLAT, SPACE_GLOBAL, SPACE_SHARED, SPACE_PRIVATE, SPACE_BUFFER } Space;

typedef struct {
  Space space;
  Operand address;
  Operand base;
  Operand descriptor;
  int32_t offsets[2];
  unsigned places;  // 2 for the paired forms on shared memory
  unsigned size;    // of each place, in bytes
  bool is_signed;
  bool bypasses_cache;
  const struct AtomicOperation* atomic;
  Allocation* last_allocation;
} MemoryDetails;

struct Instruction {
  Action* action;
  Instruction* next;
  InstructionKind kind;
  bool enables_whole_wave;  // the compiler's way to save registers, and no branch of the program's
  uint64_t address;
  CodeObject* code;
  Operand target;
  Operand sources[4];
  union {
    VectorDetails vector;
    MemoryDetails memory;
    Instruction* destination;
    uint32_t immediate;
  };
};

// It decodes itself when it is first executed. Returns NULL for an address outside the code.
Instruction* instruction_at(CodeObject* code, unsigned lanes, uint64_t address);

static inline bool is_wide(Type type) {
  return type == TYPE_U64 || type == TYPE_I64 || type == TYPE_F64;
}

static inline bool is_narrow(Type type) {
  return type == TYPE_U16 || type == TYPE_I16 || type == TYPE_H16 || type == TYPE_F16 ||
         type == TYPE_MIX;
}

static inline bool is_float(Type type) {
  return type == TYPE_F32 || type == TYPE_F64 || type == TYPE_F16 || type == TYPE_MIX;
}
