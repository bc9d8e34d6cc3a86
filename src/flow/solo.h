// Runs a loop for one thread, with every other thread stopped. A lock-free loop then ends or moves
// on. One that comes back to a state it was in before is waiting for somebody.
#pragma once
#include "flow/slice.h"

typedef enum { LOOP_ADVANCES, LOOP_WAITS, LOOP_TOO_LARGE } LoopVerdict;

typedef struct {
  LoopVerdict verdict;
  Values steps;  // of a wait: the accesses on the way round
} Stall;

Stall find_stall(const Body* body, const ExitSlice* slice);
// Whether a thread that ran the block is sure to leave the loop without meeting its other lanes.
// The optimiser then moves that block out of the loop.
bool must_leave_after(const Body* body, const ExitSlice* slice, BlockId block);
