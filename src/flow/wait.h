// A loop that waits for another thread, and the writes that can end the wait.
#pragma once
#include "flow/guards.h"
#include "flow/slice.h"

// Where a write is, seen from the loop.
typedef enum { WRITES_BEFORE, WRITES_BESIDE, WRITES_INSIDE, WRITES_AFTER } WritePlace;

typedef struct {
  ValueId write;
  ValueId poll;
  WritePlace place;
  // On every way between the write and the loop, at least this many lanes in a row meet.
  uint64_t meeting_width;
  bool is_free;  // no lane can be held back from it
  Guards guards;
} Writer;

typedef struct {
  ExitSlice slice;
  const Loop* attempts;  // the loop that tries a lock: this one, or one around it
  Values polls;          // those on the way round
  bool is_lock;
  VECTOR(Writer) writers;  // all writes to what it polls, other than to take a lock
} Wait;

typedef VECTOR(Wait) Waits;
