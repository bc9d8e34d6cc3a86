// --simulate: builds the translation, and runs its ctest suite or its programs under cu2hip-sim.
#pragma once
#include "cli/run.h"
#include "simulate/toolchain.h"

// Prints as it goes. A build or a program that fails is no error: it leaves `passed` false.
bool simulate(const Run* run, const Toolchain* toolchain, bool* passed, Error* error);
