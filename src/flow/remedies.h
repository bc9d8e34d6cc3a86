// Chooses the cheapest rewrite that ends a hang, and checks one that was chosen for another root.
#pragma once
#include "flow/protocols.h"
#include "flow/regions.h"

typedef struct {
  const Inquiry* inquiry;
  const Hangs* hangs;
  const Protocol* protocols;  // by the hang's index
  bool hoists;                // a region may end before the uses of its plain variables
} Case;

typedef struct {
  Proposal proposal;
  Region region;
} Plan;

Case open_case(const Inquiry* inquiry, const Hangs* hangs);
// By the hang's index.
const Plan* plan_remedies(const Case* facts);
// What keeps a root from being rewritten at all.
Obstacle root_obstacle(const Inquiry* inquiry);
Proposal propose_merge(const Inquiry* inquiry, BlockId branch, const ValueId* calls);
// For lanes of two warps that hold each other up.
Proposal propose_spread(const Inquiry* inquiry);
Proposal propose_pin(const Inquiry* inquiry, const Loop* loop, BlockId first_branch);

// ordering.c
Plan plan_ordering(const Case* facts, const Hang* hang);
Obstacle check_ordering(const Case* facts, Region first);

// inversion.c
Plan plan_with_lock(const Case* facts, const Hang* hang);
Obstacle check_with_lock(const Case* facts, Region region, const Remedy* remedy);
// Whether the wait is the one that the remedy turns into single tries, or is skipped with it.
bool is_inverted(const Case* facts, Region region, const Remedy* remedy, const Hang* hang);

// turns.c
Plan plan_turns(const Case* facts, const Hang* hang);
bool turns_cure(const Case* facts, const Plan* turns, const Hang* hang);
Obstacle check_turns(const Case* facts, Region region, const Remedy* remedy);
// The fewest lanes that the region must be run for at once. More than a warp is an obstacle.
unsigned lanes_needed(const Case* facts, Region region, Obstacle* obstacle);

static inline const Protocol* protocol_in(const Case* facts, const Hang* hang) {
  return &facts->protocols[hang - facts->hangs->items];
}
static inline bool holds_wait(const Case* facts, Region region, const Hang* hang) {
  const Body* body = facts->inquiry->body;
  return region_holds(body, region, spot_of_loop(body, hang->wait->slice.loop));
}
static inline bool holds_value(const Case* facts, Region region, ValueId id) {
  return region_holds(facts->inquiry->body, region, spot_of_value(facts->inquiry->body, id));
}
static inline Plan obstructed(ObstacleKind kind, CodePlace place) {
  return (Plan){.proposal = {.obstacle = {kind, place}}};
}
static inline Plan planned(Remedy remedy, Region region) {
  return (Plan){{.exists = true, .remedy = remedy}, region};
}
