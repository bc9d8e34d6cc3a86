// The programs that --simulate needs, and the GPU that they both know.
#pragma once
#include "base/process.h"
#include "model/options.h"

typedef struct {
  const char* simulator;  // absolute
  const char* gpu;
} Toolchain;

bool find_toolchain(const Options* options, Toolchain* toolchain, Error* error);
// A command that runs, in `folder`, the words that are added to it under the simulator.
Command simulated_command(const Toolchain* toolchain, const char* folder, OutputRoute route);
