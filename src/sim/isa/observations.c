#include "sim/isa/observations.h"

#include <stdlib.h>

#include "sim/isa/wave.h"

Activity activity;

enum { FIRST_KEPT_TURN = 64, REMEMBERED_WRITERS = 4096 };

static Writer writers[REMEMBERED_WRITERS];

// Returns whether it was known.
static bool observe(Memo* memo, const Instruction* instruction, uint64_t hash) {
  hash = scrambled(hash + instruction->address) | 1;
  size_t slot = hash >> 56;
  while (memo->hashes[slot] && memo->hashes[slot] != hash) slot = (slot + 1) % MEMO_SLOTS;
  bool is_old = memo->hashes[slot] != 0;
  if (activity.phase == WATCH_JUDGING) *(is_old ? &memo->met_old : &memo->met_new) = true;
  if (is_old || memo->count == MEMO_SLOTS * 3 / 4) return is_old;
  memo->hashes[slot] = hash;
  memo->count++;
  return false;
}

static int64_t value_of(const void* values, bool are_wide, uint64_t lane) {
  return are_wide ? ((const int64_t*)values)[lane] : ((const int32_t*)values)[lane];
}

// The same for any order of the lanes, since an atomic serves them in any.
static uint64_t hash_of_lanes(const void* values, bool are_wide, uint64_t lanes) {
  uint64_t sum = 0;
  EACH_LANE(lane, lanes) sum += scrambled((uint64_t)value_of(values, are_wide, lane) + 1);
  return sum;
}

void observe_addresses(Wave* wave, const Instruction* at, const uint64_t* addresses,
                       uint64_t lanes) {
  observe(&wave->observations.addresses, at, hash_of_lanes(addresses, true, lanes));
}

static bool stays_in(Range* range, int64_t value) {
  enum { WIDEST_RANGE = 1 << 20 };
  if (activity.phase == WATCH_LEARNING) {
    if (!range->is_known) *range = (Range){value, value, true};
    if (value < range->lowest) range->lowest = value;
    if (value > range->highest) range->highest = value;
    return true;
  }
  uint64_t span = (uint64_t)range->highest - (uint64_t)range->lowest;
  uint64_t slack = span / 2;
  return range->is_known && span < WIDEST_RANGE &&
         (uint64_t)value - (uint64_t)range->lowest + slack <= span + 2 * slack;
}

void observe_comparison(Wave* wave, const Instruction* at, const void* const sides[2],
                        uint64_t lanes) {
  Observations* seen = &wave->observations;
  uint64_t hash = 0;
  bool stays = true;
  for (size_t i = 0; i < 2; i++) {
    bool are_wide = is_wide(at->sources[i].type) || at->sources[i].type == TYPE_F16;
    Range* range = &seen->ranges[(at->address / 2 + i) % RANGES];
    hash = hash * 31 + hash_of_lanes(sides[i], are_wide, lanes);
    EACH_LANE(lane, lanes) stays &= stays_in(range, value_of(sides[i], are_wide, lane));
  }
  seen->left_ranges |= !observe(&seen->comparisons, at, hash) && !stays;
}

void observe_scc_test(Wave* wave, const Instruction* at) {
  Observations* seen = &wave->observations;
  seen->left_ranges |=
      !observe(&seen->comparisons, at, seen->scc_inputs) && activity.phase == WATCH_JUDGING;
}

void observe_poll(Wave* wave, const Instruction* instruction, uint64_t address,
                  bool changes_memory) {
  if (activity.phase != WATCH_JUDGING) return;
  Poll* poll = &wave->observations.poll;
  // One is kept, so that waves in one loop are described alike: not a counter, and the last in the
  // code.
  bool is_better = !poll->lanes || (changes_memory == poll->changes_memory
                                        ? instruction->address >= poll->at->address
                                        : !changes_memory);
  poll->lanes |= active_lanes(wave);
  if (!is_better) return;
  *poll = (Poll){instruction,    wave->trail.stack, address, instruction->memory.size,
                 changes_memory, poll->lanes};
}

typedef struct {
  const void* bytes;
  size_t size;
} Part;

enum { STATE_PARTS = 3 + MOST_LANES };

