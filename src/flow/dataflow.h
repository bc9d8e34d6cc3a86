// The one solver for facts that travel forward through a body. A state is 64 bits.
#pragma once
#include "flow/graph.h"

typedef struct Dataflow {
  const Body* body;
  // The state after a value. It may be called for one value many times.
  uint64_t (*step)(const struct Dataflow* flow, ValueId value, uint64_t state);
  uint64_t (*join)(uint64_t left, uint64_t right);
  // If set, no way goes round a loop that holds this block.
  BlockId within_turn_of;
  const void* context;
  uint64_t* states;  // at each block's start
  bool* reached;
} Dataflow;

static inline uint64_t join_by_union(uint64_t left, uint64_t right) { return left | right; }
static inline uint64_t join_by_least(uint64_t left, uint64_t right) {
  return left < right ? left : right;
}

void start_at_block(Dataflow* flow, BlockId block, uint64_t state);
void start_after_value(Dataflow* flow, ValueId value, uint64_t state);
void start_after_loop(Dataflow* flow, const Loop* loop, uint64_t state);
void solve(Dataflow* flow);
// False if no way from the start reaches the value's block.
bool state_before(const Dataflow* flow, ValueId value, uint64_t* state);
