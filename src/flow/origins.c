#include "flow/origins.h"

bool has_value(const Values* values, ValueId id) {
  EACH(value, *values) {
    if (*value == id) return true;
  }
  return false;
}

void add_origins(const Body* body, ValueId id, Values* found) {
  bool* seen = allocate(body->values.count);
  Values pending = {0};
  PUSH(pending, id);
  while (pending.count) {
    ValueId next = pending.items[--pending.count];
    const Value* value = &body->values.items[next];
    if (!next || seen[next]) continue;
    seen[next] = true;
    if (is_atomic_write(&value->is)) {
      if (!has_value(found, next)) PUSH(*found, next);
      continue;
    }
    for (size_t i = 0; i < 2; i++) PUSH(pending, value->is.operands[i]);
    EACH(input, value->inputs) PUSH(pending, input->value);
  }
}
