#include "flow/solo.h"

#include "base/map.h"
#include "flow/guards.h"
#include "flow/solo_state.h"

enum {
  MOST_TURNS = 4,
  MOST_STEPS = 400000,
  MOST_VISITS = 4,
  MOST_INNER_TURNS = 32,
  MOST_PHIS = 256
};

// One way through the loop, so far.
typedef struct {
  size_t turns;
  uint64_t states[MOST_TURNS];     // at the start of each turn
  size_t first_touch[MOST_TURNS];  // likewise
  size_t last_turn_held;           // the last turn, from 1, in which memory decided a branch
  uint64_t choices;                // the values that joins took in this turn
  size_t inner_count;
  BlockId inner_loops[MOST_INNER_TURNS];  // those that went round in this turn
} Way;

typedef struct {
  Solo solo;
  bool seeks_stall;  // else: any way to stay in the loop
  size_t most_turns;
  size_t steps;
  Map visits;
  Values found;
} Search;

static bool run_from(Search* search, Way way, BlockId id, size_t start);

static bool counts_turns(const Body* body, ValueId phi, ValueId next) {
  const Instruction* step = instruction_at(body, next);
  while (step->opcode == I_ARITHMETIC && step->detail == A_CONVERT)
    step = instruction_at(body, step->operands[0]);
  return step->opcode == I_ARITHMETIC && step->operands[0] == phi && step->detail != A_OR &&
         step->detail != A_AND;
}

// An inner loop goes round once. Its counters may then be anywhere, so that it can end.
static uint64_t set_phis(Solo* solo, BlockId from, BlockId to, bool forgets_counters) {
  Assignment next[MOST_PHIS];
  size_t count = 0;
  uint64_t hash = 0;
  EACH(id, block_at(solo->body, to)->code) {
    if (!solo->slice->has_value[*id] || count == MOST_PHIS) continue;
    EACH(input, solo->body->values.items[*id].inputs) {
      if (from && input->from != from) continue;
      Term term = steady_term(&solo->steady, from ? input->value : *id);
      if (forgets_counters && counts_turns(solo->body, *id, input->value))
        term = unknown_term(mix(*id, term_hash(term)), term.taints);
      next[count++] = (Assignment){*id, term};
      hash = mix(hash, term_hash(term));
      break;
    }
  }
  for (size_t i = 0; i < count; i++) assign(solo, next[i].id, next[i].before);
  return hash;
}

static bool has_stalled(Search* search, const Way* way, uint64_t state) {
  for (size_t turn = 0; turn < way->last_turn_held; turn++) {
    if (way->states[turn] != state) continue;
    bool polls = false;
    search->found.count = 0;
    for (size_t i = way->first_touch[turn]; i < search->solo.touches.count; i++) {
      ValueId access = search->solo.touches.items[i].access;
      PUSH(search->found, access);
      EACH(poll, search->solo.slice->polls) polls |= *poll == access;
    }
    if (polls) return true;
  }
  return false;
}

static bool start_turn(Search* search, Way way, BlockId from) {
  Solo* solo = &search->solo;
  BlockId header = solo->slice->loop->header;
  uint64_t phis = set_phis(solo, from, header, false);
  uint64_t state = mix(phis, memory_hash(solo));
  if (search->seeks_stall ? has_stalled(search, &way, state) : way.turns > 0) return true;
  if (way.turns == search->most_turns) return false;
  way.states[way.turns] = state;
  way.first_touch[way.turns++] = solo->touches.count;
  way.choices = state;
  way.inner_count = 0;
  return run_from(search, way, header, 0);
}

// Ways that differ only in what they assumed are many, and nearly always end alike.
static bool is_worth_visiting(Search* search, const Way* way, BlockId block) {
  if (block_at(search->solo.body, block)->predecessors.count < 2) return true;
  const uint64_t key[] = {block,
                          way->choices,
                          memory_hash(&search->solo),
                          way->turns,
                          way->last_turn_held == way->turns,
                          way->inner_count};
  unsigned* visits = map_get_or_new(&search->visits, KEY_OF(key), sizeof(unsigned));
  return ++*visits <= MOST_VISITS;
}