// Those that differ soonest come first.
static size_t list_state(const Wave* wave, Part parts[STATE_PARTS]) {
  const KernelMetadata* kernel = wave->launch->kernel->metadata;
  size_t count = 0;
  parts[count++] = (Part){wave->scalars, sizeof wave->scalars};
  parts[count++] =
      (Part){wave->vectors, smaller(kernel->vector_registers, FIRST_ACCUMULATOR) * sizeof(Row)};
  parts[count++] = (Part){wave->vectors[FIRST_ACCUMULATOR],
                          smaller(kernel->accumulation_registers, FIRST_ACCUMULATOR) * sizeof(Row)};
  for (size_t lane = 0; wave->private_in_use && lane < wave->lanes; lane++) {
    parts[count++] =
        (Part){wave->private_memory + lane * wave->launch->private_bytes, wave->private_in_use};
  }
  return count;
}

static bool has_kept_state(const Wave* wave, const Recurrence* kept) {
  if (memcmp(wave->scalars, kept->state, sizeof wave->scalars) != 0) return false;
  Part parts[STATE_PARTS];
  size_t at = 0;
  for (size_t i = 0, count = list_state(wave, parts); i < count; at += parts[i++].size) {
    if (at + parts[i].size > kept->state_size) return false;
    if (memcmp(kept->state + at, parts[i].bytes, parts[i].size) != 0) return false;
  }
  return true;
}

static void keep_state(const Wave* wave, const Instruction* branch, Recurrence* kept) {
  Part parts[STATE_PARTS];
  size_t count = list_state(wave, parts);
  size_t size = 0;
  for (size_t i = 0; i < count; i++) size += parts[i].size;
  *kept = (Recurrence){.turns = kept->turns,
                       .at = branch,
                       .changes = activity.changes,
                       .met_at = wave->executed,
                       .state = resized(kept->state, size)};
  for (size_t i = 0; i < count; kept->state_size += parts[i++].size) {
    memcpy(kept->state + kept->state_size, parts[i].bytes, parts[i].size);
  }
}

void observe_loop(Wave* wave, const Instruction* branch) {
  Recurrence* kept = &wave->observations.recurrence;
  wave->observations.last_loop = branch;
  if (kept->changes != activity.changes) {
    *kept = (Recurrence){.changes = activity.changes, .state = kept->state};
  }
  if (kept->at == branch && has_kept_state(wave, kept)) {
    kept->period = larger(kept->period, wave->executed - kept->met_at + 1);
    kept->met_at = wave->executed;
  } else if (++kept->turns >= FIRST_KEPT_TURN && !(kept->turns & (kept->turns - 1)) &&
             !repeats_exactly(wave)) {
    keep_state(wave, branch, kept);
  }
}

// Counts are known only to within a turn, hence the slack.
bool repeats_exactly(const Wave* wave) {
  enum { SLACK = 4096 };
  const Recurrence* kept = &wave->observations.recurrence;
  return kept->period && kept->changes == activity.changes &&
         wave->executed - kept->met_at <= kept->period + SLACK;
}

static Writer* slot_for(const void* place) {
  return &writers[address_of(place) / 4 % REMEMBERED_WRITERS];
}

void remember_writer(const Wave* wave, const Instruction* at, unsigned lane, const void* place) {
  Writer* writer = slot_for(place);
  writer->place = place;
  writer->at = at;
  writer->launch = wave->launch->number;
  writer->block = wave->block->number;
  writer->wave = wave->number;
  writer->lane = lane;
  // Every atomic comes here, and optimised code seldom has calls to copy.
  writer->stack.depth = 0;
  if (wave->trail.stack.depth) writer->stack = wave->trail.stack;
}

const Writer* last_writer(const void* place) {
  return slot_for(place)->place == place ? slot_for(place) : NULL;
}

uint64_t current_cycle(void) { return activity.executed + activity.idle_cycles; }

uint64_t read_clock(Wave* wave) {
  // The time is news, whatever becomes of it.
  Observations* seen = &wave->observations;
  seen->recurrence = (Recurrence){.state = seen->recurrence.state};
  if (activity.phase == WATCH_JUDGING) seen->comparisons.met_new = seen->left_ranges = true;
  // gfx11's counter has 20 bits, and a step must not go round it.
  enum { LONGEST_STEP = 1 << 16, SHORTEST_STEP = 16 };
  uint64_t quiet = activity.executed - activity.changed_at;
  activity.idle_cycles += smaller(SHORTEST_STEP + quiet / 256, LONGEST_STEP);
  return current_cycle();
}
