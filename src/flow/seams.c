// A loop whose turn ends with one test of the lane and begins with another. The optimiser may join
// the two, which leaves some lanes in an inner loop of their own, meeting without the rest.
#include "flow/remedies.h"

// The first branch from `block` on, if no lanes meet before it. It may lie in the next turn.
static BlockId next_branch(const Body* body, const Loop* loop, BlockId block, bool* goes_round) {
  for (size_t steps = 0; steps < loop->blocks.count && loop_contains(body, loop, block); steps++) {
    *goes_round |= block == loop->header;
    EACH(id, block_at(body, block)->code) {
      if (instruction_at(body, *id)->opcode == I_COLLECTIVE) return 0;
    }
    if (block_at(body, block)->condition) return block;
    block = block_at(body, block)->successors[0];
  }
  return 0;
}

// What a condition compares with a constant, or the condition itself.
static ValueId tested_value(const Body* body, ValueId id) {
  for (;;) {
    const Instruction* step = instruction_at(body, id);
    bool compares = step->detail >= A_EQUAL && step->detail <= A_NOT_LESS;
    if (step->opcode != I_ARITHMETIC || (!compares && step->detail != A_CONVERT)) return id;
    bool is_first = !compares || instruction_at(body, step->operands[1])->opcode == I_CONSTANT;
    if (!is_first && instruction_at(body, step->operands[0])->opcode != I_CONSTANT) return id;
    id = step->operands[!is_first];
  }
}

// Two spellings of one test, such as `lane == 0` and `tile.thread_rank() == 0`, count as one.
static bool decides(Lanes* lanes, BlockId last, BlockId first) {
  const Body* body = lanes->body;
  ValueId earlier = block_at(body, last)->condition;
  ValueId later = block_at(body, first)->condition;
  LaneSet present = lanes_at(lanes, first) & lanes_at(lanes, last);
  bool splits = false;
  bool is_fixed = true;
  EACH_LANE(lane, present) {
    Term test = as_fact(lane_term(lanes, later, lane), true);
    is_fixed &= is_constant(test) && is_constant(lane_term(lanes, earlier, lane));
    splits |= lane % WARP_LANES && present >> (lane - 1) & 1 && !(test.taints & MAY_AGREE) &&
              !same_term(test, as_fact(lane_term(lanes, later, lane - 1), true));
  }
  if (spread_of(lanes, earlier)->is_uniform) return false;
  return splits && (is_fixed || tested_value(body, earlier) == tested_value(body, later));
}

static ValueId meeting_in(const Inquiry* inquiry, const Loop* loop) {
  EACH(meeting, inquiry->meetings) {
    if (is_on_every_turn(inquiry->body, loop, block_of(inquiry->body, *meeting))) return *meeting;
  }
  return 0;
}

static void observe_seam(const Inquiry* inquiry, const Loop* loop, ValueId meeting) {
  const Body* body = inquiry->body;
  EACH(last, loop->blocks) {
    const Block* branch = block_at(body, *last);
    if (!branch->condition || leaves_loop(body, loop, *last)) continue;
    bool goes_round = false;
    BlockId first = next_branch(body, loop, branch->post_dominator, &goes_round);
    if (!first || !goes_round || first == *last || leaves_loop(body, loop, first)) continue;
    Lanes lanes = new_lanes(body, inquiry->root);
    while (next_wave(&lanes)) {
      if (!decides(&lanes, *last, first)) continue;
      Hazard hazard = {.kind = HAZARD_SEAM,
                       .place = place_of_loop(body, loop),
                       .split = {instruction_at(body, meeting)->name}};
      PUSH(*inquiry->found,
           (Observation){.hazard = hazard, .proposal = propose_pin(inquiry, loop, first)});
      return;
    }
  }
}

void observe_seams(const Inquiry* inquiry) {
  EACH(loop, inquiry->body->loops) {
    ValueId meeting = meeting_in(inquiry, *loop);
    if (meeting) observe_seam(inquiry, *loop, meeting);
  }
}
