// Runs a region for one lane, or one group of lanes, at a time. That ends every wait whose writer
// is in another wave, or has had its turn.
#include "flow/origins.h"
#include "flow/remedies.h"

// A mask that comes from the lanes active within the region shrinks with them.
static unsigned width_in_region(const Case* facts, Region region, ValueId meeting) {
  const Body* body = facts->inquiry->body;
  const Instruction* step = instruction_at(body, meeting);
  if (step->detail == C_ACTIVE_MASK) return 1;
  ValueId members = step->operands[2];
  while (instruction_at(body, members)->opcode == I_ARITHMETIC &&
         instruction_at(body, members)->detail == A_CONVERT)
    members = instruction_at(body, members)->operands[0];
  const Instruction* group = instruction_at(body, members);
  if (group->opcode == I_COLLECTIVE && holds_value(facts, region, members))
    return width_in_region(facts, region, members);
  bool is_sized = group->opcode == I_CONSTANT && !(step->flags & HAS_MASK) && group->number > 0;
  return is_sized ? (unsigned)group->number : WARP_LANES;
}

// A template's call that has no callee yet is taken for a hash, a comparison or the like.
static bool is_unseen_call(const Body* body, ValueId id) {
  const Instruction* step = instruction_at(body, id);
  bool is_in_pattern = function_in(body, body->values.items[id].frame)->flags & IS_PATTERN;
  return step->opcode == I_CALL &&
         (step->flags & SEES_BLOCK || step->detail & DOES_MEET ||
          (step->flags & HAS_NO_BODY && !(step->flags & BY_NAME && is_in_pattern)));
}

unsigned lanes_needed(const Case* facts, Region region, Obstacle* obstacle) {
  const Inquiry* inquiry = facts->inquiry;
  const Body* body = inquiry->body;
  unsigned lanes = 1;
  EACH(meeting, inquiry->meetings) {
    unsigned width =
        holds_value(facts, region, *meeting) ? width_in_region(facts, region, *meeting) : 1;
    if (width <= lanes) continue;
    lanes = width;
    *obstacle = (Obstacle){lanes > WARP_LANES ? OBSTACLE_MEETING : OBSTACLE_NONE,
                           place_of_value(body, *meeting)};
  }
  EACH(block, body->order) {
    EACH(id, block_at(body, *block)->code) {
      if (!obstacle->kind && is_unseen_call(body, *id) && holds_value(facts, region, *id))
        *obstacle = (Obstacle){OBSTACLE_UNSEEN_CODE, place_of_value(body, *id)};
    }
  }
  EACH(loop, inquiry->unread_loops) {
    if (!obstacle->kind && region_holds(body, region, spot_of_loop(body, *loop)))
      *obstacle = (Obstacle){OBSTACLE_UNSEEN_CODE, place_of_loop(body, *loop)};
  }
  return lanes;
}

static bool holds_protocol(const Case* facts, Region region, const Hang* hang) {
  const Protocol* protocol = protocol_in(facts, hang);
  const Body* body = facts->inquiry->body;
  EACH(step, protocol->steps) {
    if (!holds_value(facts, region, *step)) return false;
  }
  return protocol->is_first_come && region_holds(body, region, spot_of_loop(body, protocol->loop));
}

static const Loop* loop_around_both(const Body* body, const Hang* hang, const Writer* writer) {
  const Loop* loop = hang->wait->slice.loop->parent;
  while (loop && !loop_contains(body, loop, block_of(body, writer->write))) loop = loop->parent;
  return loop;
}

static bool moves_with(const Body* body, const Loop* loop, const Writer* writer) {
  return loop_contains(body, loop,
                       block_of(body, instruction_at(body, writer->write)->operands[0]));
}

enum { NEEDS_RISING = 1, NEEDS_FALLING = 2, NEEDS_BOTH = 3 };

static unsigned order_for_writer(Lanes* lanes, const Hang* hang, const Writer* writer,
                                 unsigned width) {
  LaneSet waiters = lanes_at(lanes, block_of(lanes->body, writer->poll));
  LaneSet writers = lanes_at(lanes, block_of(lanes->body, writer->write));
  unsigned needs = 0;
  EACH_LANE(waiter, waiters) {
    EACH_LANE(other, writers) {
      unsigned way = other < waiter ? NEEDS_RISING : NEEDS_FALLING;
      if (!(needs & way) && waiter / width != other / width &&
          can_wait_for(lanes, hang, writer, waiter, other))
        needs |= way;
    }
  }
  return needs;
}

// Lanes' addresses are compared within one turn of a loop, so a region may not hold a loop that
// moves them.
static unsigned order_for_wait(const Case* facts, Region region, const Hang* hang, unsigned width) {
  const Body* body = facts->inquiry->body;
  unsigned needs = 0;
  Lanes lanes = new_lanes(body, facts->inquiry->root);
  while (needs != NEEDS_BOTH && next_wave(&lanes)) {
    EACH(writer, hang->wait->writers) {
      if (!holds_value(facts, region, writer->write)) continue;
      unsigned own = order_for_writer(&lanes, hang, writer, width);
      const Loop* loop = loop_around_both(body, hang, writer);
      bool is_moved = loop && region_holds(body, region, spot_of_loop(body, loop)) &&
                      moves_with(body, loop, writer);
      needs |= own && is_moved ? NEEDS_BOTH : own;
    }
  }
  return needs;
}

