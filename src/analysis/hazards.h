// Joins every unit's device code, and asks flow/ what may go wrong in it.
#pragma once
#include "analysis/results.h"
#include "analysis/roots.h"
#include "model/facts.h"

bool find_hazards(const Tree* tree, const ParseResults* results, Surveyor surveyor, Facts* facts,
                  Error* error);
