// What each lane has for the variables that a loop changes, in any turn.
#include "flow/lanes.h"

enum { MOST_WORK = 200000 };

typedef struct {
  ValueId phi;
  Term entry[WIDEST_WAVE];
  LaneSet varies;
} Carried;

typedef VECTOR(Carried*) CarriedValues;

// What a variable's later values are computed from.
typedef struct {
  Lanes* lanes;
  const Loop* loop;
  bool* seen;
  Values pending;
  Term hashes[WIDEST_WAVE];
} Sources;

static void visit(Sources* sources, ValueId id) {
  if (id && !sources->seen[id]) PUSH(sources->pending, id);
  sources->seen[id] = true;
}

static void visit_choice(Sources* sources, BlockId block) {
  const Body* body = sources->lanes->body;
  if (loop_contains(body, sources->loop, block) && !leaves_loop(body, sources->loop, block))
    visit(sources, block_at(body, block)->condition);
}

static void add_source(Sources* sources, unsigned lane, uint64_t hash, unsigned taints) {
  Term* known = &sources->hashes[lane];
  *known = unknown_term(mix(known->symbol, hash), known->taints | taints);
}

// Inside the loop only a tile's constant width is asked for, since its values are not known yet.
static unsigned lanes_that_agree(const Body* body, const Instruction* step) {
  if (step->opcode != I_COLLECTIVE || step->detail == C_EXCHANGE || step->detail == C_RANK ||
      step->detail == C_MATCH)
    return 1;
  const Instruction* group = instruction_at(body, step->operands[2]);
  bool is_sized = !(step->flags & HAS_MASK) && group->opcode == I_CONSTANT && group->number > 0;
  int64_t width = is_sized ? group->number : WARP_LANES;
  return (unsigned)(step->number > 0 && step->number < width ? step->number : width);
}

static void follow_source(Sources* sources, ValueId id) {
  const Body* body = sources->lanes->body;
  const Value* value = &body->values.items[id];
  if (!loop_contains(body, sources->loop, value->block)) {
    EACH_LANE(lane, ~0ULL) {
      Term term = lane_term(sources->lanes, id, lane);
      add_source(sources, lane, term_hash(term), term.taints);
    }
    return;
  }
  bool is_collective = value->is.opcode == I_COLLECTIVE;
  unsigned taints = is_access(&value->is) ? FROM_MEMORY : 0;
  if (is_collective && value->is.detail == C_EXCHANGE) taints = MAY_AGREE;
  unsigned width = is_collective || is_atomic_write(&value->is) ? lanes_that_agree(body, &value->is)
                                                                : WIDEST_WAVE;
  EACH_LANE(lane, ~0ULL) add_source(sources, lane, lane / width, taints);
  if (width < WIDEST_WAVE) return;
  for (size_t i = 0; i < 3; i++) visit(sources, value->is.operands[i]);
  EACH(input, value->inputs) {
    visit(sources, input->value);
    visit_choice(sources, input->from);
    EACH(controller, body->controllers[input->from]) visit_choice(sources, *controller);
  }
}

// The step of `i += step`, if every way round the loop adds that same value from outside it.
static ValueId fixed_step(const Body* body, const Loop* loop, ValueId phi) {
  ValueId step = 0;
  EACH(input, body->values.items[phi].inputs) {
    if (!is_back_edge(body, input->from, loop->header)) continue;
    const Instruction* next = instruction_at(body, input->value);
    while (next->opcode == I_ARITHMETIC && next->detail == A_CONVERT)
      next = instruction_at(body, next->operands[0]);
    bool adds = next->detail == A_ADD || next->detail == A_INDEX || next->detail == A_SUBTRACT;
    if (next->opcode != I_ARITHMETIC || !adds || next->operands[0] != phi ||
        (step && step != next->operands[1]) ||
        loop_contains(body, loop, block_of(body, next->operands[1])))
      return 0;
    step = next->operands[1];
  }
  return step;
}

static void set_carried(Lanes* lanes, const Loop* loop, const Carried* carried) {
  Sources sources = {.lanes = lanes, .loop = loop};
  ValueId step = carried->varies ? fixed_step(lanes->body, loop, carried->phi) : 0;
  if (carried->varies && !step) {
    sources.seen = allocate(lanes->body->values.count);
    visit(&sources, carried->phi);
    while (sources.pending.count)
      follow_source(&sources, sources.pending.items[--sources.pending.count]);
  }
  Term* terms = sources.hashes;
  EACH_LANE(lane, ~0ULL) {
    Term own = unknown_term(mix(carried->phi, terms[lane].symbol), terms[lane].taints);
    if (step) {
      Term turns = unknown_term(mix(I_PHI, carried->phi), 0);
      own = combine(A_ADD, 0, carried->entry[lane],
                    combine(A_MULTIPLY, 0, turns, lane_term(lanes, step, lane)));
    }
    terms[lane] = carried->varies >> lane & 1 ? own : carried->entry[lane];
  }
  set_spread(lanes, carried->phi, terms);
}

static void forget_loop(Lanes* lanes, const Loop* loop) {
  EACH(block, loop->blocks) {
    if (*block != loop->header) lanes->presence[*block] = (Presence){0};
    EACH(id, block_at(lanes->body, *block)->code) lanes->spreads[*id].is_known = false;
  }
}

// Only a constant is worth the trouble of seeing that it stays.
static LaneSet lanes_that_change(Lanes* lanes, const Loop* loop, const Carried* carried) {
  LaneSet changed = 0;
  EACH(input, lanes->body->values.items[carried->phi].inputs) {
    if (!is_back_edge(lanes->body, input->from, loop->header) || input->value == carried->phi)
      continue;
    if (lanes->work > MOST_WORK) return ~0ULL;
    LaneSet going_round = lanes_on_edge(lanes, input->from, loop->header) & ~carried->varies;
    EACH_LANE(lane, going_round) {
      if (!is_constant(carried->entry[lane]) ||
          !same_term(lane_term(lanes, input->value, lane), carried->entry[lane]))
        changed |= 1ULL << lane;
    }
  }
  return changed;
}

// Starts from the first turn's values, and lets one vary for a lane once a turn can change it.
void set_loop_phis(Lanes* lanes, const Loop* loop) {
  CarriedValues all = {0};
  EACH(id, block_at(lanes->body, loop->header)->code) {
    if (instruction_at(lanes->body, *id)->opcode != I_PHI) continue;
    Carried* carried = NEW(Carried);
    carried->phi = *id;
    EACH_LANE(lane, ~0ULL) carried->entry[lane] = work_out_lane(lanes, *id, lane);
    PUSH(all, carried);
  }
  lanes->presence[loop->header].loop_is_entered = true;
  for (bool again = true; again;) {
    forget_loop(lanes, loop);
    EACH(carried, all) set_carried(lanes, loop, *carried);
    again = false;
    EACH(carried, all) {
      LaneSet changed = lanes_that_change(lanes, loop, *carried) & ~(*carried)->varies;
      (*carried)->varies |= changed;
      again |= changed != 0;
    }
  }
}
