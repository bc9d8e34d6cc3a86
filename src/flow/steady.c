#include "flow/steady.h"

Steady new_steady(const Body* body, bool is_chosen_lane) {
  return (Steady){body, is_chosen_lane, allocate(body->values.count * sizeof(Term)),
                  allocate(body->values.count)};
}

Term leaf_term(const Body* body, ValueId id) {
  const Instruction* leaf = instruction_at(body, id);
  if (leaf->opcode == I_CONSTANT) return constant_term(leaf->number);
  uint64_t hash = mix(leaf->opcode + (leaf->detail << 8), (uint64_t)leaf->number);
  if (leaf->opcode != I_GLOBAL && leaf->opcode != I_SPECIAL)
    hash = mix(mix(hash, id), body->frames.items[0].routine->identity);
  Term term = unknown_term(hash, leaf->opcode == I_CLOCK ? FROM_CLOCK : 0);
  term.natural = leaf->opcode == I_SPECIAL;
  if (term.natural && leaf->detail == S_BLOCK_INDEX) term.taints = FROM_BLOCK;
  if (term.natural && (leaf->detail == S_THREAD_INDEX || leaf->detail == S_THREAD_RANK))
    term.taints = FROM_THREAD;
  return term;
}

static bool picks_a_lane(Term lane, Term choice) {
  if (is_constant(lane) || lane.taints & (FROM_MEMORY | FROM_BALLOT)) return false;
  return choice.taints & FROM_BALLOT || (lane.taints & FROM_THREAD && is_constant(choice));
}

Term evaluate_alone(const Steady* steady, const Instruction* instruction, Term left, Term right) {
  bool compares = instruction->opcode == I_ARITHMETIC &&
                  (instruction->detail == A_EQUAL || instruction->detail == A_NOT_EQUAL) &&
                  left.form == AS_NUMBER && right.form == AS_NUMBER;
  if (compares && steady->is_chosen_lane &&
      (picks_a_lane(left, right) || picks_a_lane(right, left)))
    return constant_term(instruction->detail == A_EQUAL);
  return evaluate_pure(instruction, left, right);
}

static Term work_out(Steady* steady, ValueId id) {
  const Instruction* step = instruction_at(steady->body, id);
  if (is_pure(step)) {
    Term left = steady_term(steady, step->operands[0]);
    return evaluate_alone(steady, step, left, steady_term(steady, step->operands[1]));
  }
  if (step->opcode == I_LOAD && !is_fresh_read(step)) {
    Term address = steady_term(steady, step->operands[0]);
    return unknown_term(mix(I_LOAD, term_hash(address)), address.taints & FROM_BLOCK);
  }
  Term term = leaf_term(steady->body, id);
  if (step->opcode == I_COLLECTIVE && step->detail == C_RANK) term.taints = FROM_THREAD;
  if (step->opcode == I_COLLECTIVE && step->detail != C_RANK && step->detail != C_SHUFFLE)
    term.taints = FROM_BALLOT;
  if (step->opcode == I_CALL) term.taints = steady_term(steady, step->operands[0]).taints;
  if (step->opcode == I_CLOCK) term.taints = 0;
  return term;
}

Term steady_term(Steady* steady, ValueId id) {
  if (!steady->known[id]) steady->terms[id] = work_out(steady, id);
  steady->known[id] = true;
  return steady->terms[id];
}
