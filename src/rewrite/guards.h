// Keeps the meaning of tests for the compiler, the architecture and the toolkit's version.
#pragma once
#include "cli/run.h"

#define CONFIG_HEADER "cu2hip/config.hpp"

void rewrite_guards(Run* run);
// The header that defines what those tests are rewritten to.
Slice config_header_text(const Options* options);
// Helper headers hold code for every library, each under a test like `#ifdef CUBLAS_API_H_`.
Map find_unused_library_guards(const Tree* tree);
