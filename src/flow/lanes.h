// Which lanes of one wave can be at a block, and what each has for a value. A wave is the widest,
// so what holds for its halves holds for a 32-lane GPU. Both are worked out when first asked for.
#pragma once
#include "flow/guards.h"
#include "flow/terms.h"
#include "target/waves.h"

typedef uint64_t LaneSet;

#define EACH_LANE(lane, set)                              \
  for (unsigned lane = 0; (lane) < WIDEST_WAVE; (lane)++) \
    if ((set) >> (lane) & 1)

typedef struct {
  Term* terms;  // one for each lane
  bool is_known;
  bool is_uniform;  // only terms[0] is set
} Spread;

typedef struct {
  LaneSet lanes;
  bool is_known;
  bool loop_is_entered;  // for a header: its phis are set
} Presence;

typedef struct {
  const Body* body;
  VECTOR(Shape) shapes;
  size_t shape_index;
  unsigned wave;
  bool is_started;
  Spread* spreads;
  Presence* presence;
  size_t work;
} Lanes;

// Sizes that no launch gives are taken as many.
Lanes new_lanes(const Body* body, const Root* root);
// Moves to the next wave of the block, then to the next shape. After false it starts again.
bool next_wave(Lanes* lanes);

LaneSet lanes_at(Lanes* lanes, BlockId block);
LaneSet lanes_on_edge(Lanes* lanes, BlockId from, BlockId to);
const Spread* spread_of(Lanes* lanes, ValueId id);

static inline Term lane_term(Lanes* lanes, ValueId id, unsigned lane) {
  const Spread* spread = spread_of(lanes, id);
  return spread->terms[spread->is_uniform ? 0 : lane];
}

// Whether one lane can pass its guards while another, or the same one, passes its own.
bool can_coincide(Lanes* lanes, const Guards* first, unsigned first_lane, const Guards* second,
                  unsigned second_lane);
// The lanes that a collective joins: `width` in a row. A mask counts as a warp.
unsigned group_width(Lanes* lanes, ValueId collective);

// For lane_values.c and lane_loops.c.
void set_spread(Lanes* lanes, ValueId id, const Term* terms);
Term work_out_lane(Lanes* lanes, ValueId id, unsigned lane);
void set_loop_phis(Lanes* lanes, const Loop* loop);
