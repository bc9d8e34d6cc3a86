#include "flow/remedies.h"

Case open_case(const Inquiry* inquiry, const Hangs* hangs) {
  Protocol* protocols = allocate(hangs->count * sizeof(Protocol));
  for (size_t i = 0; i < hangs->count; i++)
    protocols[i] = protocol_of(inquiry, hangs, &hangs->items[i]);
  return (Case){inquiry, hangs, protocols};
}

Obstacle root_obstacle(const Inquiry* inquiry) {
  const Body* body = inquiry->body;
  EACH(frame, body->frames) {
    const Function* function = frame->routine->function;
    if (function->flags & IS_TRANSLATED)
      return (Obstacle){OBSTACLE_TRANSLATED, {function->file, function->offset}};
  }
  return (Obstacle){body->is_cut_short ? OBSTACLE_UNSEEN_CODE : OBSTACLE_NONE,
                    place_in_frame(body, 0, function_in(body, 0)->offset)};
}

Proposal propose_spread(const Inquiry* inquiry) {
  const Function* kernel = function_in(inquiry->body, 0);
  Obstacle obstacle = root_obstacle(inquiry);
  if (!obstacle.kind && !(kernel->flags & IS_KERNEL)) obstacle.kind = OBSTACLE_LAUNCH;
  if (!obstacle.kind && !kernel->outline.statements.count) obstacle.kind = OBSTACLE_NO_STATEMENTS;
  if (obstacle.kind) return (Proposal){.obstacle = obstacle};
  Region whole = {0, kernel->outline.statements.items[0].span};
  return planned(remedy_at(inquiry->body, REMEDY_SPREAD, whole), whole).proposal;
}

// The pin goes between the test that ends a turn and the one that begins the next.
Proposal propose_pin(const Inquiry* inquiry, const Loop* loop, BlockId first_branch) {
  const Body* body = inquiry->body;
  Region spot = spot_of_loop(body, loop);
  const Outline* outline = &function_in(body, spot.frame)->outline;
  const Statement* statement = statement_around(outline, spot.span);
  Obstacle obstacle = root_obstacle(inquiry);
  if (obstacle.kind) return (Proposal){.obstacle = obstacle};
  const Statement* turn =
      is_loop_statement(statement) ? child_statement(outline, statement, 0) : NULL;
  if (!turn) return obstructed(OBSTACLE_NO_STATEMENTS, place_of_loop(body, loop)).proposal;
  Region region = {spot.frame, turn->span};
  const Block* branch = block_at(body, first_branch);
  bool is_in_body =
      region_holds(body, region, (Region){branch->branch_frame, span_at(branch->branch_offset)});
  return planned(remedy_at(body, is_in_body ? REMEDY_PIN_START : REMEDY_PIN_AFTER, region), region)
      .proposal;
}

static Plan plan_lambda(const Case* facts, const Hang* hang) {
  Plan plan = plan_with_lock(facts, hang);
  return plan.proposal.exists ? plan : plan_turns(facts, hang);
}

// Moving a declaration changes more of the user's lines, so it is the second choice.
static Plan plan_with_hoisting(const Case* facts, const Hang* hang, Plan refusal) {
  Case hoisting = *facts;
  hoisting.hoists = true;
  Plan plan = plan_lambda(&hoisting, hang);
  if (!plan.proposal.exists) return refusal;
  const Outline* outline = &function_in(facts->inquiry->body, plan.region.frame)->outline;
  return list_hoisted(outline, &plan.proposal.remedy) ? plan : refusal;
}

static Plan cheapest_plan(const Case* facts, const Hang* hang) {
  const Inquiry* inquiry = facts->inquiry;
  Obstacle obstacle = root_obstacle(inquiry);
  if (obstacle.kind) return obstructed(obstacle.kind, obstacle.place);
  if (!hang->writer)
    return obstructed(OBSTACLE_NO_WRITER, place_of_loop(inquiry->body, hang->wait->slice.loop));
  Plan plan = plan_ordering(facts, hang);
  if (!plan.proposal.exists) plan = plan_lambda(facts, hang);
  if (!plan.proposal.exists) plan = plan_with_hoisting(facts, hang, plan);
  if (plan.proposal.exists || hang->reach <= WARP_LANES) return plan;
  Proposal spread = propose_spread(inquiry);
  return spread.exists ? (Plan){spread} : plan;
}

// Whether another hang's rewrite makes this one's needless.
static bool takes_over(const Case* facts, const Plan* other, const Plan* own, const Hang* hang) {
  if (!other->proposal.exists) return false;
  if (other->proposal.remedy.kind == REMEDY_SPREAD) return hang->reach > WARP_LANES;
  if (other->proposal.remedy.kind == REMEDY_ATTEMPT)
    return is_inverted(facts, other->region, &other->proposal.remedy, hang);
  const Body* body = facts->inquiry->body;
  bool is_wider = !own->proposal.exists ||
                  (own->region.span.end && region_holds(body, other->region, own->region));
  if (own->proposal.remedy.kind == REMEDY_ATTEMPT && is_wider)
    is_wider = !region_holds(body, own->region, other->region);
  return other->proposal.remedy.kind == REMEDY_TURNS && is_wider && turns_cure(facts, other, hang);
}

const Plan* plan_remedies(const Case* facts) {
  const Hangs* hangs = facts->hangs;
  Plan* plans = allocate(hangs->count * sizeof(Plan));
  bool* needs_plan = allocate(hangs->count);
  for (size_t i = 0; i < hangs->count; i++) {
    needs_plan[i] = hangs->items[i].reach && !is_for_slot(facts->inquiry->body, &hangs->items[i]);
    if (needs_plan[i]) plans[i] = cheapest_plan(facts, &hangs->items[i]);
  }
  for (size_t i = 0; i < hangs->count; i++) {
    for (size_t other = 0; needs_plan[i] && other < hangs->count; other++) {
      if (other != i && takes_over(facts, &plans[other], &plans[i], &hangs->items[i]))
        plans[i] = plans[other];
    }
  }
  return plans;
}

static Obstacle check_remedy(const Case* facts, const Remedy* remedy, uint32_t frame) {
  Region region = {frame, remedy->span};
  switch (remedy->kind) {
    case REMEDY_GO_FIRST: return check_ordering(facts, (Region){frame, remedy->sides.body});
    case REMEDY_ELSE_FIRST: return check_ordering(facts, (Region){frame, remedy->sides.otherwise});
    case REMEDY_WITH_LOCK:
    case REMEDY_ATTEMPT: return check_with_lock(facts, region, remedy);
    case REMEDY_TURNS: return check_turns(facts, region, remedy);
    default: return (Obstacle){0};
  }
}

void observe_objections(const Inquiry* inquiry, const Remedies* remedies) {
  const Body* body = inquiry->body;
  Hangs hangs = find_hangs(inquiry);
  Case facts = open_case(inquiry, &hangs);
  Obstacle general = root_obstacle(inquiry);
  for (size_t index = 0; index < remedies->count; index++) {
    const Remedy* remedy = &remedies->items[index];
    for (uint32_t frame = 0; can_do_harm(remedy) && frame < body->frames.count; frame++) {
      if (!is_in_function(remedy, function_in(body, frame))) continue;
      if (!general.kind && !check_remedy(&facts, remedy, frame).kind) continue;
      Obstacle obstacle = {OBSTACLE_OTHER_CALLER, general.place};
      PUSH(*inquiry->found,
           (Observation){SAW_OBJECTION, index, .proposal = {.obstacle = obstacle}});
      break;
    }
  }
}
