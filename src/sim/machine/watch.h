// Tells kernels that can no longer advance from those that are only slow.
#pragma once
#include "sim/machine/dispatch.h"

// Turns --patience into a count, so that runs repeat.
enum { INSTRUCTIONS_PER_SECOND = 20000000 };

typedef enum {
  OUTLOOK_ADVANCING,
  OUTLOOK_WAITING,   // every wave waits, which may yet end
  OUTLOOK_HUNG,      // every wave repeats itself or is held at a barrier
  OUTLOOK_GIVEN_UP,  // every wave has polled for longer than --patience allows
} Outlook;

// A wave ended, a kernel started, or the host acted.
void note_progress(void);
// After each round. The last two outlooks stand until something changes.
Outlook judge_progress(const Dispatch* running);
uint64_t instructions_since_progress(void);
// How many instructions the present wait has taken.
uint64_t instructions_waited(void);
