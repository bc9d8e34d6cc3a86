// Terms for one thread about which nothing is known, outside any particular turn of a loop.
#pragma once
#include "flow/body.h"
#include "flow/terms.h"

typedef struct {
  const Body* body;
  // The thread is the one that `lane == 0` and its kin choose.
  bool is_chosen_lane;
  Term* terms;
  bool* known;
} Steady;

Steady new_steady(const Body* body, bool is_chosen_lane);
Term steady_term(Steady* steady, ValueId id);
// evaluate_pure, for that thread.
Term evaluate_alone(const Steady* steady, const Instruction* instruction, Term left, Term right);
// The term of a value that has no operands, if it is the same for all threads of a block.
Term leaf_term(const Body* body, ValueId id);
