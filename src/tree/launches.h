// Finds kernel launches, also those written `<< <grid, block >> >`.
#pragma once
#include "tree/tokens.h"

enum { LAUNCH_CHEVRONS = 3 };

void find_launches(File* file);
// Whether the token is between the parentheses that follow a launch.
bool is_launch_argument(const File* file, size_t token);
// The launch of the kernel that the token names, or NULL.
const Launch* launch_after(const File* file, size_t name);
// The block's size in it. Empty if that cannot be told from tokens.
TokenRange launched_block_size(const File* file, size_t name);
