// A wave's first state, as the kernel's descriptor asks for it.
#pragma once
#include "sim/machine/dispatch.h"

Wave* start_wave(Dispatch* dispatch, Block* block, unsigned number);
void recycle_wave(Wave* wave);
