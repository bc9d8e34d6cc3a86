// Which device functions the tree may run, judged by names alone so that code which no parse saw
// counts too. Functions that share a name are in use together.
#pragma once
#include "tree/tokens.h"

// The names that host code and macros mention, and then those that the functions so named do.
Map find_names_in_use(const Tree* tree);
// False only inside a device function that nothing in use names.
bool is_in_use(const Map* names, const File* file, size_t token);
