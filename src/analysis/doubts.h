// Device code in an #if branch that one parse skipped raises no doubt if another parse took it.
#pragma once
#include "analysis/graph.h"
#include "analysis/results.h"

void mark_doubted_names(Graph* graph, const Tree* tree, const ParseResults* results,
                        unsigned marks);
