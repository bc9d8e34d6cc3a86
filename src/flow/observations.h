// What one root shows. Some of it is a hazard only beside what another root shows.
#pragma once
#include "flow/lanes.h"

typedef enum {
  SAW_HAZARD,
  SAW_PUBLICATION,   // a hazard if some root subscribes to its flag and data
  SAW_SUBSCRIPTION,  // a test of a flag, and then a read of data
  SAW_NARROW_SCOPE,  // a hazard if some root uses the same `key` at a wide scope
  SAW_WIDE_SCOPE,
  SAW_TOO_MUCH,  // the root was not analysed in full
} ObservationKind;

// Its strings are the modules', so it can be copied back from a process that was forked with them.
typedef struct {
  ObservationKind kind;
  uint64_t key;
  Hazard hazard;
} Observation;

typedef VECTOR(Observation) Observations;
typedef VECTOR(Hazard) Hazards;

// What the queries on one root share.
typedef struct {
  const Root* root;
  const Body* body;
  Values accesses;  // in blocks that can be reached
  Values meetings;
  Observations* found;
} Inquiry;

void observe_root(const Root* root, Observations* found);
// One for each place and kind, in the order of the tree.
Hazards join_observations(const Observations* observations);

// The queries. Each is a file.
void observe_waits(const Inquiry* inquiry);
void observe_splits(const Inquiry* inquiry);
void observe_seams(const Inquiry* inquiry);
void observe_publications(const Inquiry* inquiry);
void observe_scopes(const Inquiry* inquiry);
