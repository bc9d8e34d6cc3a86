// A loop that tries one slot after another moves on, as a probe does. But if it ends only by taking
// a slot that its thread later gives back, it waits once all are taken.
#pragma once
#include "flow/solo.h"
#include "flow/waits.h"

Stall find_pool_stall(const Inquiry* inquiry, const ExitSlice* slice);
