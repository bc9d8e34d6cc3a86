// --simulate: builds the translation, and runs its ctest suite or its programs under cu2hip-sim.
#pragma once
#include "output/product.h"
#include "simulate/toolchain.h"

// Prints as it goes. A build or a program that fails is no error: it leaves `passed` false.
bool simulate(const Product* product, const Toolchain* toolchain, bool* passed, Error* error);
