// Makes one side of an `if` run before the wait that needs it.
#include "flow/origins.h"
#include "flow/remedies.h"

static bool holds_held_writers(const Case* facts, Region region, const Hang* hang) {
  EACH(writer, hang->wait->writers) {
    if (reach_of_writer(hang, writer) && !holds_value(facts, region, writer->write)) return false;
  }
  return true;
}

Obstacle check_ordering(const Case* facts, Region first) {
  EACH(hang, *facts->hangs) {
    bool is_own_lock = protocol_in(facts, hang)->is_first_come;
    if (holds_wait(facts, first, hang) && !is_own_lock && !holds_held_writers(facts, first, hang))
      return (Obstacle){OBSTACLE_NO_ORDER,
                        place_of_loop(facts->inquiry->body, hang->wait->slice.loop)};
  }
  return (Obstacle){0};
}

static BlockId branch_of(const Body* body, uint32_t frame, const Statement* choice) {
  EACH(id, body->order) {
    const Block* block = block_at(body, *id);
    if (block->condition && block->branch_frame == frame &&
        block->branch_offset == choice->span.start)
      return *id;
  }
  return 0;
}

// In a loop, a lane may wait for what another signals only turns later. A barrier's phases rule
// that out, and so does a signal that follows from the very step that made others wait.
static bool signals_in_time(const Case* facts, const Hang* hang, BlockId branch) {
  const Body* body = facts->inquiry->body;
  const Wait* wait = hang->wait;
  // Lanes that go round again must pass the branch too, or it leaves the loop with the winners.
  if (loop_contains(body, wait->attempts, branch))
    return is_on_every_turn(body, wait->attempts, branch);
  if (!dominates(body, branch, wait->slice.loop->header)) return false;
  const Loop* loop = block_at(body, branch)->loop;
  while (loop && !loop_contains(body, loop, wait->slice.loop->header)) loop = loop->parent;
  if (!loop || instruction_at(body, wait->polls.items[0])->flags & IN_SYNC_OBJECT) return true;
  Values origins = {0};
  add_origins(body, block_at(body, branch)->condition, &origins);
  return origins.count;
}

// The body of `choice` up to a last jump.
static Span before_last_jump(const Outline* outline, const Statement* side) {
  const Statement* last = statement_around(outline, span_at(side->span.start));
  for (size_t i = 0; side->kind == STATEMENT_BLOCK && child_statement(outline, side, i); i++)
    last = child_statement(outline, side, i);
  return last->kind == STATEMENT_JUMP ? (Span){side->span.start, last->span.start} : side->span;
}

static Plan plan_at(const Case* facts, const Hang* hang, uint32_t frame, const Statement* choice) {
  const Body* body = facts->inquiry->body;
  const Outline* outline = &function_in(body, frame)->outline;
  const Statement* taken = child_statement(outline, choice, 0);
  const Statement* other = child_statement(outline, choice, 1);
  BlockId branch = branch_of(body, frame, choice);
  if (!taken || !branch || !signals_in_time(facts, hang, branch)) return (Plan){0};
  Region first = {frame, before_last_jump(outline, taken)};
  bool jumps = first.span.end != taken->span.end;
  RemedyKind kind = jumps || other ? REMEDY_GO_FIRST : REMEDY_PIN_AFTER;
  if (other && holds_held_writers(facts, (Region){frame, other->span}, hang) &&
      stands_alone(outline, taken->span)) {
    first.span = other->span;
    kind = REMEDY_ELSE_FIRST;
  }
  if (!holds_held_writers(facts, first, hang) || holds_wait(facts, first, hang) ||
      !stands_alone(outline, first.span) || check_ordering(facts, first).kind)
    return (Plan){0};
  Region whole = {frame, choice->span};
  Remedy remedy = remedy_at(body, kind, whole);
  remedy.sides.body = taken->span;
  remedy.sides.otherwise = other ? other->span : (Span){0};
  remedy.sides.jump = jumps ? first.span.end : 0;
  return planned(remedy, whole);
}

Plan plan_ordering(const Case* facts, const Hang* hang) {
  const Body* body = facts->inquiry->body;
  for (Region spot = spot_of_value(body, hang->writer->write);;
       spot = call_of_frame(body, spot.frame)) {
    const Outline* outline = &function_in(body, spot.frame)->outline;
    const Statement* statement = statement_around(outline, spot.span);
    for (; statement; statement = parent_statement(outline, statement)) {
      Plan plan =
          statement->kind == STATEMENT_IF ? plan_at(facts, hang, spot.frame, statement) : (Plan){0};
      if (plan.proposal.exists) return plan;
    }
    if (!spot.frame) return (Plan){0};
  }
}
