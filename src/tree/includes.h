// The tree's include graph, found without include flags: a path is matched against the ends of the
// tree's paths, and the nearest match wins.
#pragma once
#include "base/error.h"
#include "mappings/mappings.h"
#include "model/tree.h"

// Tokenizes every source, and every other file that one includes, and links them.
bool read_sources(Tree* tree, const Mappings* mappings, Error* error);
// The path in `__has_include(<path>)`, given the first token; or NULL.
const char* tested_include(const File* file, size_t token);
