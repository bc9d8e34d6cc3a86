// What there is to build in a tree.
#pragma once
#include "model/tree.h"

// The units that are compiled by themselves, and not only included by another.
Files compiled_units(const Tree* tree);
// The top-level CMakeLists.txt or makefile, or NULL.
const File* own_build_file(const Tree* tree);
