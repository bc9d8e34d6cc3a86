#include "flow/guards.h"

static void add_block_guards(const Body* body, BlockId block, BlockId up_to, Guards* guards);
static void add_guard(const Body* body, Guard guard, Guards* guards);

static void add_edge_guard(const Body* body, BlockId from, BlockId to, Guards* guards) {
  const Block* source = block_at(body, from);
  if (source->condition)
    add_guard(body, (Guard){source->condition, source->successors[0] == to}, guards);
}

// `a && b`, or a helper's `return false`: all ways to the join but one give the other answer.
static void add_phi_guards(const Body* body, Guard guard, Guards* guards) {
  const Value* phi = &body->values.items[guard.condition];
  const PhiInput* only = NULL;
  EACH(input, phi->inputs) {
    const Instruction* given = instruction_at(body, input->value);
    if (is_back_edge(body, input->from, phi->block)) return;
    if (given->opcode == I_CONSTANT && (given->number != 0) != guard.truth) continue;
    if (only) return;
    only = input;
  }
  if (!only) return;
  add_guard(body, (Guard){only->value, guard.truth}, guards);
  add_edge_guard(body, only->from, phi->block, guards);
  add_block_guards(body, only->from, block_at(body, phi->block)->dominator, guards);
}

static void add_guard(const Body* body, Guard guard, Guards* guards) {
  const Instruction* step = instruction_at(body, guard.condition);
  if (step->opcode == I_CONSTANT) return;
  EACH(known, *guards) {
    if (known->condition == guard.condition) return;
  }
  PUSH(*guards, guard);
  if (step->opcode == I_PHI) add_phi_guards(body, guard, guards);
  if (step->opcode != I_ARITHMETIC) return;
  bool compares = step->detail == A_EQUAL || step->detail == A_NOT_EQUAL;
  if (step->detail == A_CONVERT || (compares && is_constant_value(body, step->operands[1], 0))) {
    add_guard(body, (Guard){step->operands[0], guard.truth != (step->detail == A_EQUAL)}, guards);
  } else if (step->detail == (guard.truth ? A_AND : A_OR)) {
    for (size_t i = 0; i < 2; i++) add_guard(body, (Guard){step->operands[i], guard.truth}, guards);
  }
}

static void add_block_guards(const Body* body, BlockId block, BlockId up_to, Guards* guards) {
  for (; block && block != up_to; block = block_at(body, block)->dominator) {
    size_t ways_in = 0;
    EACH(source, block_at(body, block)->predecessors)
      ways_in += !is_back_edge(body, *source, block);
    if (ways_in == 1) add_edge_guard(body, block_at(body, block)->dominator, block, guards);
  }
}

Guards guards_of(const Body* body, BlockId block) {
  Guards guards = {0};
  add_block_guards(body, block, 0, &guards);
  return guards;
}
