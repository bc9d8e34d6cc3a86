// Joins the units' memory graphs, and says how far host memory gets.
#pragma once
#include "analysis/graph.h"
#include "analysis/results.h"
#include "model/facts.h"

// Each node's marks are the MemoryKinds that reach it.
Graph trace_memory(const ParseResults* results);
// For Facts.named_memory.
Map read_named_memory(const ParseResults* results, Graph* memory);
// For Facts.host_escapes. `files` is by File.index.
SourcePlaces find_host_escapes(const Tree* tree, const FileFacts* files,
                               const ParseResults* results, Graph* memory);
