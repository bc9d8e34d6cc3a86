// What one root shows. Some of it is a hazard only beside what another root shows.
#pragma once
#include "flow/lanes.h"
#include "flow/wait.h"

typedef enum {
  SAW_HAZARD,
  SAW_PUBLICATION,   // a hazard if some root subscribes to its flag and data
  SAW_SUBSCRIPTION,  // a test of a flag, and then a read of data
  SAW_NARROW_SCOPE,  // a hazard if some root uses the same `key` at a wide scope
  SAW_WIDE_SCOPE,
  SAW_OBJECTION,  // the remedy `key` would do harm in this root
  SAW_TOO_MUCH,   // the root was not analysed in full
} ObservationKind;

typedef struct {
  bool exists;
  Remedy remedy;
  size_t index;  // set by gather_remedies
  Obstacle obstacle;
} Proposal;

// Its strings are the modules', so it can be copied back from a process that was forked with them.
typedef struct {
  ObservationKind kind;
  uint64_t key;
  Hazard hazard;
  Proposal proposal;
} Observation;

typedef VECTOR(Observation) Observations;
typedef VECTOR(Hazard) Hazards;

typedef VECTOR(const Loop*) Loops;

// What the queries on one root share.
typedef struct {
  const Root* root;
  const Body* body;
  Values accesses;  // in blocks that can be reached
  Values meetings;
  Waits waits;
  Loops unread_loops;  // too large to say whether they wait
  Observations* found;
} Inquiry;

void observe_root(const Root* root, Observations* found);
// For a root that may reach remedies which were chosen for others.
void review_remedies(const Root* root, const Remedies* remedies, Observations* found);

static inline bool can_do_harm(const Remedy* remedy) {
  return remedy->kind >= REMEDY_GO_FIRST && remedy->kind <= REMEDY_TURNS;
}

// The queries. Each is a file.
void observe_waits(const Inquiry* inquiry);
void observe_splits(const Inquiry* inquiry);
void observe_seams(const Inquiry* inquiry);
void observe_publications(const Inquiry* inquiry);
void observe_scopes(const Inquiry* inquiry);
void observe_objections(const Inquiry* inquiry, const Remedies* remedies);
