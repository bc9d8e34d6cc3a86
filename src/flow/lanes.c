#include "flow/lanes.h"

static bool reads_axis(const Body* body, int64_t axis) {
  EACH(value, body->values) {
    if (value->is.opcode == I_SPECIAL && value->is.detail == S_THREAD_INDEX &&
        value->is.number == axis)
      return true;
  }
  return false;
}

// Code that never reads an axis is not launched along it. Rows are whole warps, as is usual.
static Shape completed(const Body* body, Shape shape) {
  enum { USUAL_THREADS = 256, USUAL_ROWS = 4, MOST_THREADS = 1024 };
  unsigned* sizes = shape.sizes;
  for (int axis = 1; axis < 3; axis++) {
    if (!sizes[axis]) sizes[axis] = reads_axis(body, axis) ? USUAL_ROWS : 1;
  }
  if (!sizes[0]) sizes[0] = sizes[1] * sizes[2] > 1 ? WARP_LANES : USUAL_THREADS;
  for (int axis = 0; axis < 3; axis++) {
    if (sizes[axis] > MOST_THREADS) sizes[axis] = MOST_THREADS;
  }
  while (sizes[0] * sizes[1] * sizes[2] > MOST_THREADS) sizes[sizes[2] > 1 ? 2 : 1] /= 2;
  return shape;
}

Lanes new_lanes(const Body* body, const Root* root) {
  Lanes lanes = {.body = body,
                 .spreads = allocate(body->values.count * sizeof(Spread)),
                 .presence = allocate(body->blocks.count * sizeof(Presence))};
  EACH(shape, root->shapes) PUSH(lanes.shapes, completed(body, *shape));
  if (!lanes.shapes.count) PUSH(lanes.shapes, completed(body, (Shape){{0}}));
  return lanes;
}

static unsigned thread_count(const Lanes* lanes) {
  const unsigned* sizes = lanes->shapes.items[lanes->shape_index].sizes;
  return sizes[0] * sizes[1] * sizes[2];
}

bool next_wave(Lanes* lanes) {
  lanes->wave = lanes->is_started ? lanes->wave + 1 : 0;
  if (!lanes->is_started) lanes->shape_index = 0;
  if (lanes->wave * WIDEST_WAVE >= thread_count(lanes)) {
    lanes->wave = 0;
    lanes->shape_index++;
  }
  lanes->is_started = lanes->shape_index < lanes->shapes.count;
  if (!lanes->is_started) return false;
  for (size_t id = 0; id < lanes->body->values.count; id++) lanes->spreads[id].is_known = false;
  memset(lanes->presence, 0, lanes->body->blocks.count * sizeof(Presence));
  unsigned left = thread_count(lanes) - lanes->wave * WIDEST_WAVE;
  lanes->presence[ENTRY_BLOCK] =
      (Presence){.lanes = left < WIDEST_WAVE ? (1ULL << left) - 1 : ~0ULL, .is_known = true};
  lanes->work = 0;
  return true;
}

LaneSet lanes_on_edge(Lanes* lanes, BlockId from, BlockId to) {
  const Block* source = block_at(lanes->body, from);
  LaneSet set = lanes_at(lanes, from);
  if (!source->condition) return set;
  EACH_LANE(lane, set) {
    Term fact = as_fact(lane_term(lanes, source->condition, lane), source->successors[0] == to);
    if (is_constant(fact) && !fact.offset) set &= ~(1ULL << lane);
  }
  return set;
}

LaneSet lanes_at(Lanes* lanes, BlockId block) {
  if (lanes->presence[block].is_known) return lanes->presence[block].lanes;
  const Block* own = block_at(lanes->body, block);
  LaneSet set = 0;
  if (block_at(lanes->body, own->dominator)->post_dominator == block) {
    set = lanes_at(lanes, own->dominator);
  } else {
    EACH(source, own->predecessors) {
      if (!is_back_edge(lanes->body, *source, block)) set |= lanes_on_edge(lanes, *source, block);
    }
  }
  lanes->presence[block].lanes = set;
  lanes->presence[block].is_known = true;
  return set;
}

void set_spread(Lanes* lanes, ValueId id, const Term* terms) {
  Spread* spread = &lanes->spreads[id];
  if (!spread->terms) spread->terms = allocate(WIDEST_WAVE * sizeof(Term));
  memcpy(spread->terms, terms, WIDEST_WAVE * sizeof(Term));
  spread->is_known = spread->is_uniform = true;
  for (unsigned lane = 1; lane < WIDEST_WAVE; lane++)
    spread->is_uniform &= same_term(terms[lane], terms[0]);
  lanes->work++;
}

// Asking for the operands first keeps the lanes' terms off the stack while the recursion is deep.
static __attribute__((noinline)) void work_out_all(Lanes* lanes, ValueId id, bool is_uniform) {
  Term terms[WIDEST_WAVE];
  for (unsigned lane = 0; lane < WIDEST_WAVE; lane++)
    terms[lane] = is_uniform && lane ? terms[0] : work_out_lane(lanes, id, lane);
  set_spread(lanes, id, terms);
}

const Spread* spread_of(Lanes* lanes, ValueId id) {
  if (lanes->spreads[id].is_known) return &lanes->spreads[id];
  const Value* value = &lanes->body->values.items[id];
  const Loop* loop = block_at(lanes->body, value->block)->loop;
  if (value->is.opcode == I_PHI && loop && loop->header == value->block &&
      !lanes->presence[value->block].loop_is_entered)
    set_loop_phis(lanes, loop);
  if (lanes->spreads[id].is_known) return &lanes->spreads[id];
  bool is_uniform =
      is_pure(&value->is) || value->is.opcode == I_LOAD || value->is.opcode < I_SPECIAL;
  for (size_t i = 0; i < 3; i++) {
    if (value->is.operands[i]) is_uniform &= spread_of(lanes, value->is.operands[i])->is_uniform;
  }
  work_out_all(lanes, id, is_uniform);
  return &lanes->spreads[id];
}

bool can_coincide(Lanes* lanes, const Guards* first, unsigned first_lane, const Guards* second,
                  unsigned second_lane) {
  EACH(one, *first) {
    Term fact = lane_term(lanes, one->condition, first_lane);
    if (is_constant(fact)) continue;
    fact = as_fact(fact, one->truth);
    EACH(other, *second) {
      if (contradict(fact, as_fact(lane_term(lanes, other->condition, second_lane), other->truth)))
        return false;
    }
  }
  return true;
}

unsigned group_width(Lanes* lanes, ValueId collective) {
  const Instruction* step = instruction_at(lanes->body, collective);
  Term width = lane_term(lanes, step->operands[2], 0);
  bool is_known = !(step->flags & HAS_MASK) && is_constant(width) && width.offset > 0 &&
                  width.offset <= WHOLE_BLOCK;
  return is_known ? (unsigned)width.offset : WARP_LANES;
}
