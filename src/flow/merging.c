// Makes one meeting of two that lie on the sides of an `if`.
#include "flow/remedies.h"

static Span spot_in(const Body* body, uint32_t frame, ValueId id) {
  Region spot = spot_of_value(body, id);
  while (spot.frame > frame) spot = call_of_frame(body, spot.frame);
  return spot.frame == frame ? spot.span : (Span){0};
}

// The end of the statement at which a side syncs its lanes, if that is its one meeting; else 0.
static uint32_t end_of_sync(const Inquiry* inquiry, uint32_t frame, const Statement* side) {
  const Body* body = inquiry->body;
  const Outline* outline = &function_in(body, frame)->outline;
  uint32_t end = 0;
  EACH(meeting, inquiry->meetings) {
    Span spot = spot_in(body, frame, *meeting);
    if (!span_holds(side->span, spot)) continue;
    const Statement* statement = statement_around(outline, spot);
    if (end || instruction_at(body, *meeting)->detail != C_SYNC ||
        body->values.items[*meeting].frame != frame || parent_statement(outline, statement) != side)
      return 0;
    end = statement->span.end;
  }
  bool can_part = end && side->kind == STATEMENT_BLOCK &&
                  stands_alone(outline, (Span){side->span.start, end}) &&
                  stands_alone(outline, (Span){end, side->span.end});
  return can_part ? end : 0;
}

Proposal propose_merge(const Inquiry* inquiry, BlockId branch, const ValueId* calls) {
  const Body* body = inquiry->body;
  const Block* block = block_at(body, branch);
  uint32_t frame = block->branch_frame;
  const Outline* outline = &function_in(body, frame)->outline;
  const Statement* choice = statement_around(outline, span_at(block->branch_offset));
  Proposal refusal = {
      .obstacle = {OBSTACLE_UNLIKE_CALLS, place_in_frame(body, frame, block->branch_offset)}};
  Obstacle obstacle = root_obstacle(inquiry);
  if (obstacle.kind) return (Proposal){.obstacle = obstacle};
  const Statement* other =
      choice && choice->kind == STATEMENT_IF ? child_statement(outline, choice, 1) : NULL;
  if (!other || choice->span.start != block->branch_offset) return refusal;
  const Statement* taken = child_statement(outline, choice, 0);
  for (size_t i = 0; i < 2; i++) {
    if (!span_holds((Span){taken->span.start, other->span.end}, spot_in(body, frame, calls[i])))
      return refusal;
  }
  Region region = {frame, choice->span};
  Remedy remedy = remedy_at(body, REMEDY_MEET, region);
  remedy.sides.body = taken->span;
  remedy.sides.otherwise = other->span;
  remedy.sides.syncs[0] = end_of_sync(inquiry, frame, taken);
  remedy.sides.syncs[1] = end_of_sync(inquiry, frame, other);
  if (!remedy.sides.syncs[0] || !remedy.sides.syncs[1]) remedy.kind = REMEDY_MERGE;
  return planned(remedy, region).proposal;
}
