// A copy of the translation to build and run in, since builds and programs write where they like.
#pragma once
#include "base/error.h"
#include "output/product.h"

// Makes it anew, under the output's support folder. `folder` is absolute.
bool make_workspace(const Product* product, const char* gpu, const char** folder, Error* error);
// Adds the programs that were linked in the workspace, as paths relative to it.
bool find_built_programs(const char* workspace, Strings* programs, Error* error);
