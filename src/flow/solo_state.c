#include "flow/solo_state.h"

Solo new_solo(const Body* body, const ExitSlice* slice) {
  Solo solo = {.body = body, .slice = slice, .steady = new_steady(body, slice->has_meeting)};
  EACH(block, slice->loop->blocks) {
    EACH(id, block_at(body, *block)->code) {
      if (slice->has_value[*id]) steady_term(&solo.steady, *id);
    }
  }
  return solo;
}

Checkpoint checkpoint(const Solo* solo) {
  return (Checkpoint){solo->assignments.count, solo->touches.count, solo->facts.count};
}

void go_back(Solo* solo, Checkpoint point) {
  while (solo->assignments.count > point.assignments) {
    Assignment undone = solo->assignments.items[--solo->assignments.count];
    solo->steady.terms[undone.id] = undone.before;
  }
  solo->touches.count = point.touches;
  solo->facts.count = point.facts;
}

void assign(Solo* solo, ValueId id, Term term) {
  PUSH(solo->assignments, (Assignment){id, steady_term(&solo->steady, id)});
  solo->steady.terms[id] = term;
}

bool assume(Solo* solo, Term fact) {
  if (is_constant(fact)) return fact.offset != 0;
  EACH(known, solo->facts) {
    if (contradict(*known, fact)) return false;
  }
  PUSH(solo->facts, fact);
  return true;
}

static Term frozen_value(Term address) { return unknown_term(term_hash(address), FROM_MEMORY); }

static Term read_memory(const Solo* solo, Term address) {
  for (size_t i = solo->touches.count; i--;) {
    Term value = solo->touches.items[i].value;
    value.taints = FROM_MEMORY;
    if (same_term(solo->touches.items[i].address, address)) return value;
  }
  return frozen_value(address);
}

uint64_t memory_hash(const Solo* solo) {
  uint64_t hash = 0;
  for (size_t i = 0; i < solo->touches.count; i++) {
    const Touch* touch = &solo->touches.items[i];
    bool is_last = !same_term(touch->value, frozen_value(touch->address));
    for (size_t later = i + 1; is_last && later < solo->touches.count; later++)
      is_last = !same_term(solo->touches.items[later].address, touch->address);
    if (is_last) hash += mix(term_hash(touch->address), term_hash(touch->value));
  }
  return hash;
}

static Term operand(Solo* solo, const Instruction* step, size_t index) {
  return steady_term(&solo->steady, step->operands[index]);
}

// An operation that does nothing when it is repeated is taken as having been done already.
static Term value_left_by(const Instruction* access, Term before, Term given) {
  if (access->opcode == I_LOAD) return before;
  switch (access->opcode == I_STORE ? OP_STORE : access->detail) {
    case OP_STORE:
    case OP_EXCHANGE: return given;
    case OP_FETCH_ADD: return combine(A_ADD, 0, before, given);
    case OP_FETCH_SUB: return combine(A_SUBTRACT, 0, before, given);
    case OP_FETCH_INC: return combine(A_ADD, 0, before, constant_term(1));
    case OP_FETCH_DEC: return combine(A_SUBTRACT, 0, before, constant_term(1));
    case OP_FETCH_XOR: return combine(A_XOR, 0, before, given);
    default: return before;
  }
}

// Alone, a thread's group is itself.
static Term collective_result(Solo* solo, ValueId id, const Instruction* step) {
  Term own = operand(solo, step, 0);
  if (step->detail == C_ANY || step->detail == C_ALL || step->detail == C_BALLOT) {
    own = as_fact(own, true);
  } else if (step->detail == C_MATCH || !step->operands[0]) {
    own = unknown_term(mix(id, term_hash(own)), own.taints);
  }
  own.taints &= (uint8_t)~FROM_THREAD;
  if (step->detail == C_RANK) own.taints = FROM_THREAD;
  if (step->detail == C_BALLOT || step->detail == C_MATCH || step->detail == C_ACTIVE_MASK)
    own.taints |= FROM_BALLOT;
  return own;
}

void run_value(Solo* solo, ValueId id) {
  const Instruction* step = instruction_at(solo->body, id);
  Term first = operand(solo, step, 0);
  Term second = operand(solo, step, 1);
  if (is_pure(step)) {
    assign(solo, id, evaluate_alone(&solo->steady, step, first, second));
  } else if (is_access(step)) {
    Term before = read_memory(solo, first);
    assign(solo, id, before);
    PUSH(solo->touches, (Touch){id, first, value_left_by(step, before, second)});
  } else if (step->opcode == I_COLLECTIVE) {
    assign(solo, id, collective_result(solo, id, step));
  } else if (step->opcode == I_CALL) {
    // A function that writes to memory, such as a generator of random numbers, never repeats.
    uint64_t tick = step->detail & (DOES_STORE | DOES_POLL) ? ++solo->ticks : 0;
    assign(solo, id,
           unknown_term(mix((uint64_t)step->number + tick, term_hash(first)), first.taints));
  } else if (step->opcode == I_CLOCK) {
    assign(solo, id, unknown_term(mix(I_CLOCK, ++solo->ticks), FROM_CLOCK));
  }
}

// Another lane of the group may have read the slot, or this one by an address that looks different.
static bool was_looked_at(const Solo* solo, ValueId access, Term address, size_t turn_start) {
  Location location = accessed_location(solo->body, access);
  bool seen = false;
  for (size_t i = turn_start; i < solo->touches.count; i++) {
    const Touch* touch = &solo->touches.items[i];
    const Instruction* earlier = instruction_at(solo->body, touch->access);
    if (earlier->opcode == I_STORE || is_atomic_write(earlier)) continue;
    seen |= same_term(touch->address, address) ||
            may_overlap(location, accessed_location(solo->body, touch->access));
  }
  return seen;
}

static bool was_last_writer(const Solo* solo, ValueId access, Term address) {
  for (size_t i = solo->touches.count; i--;) {
    const Touch* touch = &solo->touches.items[i];
    const Instruction* earlier = instruction_at(solo->body, touch->access);
    if (same_term(touch->address, address) &&
        (earlier->opcode == I_STORE || is_atomic_write(earlier)))
      return touch->access == access && !same_term(touch->value, frozen_value(address));
  }
  return false;
}

bool run_compare_exchange(Solo* solo, ValueId id, bool succeeds, size_t turn_start) {
  const Instruction* step = instruction_at(solo->body, id);
  Term address = operand(solo, step, 0);
  Term expected = operand(solo, step, 2);
  Term before = read_memory(solo, address);
  // It expects what was just read, however that was converted on the way.
  if ((expected.taints & (FROM_MEMORY | BITS_FORCED)) == FROM_MEMORY && !is_constant(expected))
    return false;
  if (!succeeds && !(expected.taints & BITS_FORCED) && was_looked_at(solo, id, address, turn_start))
    return false;
  // What it wrote is not what it expects, or it would be a load.
  if (succeeds && was_last_writer(solo, id, address)) return false;
  if (!assume(solo, as_fact(combine(A_EQUAL, 0, before, expected), succeeds))) return false;
  expected.taints = FROM_MEMORY;
  assign(solo, id, succeeds ? expected : before);
  PUSH(solo->touches, (Touch){id, address, succeeds ? operand(solo, step, 1) : before});
  return true;
}
