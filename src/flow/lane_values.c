// What one lane has for a value, other than a loop's phi.
#include "flow/lanes.h"
#include "flow/origins.h"
#include "flow/steady.h"

static Term special_term(const Lanes* lanes, ValueId id, unsigned lane) {
  const Instruction* special = instruction_at(lanes->body, id);
  const unsigned* sizes = lanes->shapes.items[lanes->shape_index].sizes;
  size_t axis = (size_t)special->number % 3;
  unsigned rank = lanes->wave * WIDEST_WAVE + lane;
  if (special->detail == S_BLOCK_SIZE) return constant_term(sizes[axis]);
  if (special->detail == S_THREAD_INDEX) {
    for (size_t lower = 0; lower < axis; lower++) rank /= sizes[lower];
    rank %= sizes[axis];
  } else if (special->detail != S_THREAD_RANK) {
    return leaf_term(lanes->body, id);
  }
  return (Term){.offset = rank, .taints = FROM_THREAD};
}

// Lanes that add to one counter get numbers in a row. Any other result is a lane's own.
static Term read_term(Lanes* lanes, ValueId id, unsigned lane) {
  const Instruction* access = instruction_at(lanes->body, id);
  Term address = lane_term(lanes, access->operands[0], lane);
  unsigned taints = FROM_MEMORY | (address.taints & MAY_AGREE);
  Term term = unknown_term(mix(is_fresh_read(access) ? id : 0, term_hash(address)), taints);
  if (!is_atomic_write(access)) return term;
  if (!is_counting(access)) return unknown_term(mix(term.symbol, lane), taints);
  LaneSet earlier = lanes_at(lanes, block_of(lanes->body, id)) & ((1ULL << lane) - 1);
  Term step = lane_term(lanes, access->operands[1], lane);
  bool is_sized = access->detail == OP_FETCH_ADD && is_constant(step) && step.offset > 0 &&
                  step.offset < INT32_MAX;
  term.offset = __builtin_popcountll(earlier) * (is_sized ? step.offset : 1);
  return term;
}

static Term collective_term(Lanes* lanes, ValueId id, unsigned lane) {
  const Instruction* step = instruction_at(lanes->body, id);
  unsigned width = group_width(lanes, id);
  if (step->detail == C_SHUFFLE && step->number > 0 && step->number < width)
    width = (unsigned)step->number;
  unsigned first = lane / width * width;
  Term own = lane_term(lanes, step->operands[0], lane);
  Term source = lane_term(lanes, step->operands[1], lane);
  uint64_t group = mix(mix(id, first), term_hash(lane_term(lanes, step->operands[2], lane)));
  unsigned taints = own.taints & (FROM_MEMORY | MAY_AGREE);
  switch (step->detail) {
    case C_RANK: {
      Term rank = unknown_term(group, FROM_THREAD);
      rank.offset = lane;
      return rank;
    }
    case C_SHUFFLE:
      if (is_constant(source) && width <= WARP_LANES)
        return lane_term(lanes, step->operands[0], first + (unsigned)source.offset % width);
      return unknown_term(mix(group, term_hash(source)), taints);
    // A butterfly leaves every lane with one value.
    case C_EXCHANGE: return unknown_term(mix(group, lane), taints | MAY_AGREE);
    case C_MATCH: return unknown_term(mix(group, term_hash(own)), taints);
    default: return unknown_term(group, taints & FROM_MEMORY);
  }
}

// Hashes the branches between a join and its dominator, as the lane takes them.
static Term choice_before(Lanes* lanes, BlockId join, unsigned lane) {
  const Body* body = lanes->body;
  BlockId top = block_at(body, join)->dominator;
  Term choice = {0};
  for (uint32_t rank = block_at(body, top)->rank; rank < block_at(body, join)->rank; rank++) {
    BlockId id = body->order.items[rank - 1];
    const Block* block = block_at(body, id);
    if (!block->condition || !block_leads_to(body, top, id) || !block_leads_to(body, id, join) ||
        (block->post_dominator &&
         block_at(body, block->post_dominator)->rank < block_at(body, join)->rank) ||
        !(lanes_at(lanes, id) >> lane & 1))
      continue;
    Term condition = lane_term(lanes, block->condition, lane);
    choice.symbol = mix(choice.symbol, term_hash(condition));
    choice.taints |= condition.taints;
  }
  return choice;
}

static bool comes_by(Lanes* lanes, BlockId from, BlockId to, unsigned lane) {
  const Block* source = block_at(lanes->body, from);
  if (!(lanes_at(lanes, from) >> lane & 1)) return false;
  if (!source->condition) return true;
  Term fact = as_fact(lane_term(lanes, source->condition, lane), source->successors[0] == to);
  return !is_constant(fact) || fact.offset;
}

static Term joined_term(Lanes* lanes, ValueId id, unsigned lane) {
  const Value* phi = &lanes->body->values.items[id];
  Term only = unknown_term(id, 0);
  Term all = only;
  size_t distinct = 0;
  EACH(input, phi->inputs) {
    if (is_back_edge(lanes->body, input->from, phi->block) ||
        !comes_by(lanes, input->from, phi->block, lane))
      continue;
    Term term = lane_term(lanes, input->value, lane);
    distinct += !distinct || !same_term(term, only);
    only = term;
    all = unknown_term(mix(all.symbol, term_hash(term)), all.taints | term.taints);
  }
  if (distinct < 2) return only;
  Term choice = choice_before(lanes, phi->block, lane);
  return unknown_term(mix(all.symbol, choice.symbol), all.taints | choice.taints);
}

static Term call_term(Lanes* lanes, const Instruction* call, unsigned lane) {
  Term inputs = lane_term(lanes, call->operands[0], lane);
  bool is_own = call->detail & (READS_THREAD_INDEX | DOES_POLL);
  uint64_t hash = mix((uint64_t)call->number + (is_own ? lane : 0), term_hash(inputs));
  bool is_opaque = is_own || !(call->flags & IN_LIBRARY);
  return unknown_term(hash, inputs.taints | (is_opaque ? MAY_AGREE : 0U));
}

Term work_out_lane(Lanes* lanes, ValueId id, unsigned lane) {
  const Instruction* step = instruction_at(lanes->body, id);
  if (is_pure(step)) {
    Term left = lane_term(lanes, step->operands[0], lane);
    return evaluate_pure(step, left, lane_term(lanes, step->operands[1], lane));
  }
  switch (step->opcode) {
    case I_SPECIAL: return special_term(lanes, id, lane);
    case I_LOAD:
    case I_ATOMIC: return read_term(lanes, id, lane);
    case I_COLLECTIVE: return collective_term(lanes, id, lane);
    case I_CALL: return call_term(lanes, step, lane);
    case I_PHI: return joined_term(lanes, id, lane);
    default: return leaf_term(lanes->body, id);
  }
}
