// --diff: the output as a patch that `git apply` and `patch -p1` both take.
#pragma once
#include "model/options.h"
#include "model/tree.h"
#include "output/entry.h"

// The patch that turns `folder` into the entries. `folder` is the input, or an earlier output.
bool make_patch(const Options* options, const Tree* tree, const Entries* entries,
                const char* folder, Slice* patch, Error* error);
