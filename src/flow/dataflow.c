#include "flow/dataflow.h"

static bool arrive(Dataflow* flow, BlockId block, uint64_t state) {
  if (!flow->states) {
    flow->states = allocate(flow->body->blocks.count * sizeof(uint64_t));
    flow->reached = allocate(flow->body->blocks.count);
  }
  if (flow->reached[block]) state = flow->join(flow->states[block], state);
  bool changed = !flow->reached[block] || state != flow->states[block];
  flow->reached[block] = true;
  flow->states[block] = state;
  return changed;
}

static bool is_followed(const Dataflow* flow, BlockId from, BlockId to) {
  const Body* body = flow->body;
  return !flow->within_turn_of || !is_back_edge(body, from, to) ||
         !loop_contains(body, block_at(body, to)->loop, flow->within_turn_of);
}

// Returns whether a block that comes earlier has changed.
static bool run_block(Dataflow* flow, BlockId id, ValueId after, uint64_t state) {
  const Block* block = block_at(flow->body, id);
  EACH(value, block->code) {
    if (*value > after) state = flow->step(flow, *value, state);
  }
  bool goes_back = false;
  for (size_t side = 0; side < 2 && block->successors[side]; side++) {
    BlockId next = block->successors[side];
    if (is_followed(flow, id, next) && arrive(flow, next, state))
      goes_back |= is_back_edge(flow->body, id, next);
  }
  return goes_back;
}

void start_at_block(Dataflow* flow, BlockId block, uint64_t state) { arrive(flow, block, state); }

void start_after_value(Dataflow* flow, ValueId value, uint64_t state) {
  run_block(flow, block_of(flow->body, value), value, state);
}

void start_after_loop(Dataflow* flow, const Loop* loop, uint64_t state) {
  EACH(id, loop->blocks) {
    const BlockId* successors = block_at(flow->body, *id)->successors;
    for (size_t side = 0; side < 2 && successors[side]; side++) {
      if (!loop_contains(flow->body, loop, successors[side]) &&
          is_followed(flow, *id, successors[side]))
        arrive(flow, successors[side], state);
    }
  }
}

void solve(Dataflow* flow) {
  for (bool again = flow->states != NULL; again;) {
    again = false;
    EACH(id, flow->body->order) {
      if (flow->reached[*id]) again |= run_block(flow, *id, 0, flow->states[*id]);
    }
  }
}

bool state_before(const Dataflow* flow, ValueId value, uint64_t* state) {
  BlockId block = block_of(flow->body, value);
  if (!flow->states || !flow->reached[block]) return false;
  *state = flow->states[block];
  EACH(earlier, block_at(flow->body, block)->code) {
    if (*earlier < value) *state = flow->step(flow, *earlier, *state);
  }
  return true;
}
