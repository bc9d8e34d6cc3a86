// Tells kernels that can no longer advance from those that are only slow.
#pragma once
#include "sim/machine/dispatch.h"

typedef enum {
  OUTLOOK_ADVANCING,
  OUTLOOK_WAITING,   // every wave waits, which may yet end
  OUTLOOK_HUNG,      // every wave repeats itself or is held at a barrier
  OUTLOOK_GIVEN_UP,  // every wave has polled unchanged memory for longer than --patience allows
} Outlook;

// A wave ended, a kernel started, or the host acted.
void note_progress(void);
// After each round. The last two outlooks stand until something changes.
Outlook judge_progress(const Dispatch* running);
// How many instructions the present wait has taken.
uint64_t instructions_waited(void);
