// Device code as plain instructions. Nothing here or elsewhere in flow/ knows of libclang.
//
// A parse gives a Function for each body: a list with labels and jumps, in which every variable is
// memory, and arguments and results are passed by address. body.h has the form that is analysed.
#pragma once
#include <stdint.h>

#include "base/text.h"
#include "flow/outline.h"
#include "model/atomics.h"

// An instruction's index. 0 is none.
typedef uint32_t ValueId;

typedef enum {
  I_UNKNOWN,     // what could not be lowered, or was never set
  I_CONSTANT,    // `number`
  I_PARAMETER,   // the address of argument `number`
  I_LOCAL,       // the address of a thread's variable; `number` names it for lambdas
  I_CAPTURED,    // the address of the variable `number` of an enclosing function
  I_GLOBAL,      // the address of the variable `number`
  I_SPECIAL,     // a Special
  I_FIELD,       // the address of member `number` of the object at [0]
  I_EXTRACT,     // member `number` of the value [0]
  I_ARITHMETIC,  // an Arithmetic of [0] and [1]
  I_CLOCK,
  I_LOAD,    // from [0]
  I_STORE,   // [1] to [0]
  I_ATOMIC,  // an AtomicOp on [0] with [1], if it holds [2]; gives what it held
  I_FENCE,
  I_COLLECTIVE,  // a Collective of [0], from lane [1], over the mask or the group's width [2]
  I_ARGUMENT,    // the address [0], after the argument [1]
  I_CALL,        // of function `number`, with the last argument [0], on the object at [1]
  I_PHI,
  I_LABEL,   // `number`
  I_JUMP,    // to label `number`
  I_BRANCH,  // to label `number` if [0], and else to the next label in number
  I_RETURN,  // the address [0]
  I_TRAP,
  OPCODE_COUNT
} Opcode;

typedef enum {
  A_OTHER,  // some function of the operands, which `number` tells from others
  A_ADD,
  A_SUBTRACT,
  A_MULTIPLY,
  A_DIVIDE,
  A_REMAINDER,
  A_AND,
  A_OR,
  A_XOR,
  A_SHIFT_LEFT,
  A_SHIFT_RIGHT,
  A_EQUAL,
  A_NOT_EQUAL,
  A_LESS,
  A_NOT_LESS,
  A_MINIMUM,
  A_MAXIMUM,
  A_CONVERT,  // to an integer of `number` bits, which is negative for a signed one
  A_DECAY,    // an array's first element
  A_INDEX,    // [1] bytes past [0]
} Arithmetic;

// Each of the first four has three axes, with the axis in `number`.
typedef enum { S_THREAD_INDEX, S_BLOCK_SIZE, S_BLOCK_INDEX, S_GRID_SIZE, S_THREAD_RANK } Special;

typedef enum {
  C_SYNC,
  C_ACTIVE_MASK,
  C_RANK,  // a lane's place among those of the mask
  C_ANY,
  C_ALL,
  C_BALLOT,
  C_SHUFFLE,   // from one lane of each `number` lanes
  C_EXCHANGE,  // a shuffle by distance, or a scan
  C_MATCH,
  C_REDUCE,
} Collective;

// The width of a group that is a block or more.
enum { WHOLE_BLOCK = 1 << 20 };
// The `number` of the I_PARAMETER that is `this`.
enum { THIS_PARAMETER = -1 };

typedef enum {
  IS_VOLATILE = 1,       // a load or store that the compiler repeats and no cache answers
  IS_SHARED = 2,         // a global in a block's shared memory
  BY_VALUE = 4,          // the load that copies an argument
  MAY_WRITE = 8,         // an argument that the callee may change
  BY_NAME = 16,          // a template's call, or atomic, on a type that is not known yet
  GIVES_ADDRESS = 32,    // a call that returns a reference
  HAS_MASK = 64,         // a collective whose [2] is a mask
  IN_LIBRARY = 128,      // a call of a function outside the tree
  IN_SYNC_OBJECT = 256,  // an atomic that stands for a step of a barrier, a latch or a semaphore
  IS_SPELLED = 512,      // a special that the function names itself, as `threadIdx` or `blockDim`
  SEES_BLOCK = 1024,     // a library's special or call that may depend on the block's other threads
  HAS_NO_BODY = 2048,    // a call, outside any library, whose callee the tree does not show
} InstructionFlag;

typedef struct {
  Opcode opcode;
  unsigned detail;  // the Arithmetic, Special, AtomicOp or Collective
  unsigned flags;
  Order order;
  ThreadScope scope;
  ValueId operands[3];
  int64_t number;
  const char* name;  // of the variable, member or function; may be NULL
  uint32_t offset;   // in the function's file
} Instruction;

typedef enum {
  IS_KERNEL = 1,
  IS_PATTERN = 2,  // a template as written
  IS_METHOD = 4,
  IS_CONSTRUCTOR = 8,
  IS_LAMBDA = 16,
  IS_GIVEN_TO_HELPER = 32,  // a lambda in a call of one of cu2hip/progress.hpp
  IS_IN_TURNS = 64,         // ... which sees to it that the lambda's waits end
  IS_SPREAD = 128,
  IS_TRANSLATED = 256,  // it uses our runtime, whose calls mean nothing to the analysis
} FunctionFlag;

typedef struct {
  int64_t id;       // what calls in its own unit name
  int64_t linkage;  // what calls in other units name; 0 if they cannot
  int64_t owner;    // its class, for calls by name
  const char* name;
  size_t file;
  uint32_t offset;
  unsigned flags;
  unsigned parameter_count;
  unsigned label_count;
  VECTOR(Instruction) code;  // [0] is unused
  Outline outline;
} Function;

// Threads in a block. 0 is a size that is not a constant.
typedef struct {
  unsigned sizes[3];
} Shape;

typedef struct {
  int64_t kernel;  // an id or a linkage; 0 in a template that only names it
  const char* name;
  Shape shape;
  CodePlace place;  // of the kernel's name
  Span size;        // the block's, in that file; empty unless a `<<<` follows the name there
} KernelLaunch;

// What one parse found.
typedef struct {
  VECTOR(Function) functions;
  VECTOR(KernelLaunch) launches;
} Module;

static inline bool is_atomic_write(const Instruction* instruction) {
  return instruction->opcode == I_ATOMIC && instruction->detail != OP_LOAD;
}
// Whether it reads afresh each time, so that a loop sees another thread's store.
static inline bool is_fresh_read(const Instruction* instruction) {
  return (instruction->opcode == I_ATOMIC && instruction->detail != OP_STORE) ||
         (instruction->opcode == I_LOAD && instruction->flags & IS_VOLATILE);
}
static inline bool is_access(const Instruction* instruction) {
  return instruction->opcode == I_LOAD || instruction->opcode == I_STORE ||
         instruction->opcode == I_ATOMIC;
}
// Whether the lanes of a group must all arrive at it.
static inline bool is_meeting(const Instruction* instruction) {
  return instruction->opcode == I_COLLECTIVE && instruction->detail != C_ACTIVE_MASK &&
         instruction->detail != C_RANK;
}
static inline bool is_in_function(const Remedy* remedy, const Function* function) {
  return function->file == remedy->file && function->outline.statements.count &&
         span_holds(function->outline.statements.items[0].span, remedy->span);
}
