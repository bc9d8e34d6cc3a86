#include "flow/verdicts.h"

#include "base/map.h"

static const char* describe_remedy(const Remedy* remedy) {
  const char* place =
      format("%d %zu %u %u", remedy->kind, remedy->file, remedy->span.start, remedy->span.end);
  if (remedy->kind == REMEDY_ATTEMPT)
    return format("%s %zu %zu", place, remedy->attempt.function.file,
                  remedy->attempt.function.offset);
  if (remedy->kind != REMEDY_TURNS) return place;
  const char* lanes = remedy->turns.tile ? remedy->turns.tile : format("%u", remedy->turns.lanes);
  return format("%s %s %d", place, lanes, remedy->turns.is_reversed);
}

Remedies gather_remedies(Observations* observations) {
  Remedies remedies = {0};
  Map numbers = {0};
  EACH(seen, *observations) {
    Proposal* proposal = &seen->proposal;
    if (!proposal->exists) continue;
    size_t* number =
        map_get_or_new(&numbers, slice_of(describe_remedy(&proposal->remedy)), sizeof(size_t));
    if (!*number) {
      PUSH(remedies, proposal->remedy);
      *number = remedies.count;
    }
    proposal->index = *number - 1;
  }
  return remedies;
}

// Of the hazards at one place, the one that shows on more GPUs and says more comes first.
static size_t weakness(const Hazard* hazard) {
  if (hazard->kind == HAZARD_STALE_READ) return !hazard->stale_read.reads_data;
  if (hazard->kind != HAZARD_WAIT) return 0;
  const WaitHazard* wait = &hazard->wait;
  return (wait->kind == WAITS_FOR_SLOT) * 4U + wait->between_warps * 2U + !wait->has_writer;
}

typedef struct {
  Hazard hazard;
  const Proposal* proposal;
  size_t arrival;
} Ranked;

static int compare_hazards(const void* left_item, const void* right_item) {
  const Ranked* left = left_item;
  const Ranked* right = right_item;
  const int orders[] = {compare_numbers(left->hazard.place.file, right->hazard.place.file),
                        compare_numbers(left->hazard.place.offset, right->hazard.place.offset),
                        compare_numbers(left->hazard.kind, right->hazard.kind),
                        compare_numbers(weakness(&left->hazard), weakness(&right->hazard)),
                        compare_numbers(left->arrival, right->arrival)};
  for (size_t i = 0; i < COUNT(orders); i++) {
    if (orders[i]) return orders[i];
  }
  return 0;
}

static bool repeats(const Hazard* earlier, const Hazard* later) {
  return earlier->kind == later->kind && earlier->place.file == later->place.file &&
         earlier->place.offset == later->place.offset;
}

static void add_proposal(Mending* mending, const Proposal* proposal, const Obstacle* obstacles) {
  Obstacle obstacle = proposal->exists ? obstacles[proposal->index] : proposal->obstacle;
  if (!mending->obstacle.kind) mending->obstacle = obstacle;
  if (!proposal->exists || obstacle.kind) return;
  EACH(known, mending->remedies) {
    if (*known == proposal->index) return;
  }
  PUSH(mending->remedies, proposal->index);
}

Hazards join_observations(const Observations* observations, const Obstacle* obstacles) {
  Map partners = {0};
  EACH(seen, *observations) {
    bool is_partner = seen->kind == SAW_SUBSCRIPTION || seen->kind == SAW_WIDE_SCOPE;
    if (is_partner && !map_has(&partners, KEY_OF(seen->key)))
      map_put(&partners, KEY_OF(seen->key), seen);
  }
  VECTOR(Ranked) all = {0};
  EACH(seen, *observations) {
    const Observation* partner = map_get(&partners, KEY_OF(seen->key));
    Hazard hazard = seen->hazard;
    if (seen->kind == SAW_NARROW_SCOPE && partner) {
      hazard.scopes.wide = partner->hazard.scopes.wide;
      hazard.scopes.wide_place = partner->hazard.place;
    }
    if (seen->kind == SAW_HAZARD ||
        (partner && (seen->kind == SAW_PUBLICATION || seen->kind == SAW_NARROW_SCOPE)))
      PUSH(all, (Ranked){hazard, &seen->proposal, all.count});
  }
  SORT(all, compare_hazards);
  Hazards hazards = {0};
  EACH(ranked, all) {
    if (!hazards.count || !repeats(&LAST(hazards), &ranked->hazard)) PUSH(hazards, ranked->hazard);
    add_proposal(&LAST(hazards).mending, ranked->proposal, obstacles);
  }
  return hazards;
}
