#include "flow/observations.h"

#include "base/map.h"

void observe_root(const Root* root, Observations* found) {
  Body expanded = expand_calls(root->routine);
  analyse_graph(&expanded);
  Body body = promote_variables(&expanded);
  analyse_graph(&body);
  analyse_dependence(&body);
  Inquiry inquiry = {.root = root, .body = &body, .found = found};
  EACH(block, body.order) {
    EACH(id, block_at(&body, *block)->code) {
      if (is_access(instruction_at(&body, *id))) PUSH(inquiry.accesses, *id);
      if (is_meeting(instruction_at(&body, *id))) PUSH(inquiry.meetings, *id);
    }
  }
  if (body.is_cut_short) PUSH(*found, (Observation){.kind = SAW_TOO_MUCH});
  observe_waits(&inquiry);
  observe_splits(&inquiry);
  observe_seams(&inquiry);
  observe_publications(&inquiry);
  observe_scopes(&inquiry);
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
  bool same_kind = earlier->kind == later->kind ||
                   (is_volatile_wait(earlier) && later->kind == HAZARD_STALE_READ);
  return same_kind && earlier->place.file == later->place.file &&
         earlier->place.offset == later->place.offset;
}

Hazards join_observations(const Observations* observations) {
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
      PUSH(all, (Ranked){hazard, all.count});
  }
  SORT(all, compare_hazards);
  Hazards hazards = {0};
  EACH(ranked, all) {
    if (!hazards.count || !repeats(&LAST(hazards), &ranked->hazard)) PUSH(hazards, ranked->hazard);
  }
  return hazards;
}
