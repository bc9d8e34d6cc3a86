// Waits that only ever wait for a thread which got somewhere first: locks, tickets, and losers of a
// claim. Lanes can run such code one after another in any order, if each runs all its steps.
#pragma once
#include "flow/hangs.h"

typedef struct {
  bool is_first_come;
  Values steps;  // the tickets, claims and releases that belong to one use of the wait
  // The outermost loop that one use spans: the wait's own, or one that holds a lock across turns.
  const Loop* loop;
} Protocol;

Protocol protocol_of(const Inquiry* inquiry, const Hangs* hangs, const Hang* hang);
