// Finds the waits of a root.
#pragma once
#include "flow/observations.h"

// Fills in its `waits` and `unread_loops`.
void find_waits(Inquiry* inquiry);
