// Finds kernel launches, also those written `<< <grid, block >> >`.
#pragma once
#include "tree/tokens.h"

enum { LAUNCH_CHEVRONS = 3 };

void find_launches(File* file);
// Whether the token is between the parentheses that follow a launch.
bool is_launch_argument(const File* file, size_t token);
