// A root with its calls expanded, as basic blocks. Once promoted, its variables are values: each is
// set once, and one that has no effect stands in the first block that has its operands.
#pragma once
#include "flow/program.h"
#include "model/hazards.h"

// 0 is none. The entry is 1.
typedef uint32_t BlockId;
enum { ENTRY_BLOCK = 1 };

typedef VECTOR(ValueId) Values;
typedef VECTOR(BlockId) Blocks;

typedef struct {
  BlockId from;
  ValueId value;
} PhiInput;

typedef struct {
  Instruction is;
  BlockId block;
  uint32_t frame;
  VECTOR(PhiInput) inputs;
} Value;

// One expansion of a function. Frame 0 is the root's.
typedef struct {
  const Routine* routine;
  uint32_t caller;
  uint32_t call_offset;  // in the caller's file
} Frame;

typedef struct Loop {
  BlockId header;
  Blocks blocks;  // in order, with those of inner loops
  Blocks latches;
  struct Loop* parent;
} Loop;

typedef struct {
  Values code;
  ValueId condition;      // chooses successor 0 if true; 0 if there is no choice
  BlockId successors[2];  // 0 for none
  uint32_t frame;
  uint32_t offset;  // of its label, which for a loop's header is the loop
  uint32_t branch_frame;
  uint32_t branch_offset;
  bool traps;

  // Set by analyse_graph.
  uint32_t rank;  // its place in `order`, from 1; 0 if it cannot be reached
  Blocks predecessors;
  BlockId dominator;
  BlockId post_dominator;  // 0 if only the end
  Loop* loop;              // the innermost
} Block;

typedef struct {
  VECTOR(Value) values;
  VECTOR(Block) blocks;
  VECTOR(Frame) frames;
  size_t local_count;
  bool is_cut_short;    // a call that synchronises was too large to expand
  Blocks order;         // every edge but a loop's own goes forward in it
  VECTOR(Loop*) loops;  // outer ones first
  uint64_t* reach;
  const Blocks* controllers;  // by block: those whose branch decides whether it runs
} Body;

Body expand_calls(const Routine* root);
// Takes a body that analyse_graph has seen, and drops the branches that constants decide.
Body promote_variables(const Body* expanded);

static inline const Instruction* instruction_at(const Body* body, ValueId id) {
  return &body->values.items[id].is;
}
static inline BlockId block_of(const Body* body, ValueId id) {
  return body->values.items[id].block;
}
static inline const Block* block_at(const Body* body, BlockId id) {
  return &body->blocks.items[id];
}
static inline bool is_pure(const Instruction* instruction) {
  return instruction->opcode == I_FIELD || instruction->opcode == I_EXTRACT ||
         instruction->opcode == I_ARITHMETIC;
}
static inline bool is_constant_value(const Body* body, ValueId id, int64_t number) {
  return instruction_at(body, id)->opcode == I_CONSTANT &&
         instruction_at(body, id)->number == number;
}
static inline CodePlace place_in_frame(const Body* body, uint32_t frame, uint32_t offset) {
  return (CodePlace){body->frames.items[frame].routine->function->file, offset};
}
static inline CodePlace place_of_value(const Body* body, ValueId id) {
  return place_in_frame(body, body->values.items[id].frame, instruction_at(body, id)->offset);
}
static inline CodePlace place_of_loop(const Body* body, const Loop* loop) {
  const Block* header = block_at(body, loop->header);
  return place_in_frame(body, header->frame, header->offset);
}
