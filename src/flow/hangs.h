// Which waits hang, and on which writes.
#pragma once
#include "flow/waits.h"

typedef struct {
  const Wait* wait;
  Guards guards;  // of the loop
  // The fewest lanes in a row that hold a waiter and a lane that it holds back; 0 if none do.
  unsigned reach;
  unsigned* reach_by_writer;  // likewise, by the writer's index
  const Writer* writer;       // the nearest; NULL if the tree shows none
} Hang;

// One for each wait.
typedef VECTOR(Hang) Hangs;

Hangs find_hangs(const Inquiry* inquiry);
// Whether the one lane's write can be what the other waits for.
bool can_wait_for(Lanes* lanes, const Hang* hang, const Writer* writer, unsigned waiter,
                  unsigned other);
// A queue's slot, which a ticket chose and some other operation fills or frees. A queue that admits
// only what it can serve has that operation under way, and nothing here can tell whether it does.
bool is_for_slot(const Body* body, const Hang* hang);

static inline unsigned reach_of_writer(const Hang* hang, const Writer* writer) {
  return hang->reach_by_writer[writer - hang->wait->writers.items];
}
static inline unsigned lanes_holding(unsigned first, unsigned second) {
  return first == second ? 1 : 1U << (32 - __builtin_clz(first ^ second));
}
