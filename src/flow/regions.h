// Statements of one expanded function, with all that they call.
#pragma once
#include "flow/graph.h"

typedef struct {
  uint32_t frame;
  Span span;  // empty for no region
} Region;

typedef VECTOR(Region) Regions;

static inline Region spot_of_value(const Body* body, ValueId id) {
  return (Region){body->values.items[id].frame, span_at(instruction_at(body, id)->offset)};
}
static inline Region spot_of_loop(const Body* body, const Loop* loop) {
  const Block* header = block_at(body, loop->header);
  return (Region){header->frame, span_at(header->offset)};
}
static inline const Function* function_in(const Body* body, uint32_t frame) {
  return body->frames.items[frame].routine->function;
}
static inline Region call_of_frame(const Body* body, uint32_t frame) {
  return (Region){body->frames.items[frame].caller, span_at(body->frames.items[frame].call_offset)};
}

bool region_holds(const Body* body, Region outer, Region inner);
// In the innermost frame that holds both.
Region joined_regions(const Body* body, Region left, Region right);
// The least around `region` that can be a lambda's body, in its function or a caller.
Region lambda_region(const Body* body, Region region, bool hoists);
// Whether the frame, or one that led to it, is a function with one of the flags.
bool is_within(const Body* body, uint32_t frame, unsigned flags);
// With the place of its span filled in.
Remedy remedy_at(const Body* body, RemedyKind kind, Region region);
