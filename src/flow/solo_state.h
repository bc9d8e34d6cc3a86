// The values and memory of a thread that runs alone, with a way back to an earlier point.
#pragma once
#include "flow/slice.h"
#include "flow/steady.h"

typedef struct {
  ValueId id;
  Term before;
} Assignment;

typedef struct {
  ValueId access;
  Term address;
  Term value;  // after it
} Touch;

typedef struct {
  const Body* body;
  const ExitSlice* slice;
  Steady steady;  // also holds the loop's current values
  VECTOR(Assignment) assignments;
  VECTOR(Touch) touches;
  VECTOR(Term) facts;
  uint64_t ticks;
} Solo;

typedef struct {
  size_t assignments;
  size_t touches;
  size_t facts;
} Checkpoint;

Solo new_solo(const Body* body, const ExitSlice* slice);
Checkpoint checkpoint(const Solo* solo);
void go_back(Solo* solo, Checkpoint point);
void assign(Solo* solo, ValueId id, Term term);
// Returns false if the fact cannot hold.
bool assume(Solo* solo, Term fact);
// A hash of what the thread's writes have changed.
uint64_t memory_hash(const Solo* solo);

// Runs any value but a phi or a compare-exchange.
void run_value(Solo* solo, ValueId id);
// Returns false if it cannot end that way, or if that is progress whatever follows.
bool run_compare_exchange(Solo* solo, ValueId id, bool succeeds, size_t turn_start);
