// PTX's types and operands as C++. Registers are untyped, so each use converts through the runtime.
// A function that meets something it cannot express sets `failed`, and returns harmless text.
#pragma once
#include "tree/ptx.h"

#define PTX "cu2hip::ptx::"
#define PTX_INTEGERS "u8 u16 u32 u64 s8 s16 s32 s64"
#define PTX_SCALARS "b8 b16 b32 b64 f32 f64 " PTX_INTEGERS

typedef struct {
  const char* name;  // "u32"
  const char* cpp;
  unsigned bytes;
} PtxType;

typedef struct {
  const char* name;  // as PTX writes it: "%0" or "temp"
  const char* variable;
  bool is_writable;
  size_t depth;  // of the block that declares it
} PtxRegister;

typedef struct {
  VECTOR(PtxRegister) registers;
  size_t depth;
  PtxInstruction instruction;  // the current one, less the qualifiers already understood
  Buffer code;
  bool has_weak_access;
  bool failed;
} PtxContext;

void require_that(PtxContext* context, bool condition);
// Removes and returns the first qualifier that is one of `words`; else returns `otherwise`.
const char* take_qualifier(PtxContext* context, const char* words, const char* otherwise);
// The same for a type, which must be there.
PtxType take_type(PtxContext* context, const char* names);
PtxType ptx_type(const char* name);
const char* operand_at(PtxContext* context, size_t index);
// The parts of `{a, b}`, or the operand alone.
Strings elements_of(const char* operand);

const char* value_of(PtxContext* context, const char* operand, PtxType type);
const char* address_of(PtxContext* context, const char* operand, bool is_shared);
// Appends the statement that stores `value` in the operand.
void assign_to(PtxContext* context, const char* operand, const char* value);
