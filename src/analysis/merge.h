// Joins what the parses found into the facts.
#pragma once
#include "analysis/results.h"
#include "model/facts.h"
#include "model/options.h"

void merge_results(const Options* options, const Tree* tree, const ParseResults* results,
                   Facts* facts);
