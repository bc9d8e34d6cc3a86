// Finds all that must change with a kernel whose warps each get a wave.
#pragma once
#include "flow/program.h"

// Fills in the remedy's launches, and the functions that read the thread's index.
Obstacle complete_spread(const Program* program, Remedy* remedy);
