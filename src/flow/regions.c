#include "flow/regions.h"

// A callee's frame has a higher number than its caller's.
bool region_holds(const Body* body, Region outer, Region inner) {
  while (inner.frame > outer.frame) inner = call_of_frame(body, inner.frame);
  return inner.frame == outer.frame && span_holds(outer.span, inner.span);
}

Region joined_regions(const Body* body, Region left, Region right) {
  while (left.frame != right.frame) {
    Region* deeper = left.frame > right.frame ? &left : &right;
    *deeper = call_of_frame(body, deeper->frame);
  }
  return (Region){left.frame, joined_spans(left.span, right.span)};
}

Region lambda_region(const Body* body, Region region, bool hoists) {
  for (;; region = call_of_frame(body, region.frame)) {
    const Outline* outline = &function_in(body, region.frame)->outline;
    Span span = lambda_around(outline, region.span, hoists);
    Span needs = span;
    if (span.end && (outline->result || !(survey_statements(outline, span, &needs) & HAS_RETURN)))
      return (Region){region.frame, span};
    if (!region.frame) return (Region){0};
  }
}

bool is_within(const Body* body, uint32_t frame, unsigned flags) {
  while (frame && !(function_in(body, frame)->flags & flags))
    frame = body->frames.items[frame].caller;
  return function_in(body, frame)->flags & flags;
}

Remedy remedy_at(const Body* body, RemedyKind kind, Region region) {
  const Function* function = function_in(body, region.frame);
  const Statement* statement = statement_around(&function->outline, region.span);
  const Statement* parent = statement ? parent_statement(&function->outline, statement) : NULL;
  return (Remedy){.kind = kind,
                  .file = function->file,
                  .span = region.span,
                  .needs_braces = parent && parent->kind != STATEMENT_BLOCK &&
                                  span_holds(region.span, statement->span)};
}
