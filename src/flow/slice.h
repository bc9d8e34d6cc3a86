// The part of a loop that decides when it ends.
#pragma once
#include "flow/graph.h"
#include "flow/locations.h"

typedef struct {
  const Loop* loop;
  bool* has_value;   // by ValueId
  bool* has_branch;  // by BlockId
  Values inputs;     // what it takes from outside the loop
  Values polls;      // its reads that can see another thread's store
  bool has_meeting;  // anywhere in the loop
  bool has_work;     // the loop writes to memory that its end does not depend on
} ExitSlice;

ExitSlice slice_exits(const Body* body, const Loop* loop);
// Whether the block runs in every turn that goes round.
bool is_on_every_turn(const Body* body, const Loop* loop, BlockId block);
