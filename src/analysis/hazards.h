// Joins every unit's device code, and asks flow/ what may go wrong in it.
#pragma once
#include "analysis/results.h"
#include "model/facts.h"

bool find_hazards(const Tree* tree, const ParseResults* results, unsigned jobs, unsigned seconds,
                  Facts* facts, Error* error);
