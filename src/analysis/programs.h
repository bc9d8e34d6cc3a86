// Which files can never be linked into one program, judged by includes and by names.
#pragma once
#include "analysis/graph.h"
#include "model/tree.h"

// Its nodes are File.index.
Graph find_programs(const Tree* tree);
// True only if each file leads to a `main`, and no include or prototype joins the two.
bool are_in_separate_programs(Graph* programs, const File* left, const File* right);
