// The atomic writes whose results a value is computed from, such as the taking of a ticket.
#pragma once
#include "flow/body.h"

// Adds each to `found` once. A value read from memory depends on its address.
void add_origins(const Body* body, ValueId id, Values* found);
bool has_value(const Values* values, ValueId id);

static inline bool is_counting(const Instruction* atomic) {
  return atomic->detail == OP_FETCH_ADD || atomic->detail == OP_FETCH_SUB ||
         atomic->detail == OP_FETCH_INC || atomic->detail == OP_FETCH_DEC;
}