static bool enter(Search* search, Way way, BlockId from, BlockId to) {
  const Body* body = search->solo.body;
  const Loop* loop = search->solo.slice->loop;
  if (!to || !loop_contains(body, loop, to) || ++search->steps > MOST_STEPS) return false;
  if (to == loop->header) return start_turn(search, way, from);
  bool goes_round = is_back_edge(body, from, to);
  if (goes_round) {
    for (size_t i = 0; i < way.inner_count; i++) {
      if (way.inner_loops[i] == to) return false;
    }
    if (way.inner_count == MOST_INNER_TURNS) return false;
    way.inner_loops[way.inner_count++] = to;
  }
  way.choices = mix(way.choices, set_phis(&search->solo, from, to, goes_round));
  return is_worth_visiting(search, &way, to) && run_from(search, way, to, 0);
}

static bool take_branch(Search* search, Way way, BlockId id) {
  Solo* solo = &search->solo;
  const Block* block = block_at(solo->body, id);
  if (!block->condition) return enter(search, way, id, block->successors[0]);
  if (!solo->slice->has_branch[id]) return enter(search, way, id, block->post_dominator);
  Term condition = steady_term(&solo->steady, block->condition);
  // A loop that watches the clock ends by itself.
  if (condition.taints & FROM_CLOCK) return !search->seeks_stall;
  if (condition.taints & FROM_MEMORY) way.last_turn_held = way.turns;
  Checkpoint point = checkpoint(solo);
  for (size_t side = 0; side < 2; side++) {
    if (assume(solo, as_fact(condition, !side)) && enter(search, way, id, block->successors[side]))
      return true;
    go_back(solo, point);
  }
  return false;
}

static bool try_both_outcomes(Search* search, const Way* way, BlockId block, size_t index) {
  Solo* solo = &search->solo;
  ValueId id = block_at(solo->body, block)->code.items[index];
  Checkpoint point = checkpoint(solo);
  for (int succeeds = 0; succeeds < 2; succeeds++) {
    if (run_compare_exchange(solo, id, succeeds, way->first_touch[way->turns - 1]) &&
        run_from(search, *way, block, index + 1))
      return true;
    go_back(solo, point);
  }
  return false;
}

static bool run_from(Search* search, Way way, BlockId id, size_t start) {
  Solo* solo = &search->solo;
  const Values* code = &block_at(solo->body, id)->code;
  for (size_t index = start; index < code->count; index++) {
    ValueId value = code->items[index];
    const Instruction* step = instruction_at(solo->body, value);
    if (!search->seeks_stall && is_meeting(step) &&
        is_on_every_turn(solo->body, solo->slice->loop, id))
      return true;
    if (!solo->slice->has_value[value] || step->opcode == I_PHI) continue;
    search->steps++;
    if (!search->seeks_stall && is_fresh_read(step)) return true;
    if (step->opcode == I_ATOMIC && step->detail == OP_COMPARE_EXCHANGE)
      return try_both_outcomes(search, &way, id, index);
    run_value(solo, value);
  }
  return take_branch(search, way, id);
}

// Nearly every wait repeats its state within two turns, so a loop with too many ways for more turns
// is judged by those.
Stall find_stall(const Body* body, const ExitSlice* slice) {
  for (size_t turns = 2; slice->polls.count && turns <= MOST_TURNS; turns += 2) {
    Search search = {.solo = new_solo(body, slice), .seeks_stall = true, .most_turns = turns};
    if (start_turn(&search, (Way){0}, 0)) return (Stall){LOOP_WAITS, search.found};
    if (search.steps > MOST_STEPS && turns == 2) return (Stall){LOOP_TOO_LARGE};
  }
  return (Stall){LOOP_ADVANCES};
}

bool must_leave_after(const Body* body, const ExitSlice* slice, BlockId block) {
  Search search = {.solo = new_solo(body, slice), .most_turns = MOST_TURNS};
  Guards guards = guards_of(body, block);
  EACH(guard, guards)
    assume(&search.solo, as_fact(steady_term(&search.solo.steady, guard->condition), guard->truth));
  return !take_branch(&search, (Way){0}, block) && search.steps <= MOST_STEPS;
}