// Stops at the wait that leaves no order, and names it.
static unsigned order_needed(const Case* facts, Region region, unsigned width, unsigned needs,
                             Obstacle* obstacle) {
  EACH(hang, *facts->hangs) {
    if (!holds_wait(facts, region, hang) || holds_protocol(facts, region, hang)) continue;
    needs |= order_for_wait(facts, region, hang, width);
    if (needs != NEEDS_BOTH) continue;
    *obstacle =
        (Obstacle){OBSTACLE_NO_ORDER, place_of_loop(facts->inquiry->body, hang->wait->slice.loop)};
    break;
  }
  return needs;
}

bool turns_cure(const Case* facts, const Plan* turns, const Hang* hang) {
  bool is_first_come = holds_protocol(facts, turns->region, hang);
  EACH(writer, hang->wait->writers) {
    unsigned reach = reach_of_writer(hang, writer);
    if (!reach || (is_first_come && !has_value(&protocol_in(facts, hang)->steps, writer->write)))
      continue;
    if (reach <= turns->proposal.remedy.turns.lanes ||
        !holds_value(facts, turns->region, writer->write))
      return false;
  }
  return hang->writer && holds_wait(facts, turns->region, hang);
}

static Region with_needs(const Case* facts, Region region, const Hang* hang) {
  const Body* body = facts->inquiry->body;
  const Protocol* protocol = protocol_in(facts, hang);
  region = joined_regions(body, region, spot_of_loop(body, protocol->loop));
  EACH(step, protocol->steps) region = joined_regions(body, region, spot_of_value(body, *step));
  EACH(writer, hang->wait->writers) {
    if (protocol->is_first_come || !reach_of_writer(hang, writer)) continue;
    region = joined_regions(body, region, spot_of_value(body, writer->write));
    // The write that is waited for may come in a later turn.
    const Loop* loop = loop_around_both(body, hang, writer);
    for (; loop && !moves_with(body, loop, writer); loop = loop->parent)
      region = joined_regions(body, region, spot_of_loop(body, loop));
  }
  return region;
}

static Region region_for(const Case* facts, const Hang* hang) {
  const Body* body = facts->inquiry->body;
  Region region = spot_of_loop(body, hang->wait->slice.loop);
  for (;;) {
    Region wider = region;
    EACH(other, *facts->hangs) {
      if (holds_wait(facts, region, other)) wider = with_needs(facts, wider, other);
    }
    wider = lambda_region(body, wider, facts->hoists);
    if (!wider.span.end || region_holds(body, region, wider)) return wider;
    region = wider;
  }
}

// A template's tile has another size in each instantiation, so the rewrite names the tile.
static const char* tile_of(const Case* facts, Region region, unsigned lanes) {
  const Body* body = facts->inquiry->body;
  const Outline* outline = &function_in(body, region.frame)->outline;
  const Statement* declaration = statement_around(outline, span_at(outline->tile_offset));
  const Statement* scope = declaration ? parent_statement(outline, declaration) : NULL;
  if (lanes == 1 || outline->tile_offset >= region.span.start ||
      (scope && !span_holds(scope->span, region.span)))
    return NULL;
  bool is_used = false;
  EACH(meeting, facts->inquiry->meetings) {
    if (!holds_value(facts, region, *meeting)) continue;
    unsigned width = width_in_region(facts, region, *meeting);
    if (width > 1 && (width != lanes || instruction_at(body, *meeting)->flags & HAS_MASK))
      return NULL;
    is_used |= width > 1 && body->values.items[*meeting].frame == region.frame;
  }
  return is_used ? outline->tile : NULL;
}

Plan plan_turns(const Case* facts, const Hang* hang) {
  const Body* body = facts->inquiry->body;
  Region region = region_for(facts, hang);
  if (!region.span.end)
    return obstructed(OBSTACLE_NO_STATEMENTS, place_of_loop(body, hang->wait->slice.loop));
  Obstacle obstacle = {0};
  unsigned lanes = lanes_needed(facts, region, &obstacle);
  unsigned order = obstacle.kind ? 0 : order_needed(facts, region, lanes, 0, &obstacle);
  if (obstacle.kind) return obstructed(obstacle.kind, obstacle.place);
  const Outline* outline = &function_in(body, region.frame)->outline;
  Span needs = region.span;
  Remedy remedy = remedy_at(body, REMEDY_TURNS, region);
  remedy.turns.lanes = lanes;
  remedy.turns.is_reversed = order == NEEDS_FALLING;
  remedy.turns.tile = remedy.turns.is_reversed ? NULL : tile_of(facts, region, lanes);
  remedy.turns.result =
      survey_statements(outline, region.span, &needs) & HAS_RETURN ? outline->result : NULL;
  Plan plan = planned(remedy, region);
  return turns_cure(facts, &plan, hang) ? plan : obstructed(OBSTACLE_MEETING, obstacle.place);
}

Obstacle check_turns(const Case* facts, Region region, const Remedy* remedy) {
  Obstacle obstacle = {0};
  unsigned lanes = lanes_needed(facts, region, &obstacle);
  bool fits = remedy->turns.tile ? lanes == 1 || tile_of(facts, region, lanes)
                                 : lanes <= remedy->turns.lanes;
  if (!obstacle.kind && !fits) obstacle.kind = OBSTACLE_MEETING;
  if (!obstacle.kind) {
    order_needed(facts, region, remedy->turns.tile ? lanes : remedy->turns.lanes,
                 remedy->turns.is_reversed ? NEEDS_FALLING : NEEDS_RISING, &obstacle);
  }
  return obstacle;
}
