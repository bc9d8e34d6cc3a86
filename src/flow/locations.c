#include "flow/locations.h"

#include "flow/terms.h"

enum { LONGEST_TRAIL = 40 };

static ValueId real_input(const Body* body, ValueId phi, bool takes_last) {
  ValueId found = 0;
  EACH(input, body->values.items[phi].inputs) {
    Opcode opcode = instruction_at(body, input->value)->opcode;
    if (opcode != I_UNKNOWN && opcode != I_CONSTANT && input->value < phi && (takes_last || !found))
      found = input->value;
  }
  return found;
}

// The object of a pointer that was itself read from `holder`.
static Location pointed_to(Location holder) {
  uint64_t object = holder.member ? (uint64_t)holder.member : holder.object;
  return (Location){.object = mix(I_LOAD, object), .name = holder.name};
}

static Location trace(const Body* body, ValueId address, bool takes_last, unsigned depth) {
  const Instruction* step = instruction_at(body, address);
  ValueId base = step->opcode == I_PHI ? real_input(body, address, takes_last) : step->operands[0];
  if (!base || depth == LONGEST_TRAIL) {
    bool is_named = step->opcode >= I_PARAMETER && step->opcode <= I_GLOBAL;
    return (Location){.object = mix(step->opcode, is_named ? (uint64_t)step->number : address),
                      .name = step->name,
                      .is_shared = step->opcode == I_GLOBAL && step->flags & IS_SHARED,
                      .is_private = step->opcode == I_LOCAL,
                      .is_in_argument = step->opcode == I_PARAMETER};
  }
  Location location = trace(body, base, takes_last, depth + 1);
  if (step->opcode == I_FIELD || step->opcode == I_EXTRACT) {
    location.member = step->number;
    location.name = step->name ? step->name : location.name;
  } else {
    location.is_in_argument = false;
  }
  bool is_read = step->opcode == I_EXTRACT || step->opcode == I_LOAD || step->opcode == I_ATOMIC;
  return is_read ? pointed_to(location) : location;
}

Location location_of(const Body* body, ValueId address) {
  Location location = trace(body, address, false, 0);
  location.other_object = trace(body, address, true, 0).object;
  if (!location.name) location.name = "memory";
  return location;
}
