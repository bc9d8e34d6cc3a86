// Makes the list of what the analysis could not judge.
#pragma once
#include "analysis/results.h"
#include "model/facts.h"

// The files with device code that no parse read, and the functions that a parse gave up on.
void list_not_analysed(Facts* facts, const Tree* tree, const ParseResults* results);
// Keeps the list in order of place, with the first cause given for each and no excluded file.
void add_not_analysed(Facts* facts, NotAnalysed item);
