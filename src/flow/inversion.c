// Lets a lock's winners do their work before the losers try again, so that lanes with different
// locks keep working together.
#include "flow/remedies.h"

bool is_inverted(const Case* facts, Region region, const Remedy* remedy, const Hang* hang) {
  const Body* body = facts->inquiry->body;
  Region spot = spot_of_loop(body, hang->wait->slice.loop);
  if (remedy->kind == REMEDY_WITH_LOCK)
    return spot.frame == region.frame && spot.span.start == region.span.start;
  if (!region_holds(body, (Region){region.frame, remedy->attempt.call}, spot)) return false;
  Region loop = spot_of_loop(body, hang->wait->attempts);
  const Function* function = function_in(body, loop.frame);
  return function->file == remedy->attempt.function.file &&
         function->offset == remedy->attempt.function.offset &&
         (remedy->attempt.skips_pause || hang->wait->slice.loop == hang->wait->attempts);
}

Obstacle check_with_lock(const Case* facts, Region region, const Remedy* remedy) {
  Obstacle obstacle = {0};
  if (lanes_needed(facts, region, &obstacle) > 1 && !obstacle.kind)
    obstacle.kind = OBSTACLE_MEETING;
  EACH(hang, *facts->hangs) {
    if (!obstacle.kind && holds_wait(facts, region, hang) &&
        !is_inverted(facts, region, remedy, hang))
      obstacle = (Obstacle){OBSTACLE_NO_ORDER,
                            place_of_loop(facts->inquiry->body, hang->wait->slice.loop)};
  }
  return obstacle;
}

// Whether the function's code in the span changes nothing but its own variables.
static bool can_repeat(const Function* function, Span span) {
  EACH(step, function->code) {
    if (!span_holds(span, span_at(step->offset))) continue;
    bool is_outward =
        step->opcode == I_STORE && function->code.items[step->operands[0]].opcode != I_LOCAL;
    if (is_outward || is_atomic_write(step) || step->opcode == I_COLLECTIVE ||
        (step->opcode == I_CALL && !(step->flags & IN_LIBRARY)))
      return false;
  }
  return true;
}

// The function is left after a failed try and entered again, so its variables must hold no lock.
static bool can_give_up(const Case* facts, const Hang* hang, const Statement* loop,
                        Remedy* remedy) {
  const Body* body = facts->inquiry->body;
  uint32_t frame = spot_of_loop(body, hang->wait->slice.loop).frame;
  const Function* function = function_in(body, frame);
  const Outline* outline = &function->outline;
  Region pause = {frame, child_statement(outline, loop, 0)->span};
  remedy->attempt.function = (CodePlace){function->file, function->offset};
  remedy->attempt.pause = pause.span;
  EACH(other, *facts->hangs) remedy->attempt.skips_pause |= holds_wait(facts, pause, other);
  EACH(poll, hang->wait->polls) {
    if (holds_value(facts, pause, *poll) && is_atomic_write(instruction_at(body, *poll)))
      return false;
  }
  return !loop->parent && !(function->flags & IS_LAMBDA) &&
         can_repeat(function, (Span){outline->statements.items[0].span.start, loop->span.start}) &&
         (!remedy->attempt.skips_pause || can_repeat(function, pause.span));
}

// The statements from `first` to the last that frees the lock. Empty unless those after `first` can
// be a lambda's body.
static Region locked_region(const Case* facts, const Hang* hang, Region first) {
  const Body* body = facts->inquiry->body;
  const Outline* outline = &function_in(body, first.frame)->outline;
  Region region = first;
  EACH(step, protocol_in(facts, hang)->steps)
    region = joined_regions(body, region, spot_of_value(body, *step));
  region = lambda_region(body, region, facts->hoists);
  Span work = {first.span.end, region.span.end};
  Span needs = work;
  unsigned flags = survey_statements(outline, work, &needs);
  bool fits = region.frame == first.frame && region.span.start == first.span.start &&
              region.span.end != first.span.end && stands_alone(outline, first.span) &&
              !(flags & HAS_RETURN) && needs.start >= work.start;
  return fits ? region : (Region){0};
}

static Plan plan_at_call(const Case* facts, const Hang* hang, Region call, const Statement* loop) {
  const Body* body = facts->inquiry->body;
  const Statement* statement = statement_around(&function_in(body, call.frame)->outline, call.span);
  if (!statement || statement->kind != STATEMENT_OTHER) return (Plan){0};
  Region region = locked_region(facts, hang, (Region){call.frame, statement->span});
  if (!region.span.end) return (Plan){0};
  Remedy remedy = remedy_at(body, REMEDY_ATTEMPT, region);
  remedy.attempt.call = statement->span;
  remedy.attempt.skips_pause = false;
  return can_give_up(facts, hang, loop, &remedy) ? planned(remedy, region) : (Plan){0};
}

Plan plan_with_lock(const Case* facts, const Hang* hang) {
  const Body* body = facts->inquiry->body;
  const Protocol* protocol = protocol_in(facts, hang);
  Region spot = spot_of_loop(body, hang->wait->slice.loop);
  const Outline* outline = &function_in(body, spot.frame)->outline;
  const Statement* loop = statement_around(outline, spot.span);
  Span needs = spot.span;
  if (!hang->wait->is_lock || !protocol->is_first_come ||
      protocol->loop != hang->wait->slice.loop || !loop || loop->kind != STATEMENT_WHILE ||
      loop->span.start != spot.span.start ||
      survey_statements(outline, loop->span, &needs) & HAS_JUMP)
    return (Plan){0};
  Region region = locked_region(facts, hang, (Region){spot.frame, loop->span});
  Plan plan = {0};
  if (region.span.end) {
    plan = planned(remedy_at(body, REMEDY_WITH_LOCK, region), region);
    plan.proposal.remedy.sides.body = child_statement(outline, loop, 0)->span;
  } else if (spot.frame) {
    plan = plan_at_call(facts, hang, call_of_frame(body, spot.frame), loop);
  }
  bool is_sound =
      plan.proposal.exists && !check_with_lock(facts, plan.region, &plan.proposal.remedy).kind;
  return is_sound ? plan : (Plan){0};
}
