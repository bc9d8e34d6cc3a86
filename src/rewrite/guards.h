// Keeps the meaning of tests for the compiler, the architecture and the toolkit's version.
#pragma once
#include "model/tree.h"

// Helper headers hold code for every library, each under a test like `#ifdef CUBLAS_API_H_`.
Map find_unused_library_guards(const Tree* tree);
