#include "sim/isa/observations.h"

#include <stdlib.h>

#include "sim/isa/wave.h"

Activity activity;

enum { FIRST_KEPT_TURN = 64, REMEMBERED_WRITERS = 4096 };

static Writer writers[REMEMBERED_WRITERS];

void observe(Memo* memo, const Instruction* instruction, uint64_t hash) {
  hash = scrambled(hash + instruction->address) | 1;
  size_t slot = hash >> 56;
  while (memo->hashes[slot] && memo->hashes[slot] != hash) slot = (slot + 1) % MEMO_SLOTS;
  bool is_old = memo->hashes[slot] != 0;
  if (activity.phase == WATCH_JUDGING) *(is_old ? &memo->met_old : &memo->met_new) = true;
  if (is_old || memo->count == MEMO_SLOTS * 3 / 4) return;
  memo->hashes[slot] = hash;
  memo->count++;
}

uint64_t hash_of_lanes(const void* values, bool are_wide, uint64_t lanes) {
  uint64_t sum = 0;
  EACH_LANE(lane, lanes) {
    sum += scrambled(are_wide ? ((const uint64_t*)values)[lane] : ((const uint32_t*)values)[lane]);
  }
  return sum;
}

void observe_poll(Wave* wave, const Instruction* instruction, uint64_t address, unsigned size) {
  if (activity.phase != WATCH_JUDGING) return;
  Poll* poll = &wave->observations.poll;
  poll->lanes |= active_lanes(wave);
  // The last in the code is kept, so that waves in one loop are described alike.
  if (poll->at && poll->at->address > instruction->address) return;
  *poll = (Poll){instruction, wave->trail.stack, address, size, poll->lanes};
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
  *slot_for(place) = (Writer){place, at, wave->block->number, wave->number, lane};
}

const Writer* last_writer(const void* place) {
  return slot_for(place)->place == place ? slot_for(place) : NULL;
}

uint64_t current_cycle(void) { return activity.executed + activity.idle_cycles; }

uint64_t read_clock(void) {
  // gfx11's counter has 20 bits, and a step must not go round it.
  enum { LONGEST_STEP = 1 << 16, SHORTEST_STEP = 16 };
  uint64_t quiet = activity.executed - activity.changed_at;
  activity.idle_cycles += smaller(SHORTEST_STEP + quiet / 256, LONGEST_STEP);
  return current_cycle();
}
