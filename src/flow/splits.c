// Lanes that must meet, and come to do so on the two sides of a branch. Volta lets such calls meet.
// An AMD wave runs one side and then the other.
#include "flow/remedies.h"

typedef struct {
  ValueId calls[2];
  BlockId branch;
  bool is_in_a_row;  // as in `if (c) f(); if (!c) f();`
} Pair;

typedef VECTOR(Pair) Pairs;

static Pairs find_pairs(const Inquiry* inquiry) {
  const Body* body = inquiry->body;
  Pairs pairs = {0};
  EACH(first, inquiry->meetings) {
    const Instruction* one = instruction_at(body, *first);
    for (const ValueId* second = first + 1; second <= &LAST(inquiry->meetings); second++) {
      const Instruction* other = instruction_at(body, *second);
      if (one->detail != other->detail || value_leads_to(body, *second, *first)) continue;
      bool is_in_a_row = value_leads_to(body, *first, *second);
      if (is_in_a_row && second != first + 1) continue;
      BlockId branch = common_dominator(body, block_of(body, *first), block_of(body, *second));
      if (block_at(body, branch)->condition && branch != block_of(body, *first))
        PUSH(pairs, (Pair){{*first, *second}, branch, is_in_a_row});
    }
  }
  return pairs;
}

static bool is_block_barrier(Lanes* lanes, ValueId call) {
  return group_width(lanes, call) == WHOLE_BLOCK;
}

static Term mask_of(Lanes* lanes, ValueId call, unsigned lane) {
  const Instruction* step = instruction_at(lanes->body, call);
  if (step->flags & HAS_MASK) {
    Term mask = lane_term(lanes, step->operands[2], lane);
    return is_constant(mask) ? constant_term((uint32_t)mask.offset) : mask;
  }
  unsigned width = group_width(lanes, call);
  if (width >= WARP_LANES) return constant_term(width == WARP_LANES ? UINT32_MAX : -(int64_t)width);
  return constant_term(((1LL << width) - 1) << (lane % WARP_LANES / width * width));
}

static bool must_meet(Lanes* lanes, const Pair* pair, unsigned first, unsigned second) {
  Term mask = mask_of(lanes, pair->calls[0], first);
  if (!same_term(mask, mask_of(lanes, pair->calls[1], second))) return false;
  if (is_constant(mask) && mask.offset < 0) return true;
  uint64_t both = 1ULL << first % WARP_LANES | 1ULL << second % WARP_LANES;
  return first / WARP_LANES == second / WARP_LANES &&
         (!is_constant(mask) || ((uint64_t)mask.offset & both) == both);
}

// CUDA requires a block to agree on a branch around __syncthreads, so data is taken to.
static bool may_part(Lanes* lanes, const Pair* pair, unsigned first, unsigned second) {
  ValueId condition = block_at(lanes->body, pair->branch)->condition;
  Term one = lane_term(lanes, condition, first);
  Term other = lane_term(lanes, condition, second);
  unsigned doubts = MAY_AGREE | (is_block_barrier(lanes, pair->calls[0]) ? FROM_MEMORY : 0U);
  return !same_term(as_fact(one, true), as_fact(other, true)) &&
         !((one.taints | other.taints) & doubts);
}

static bool can_make_both(Lanes* lanes, const Guards* guards, LaneSet at_both, unsigned lane) {
  return at_both >> lane & 1 && can_coincide(lanes, &guards[0], lane, &guards[1], lane);
}

// Whether lanes that lie within `reach` in a row are split.
static bool is_split(Lanes* lanes, const Pair* pair, unsigned reach) {
  const Body* body = lanes->body;
  if (spread_of(lanes, block_at(body, pair->branch)->condition)->is_uniform) return false;
  LaneSet firsts = lanes_at(lanes, block_of(body, pair->calls[0]));
  LaneSet seconds = lanes_at(lanes, block_of(body, pair->calls[1]));
  Guards guards[2] = {{0}};
  EACH_LANE(first, firsts) {
    EACH_LANE(second, seconds) {
      if (lanes_holding(first, second) > reach || !may_part(lanes, pair, first, second) ||
          !must_meet(lanes, pair, first, second))
        continue;
      for (size_t i = 0; i < 2 && !guards[i].count; i++)
        guards[i] = guards_of(body, block_of(body, pair->calls[i]));
      if (pair->is_in_a_row && (can_make_both(lanes, guards, firsts & seconds, first) ||
                                can_make_both(lanes, guards, firsts & seconds, second)))
        continue;
      if (can_coincide(lanes, &guards[0], first, &guards[1], second)) return true;
    }
  }
  return false;
}

static bool splits_any_wave(const Inquiry* inquiry, const Pair* pair, unsigned reach) {
  Lanes lanes = new_lanes(inquiry->body, inquiry->root);
  while (next_wave(&lanes)) {
    if (is_split(&lanes, pair, reach)) return true;
  }
  return false;
}

static void observe_split(const Inquiry* inquiry, const Pair* pair, bool is_barrier) {
  const Body* body = inquiry->body;
  const Block* branch = block_at(body, pair->branch);
  Hazard hazard = {.kind = HAZARD_SPLIT,
                   .place = place_in_frame(body, branch->branch_frame, branch->branch_offset),
                   .split = {instruction_at(body, pair->calls[0])->name, is_barrier}};
  Proposal proposal = {.obstacle = {OBSTACLE_SPLIT_WARP, hazard.place}};
  if (!is_barrier) proposal = propose_merge(inquiry, pair->branch, pair->calls);
  if (is_barrier && !splits_any_wave(inquiry, pair, WARP_LANES)) proposal = propose_spread(inquiry);
  PUSH(*inquiry->found, (Observation){.hazard = hazard, .proposal = proposal});
}

void observe_splits(const Inquiry* inquiry) {
  const Body* body = inquiry->body;
  Pairs pairs = find_pairs(inquiry);
  if (!pairs.count) return;
  bool* reported = allocate(body->blocks.count);
  unsigned reach = function_in(body, 0)->flags & IS_SPREAD ? WARP_LANES : WIDEST_WAVE;
  Lanes lanes = new_lanes(body, inquiry->root);
  while (next_wave(&lanes)) {
    EACH(pair, pairs) {
      if (reported[pair->branch] || !is_split(&lanes, pair, reach)) continue;
      reported[pair->branch] = true;
      observe_split(inquiry, pair, is_block_barrier(&lanes, pair->calls[0]));
    }
  }
}
