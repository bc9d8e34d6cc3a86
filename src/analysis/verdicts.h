// Decides, for each spelling of a std atomic, whether device code reaches it.
#pragma once
#include "analysis/graph.h"
#include "analysis/results.h"
#include "model/facts.h"
#include "model/options.h"

// Fills the facts' spellings. Returns the graph, for is_device_node.
Graph decide_spellings(const Options* options, const Tree* tree, const ParseResults* results,
                       Facts* facts);
bool is_device_node(Graph* graph, NodeId id);
// Whether the token is a name from <atomic> that is qualified with `std::`.
bool is_qualified_std_atomic(const File* file, size_t token);
// Calls host-only what no parse saw, if it is so once the probes are counted too.
void clear_host_atomics(const Options* options, const Tree* tree, const ParseResults* results,
                        const ParseResults* probes, Facts* facts);
