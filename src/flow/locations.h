// Which object an address is in, whatever its subscripts.
#pragma once
#include "flow/body.h"

typedef struct {
  uint64_t object;        // the variable or pointer that the address starts from
  uint64_t other_object;  // where a join gives a choice of two
  int64_t member;         // the innermost member, or 0
  const char* name;
  bool is_shared;
  bool is_private;
  bool is_in_argument;  // directly in a root's argument, such as a member of `this`
} Location;

Location location_of(const Body* body, ValueId address);

static inline Location accessed_location(const Body* body, ValueId access) {
  return location_of(body, instruction_at(body, access)->operands[0]);
}

// Members of one name may be one, by whichever pointer they are reached.
static inline bool may_overlap(Location left, Location right) {
  if (left.member && right.member) return left.member == right.member;
  return left.object == right.object || left.other_object == right.object ||
         left.object == right.other_object;
}
