// A loop that waits for another thread, and the writes that can end the wait.
#pragma once
#include "flow/observations.h"
#include "flow/solo.h"

// Where a write is, seen from the loop.
typedef enum { WRITES_BEFORE, WRITES_BESIDE, WRITES_INSIDE, WRITES_AFTER } WritePlace;

typedef struct {
  ValueId write;
  ValueId poll;
  WritePlace place;
  // On every way between the write and the loop, at least this many lanes in a row meet.
  uint64_t meeting_width;
  Guards guards;
} Writer;

typedef struct {
  ExitSlice slice;
  Values polls;  // those on the way round
  bool is_lock;
  bool has_writes;         // the root writes to what it polls, other than to take a lock
  VECTOR(Writer) writers;  // those that a lane may be held back from
} Wait;

typedef VECTOR(Wait) Waits;

Waits find_waits(const Inquiry* inquiry);
