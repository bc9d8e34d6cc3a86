// Decides which units need hipcc, although they are not named .cu.
#pragma once
#include "model/facts.h"

// `commands` maps paths to their CompileCommand. `files` is by File.index.
void find_units_for_hipcc(const Tree* tree, unsigned cuda_arch, const Map* commands,
                          FileFacts* files);
