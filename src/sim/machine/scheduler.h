// The GPU: gives the waves of every running kernel turns, in an order that the seed decides.
#pragma once
#include "sim/machine/dispatch.h"
#include "sim/machine/watch.h"

void begin_running(Dispatch* dispatch);
// Gives each wave one turn, and forgets the dispatches that finish. Their owner frees them.
Outlook run_round(void);
// The first of a list, or NULL.
const Dispatch* running_dispatches(void);
