// Turns what hipcc printed about a translated unit into findings at the lines of the input.
#pragma once
#include "output/product.h"

// Gives at least one finding: `fallback`, if the output names no error.
Findings read_compiler_errors(const Product* product, const File* unit, Slice output,
                              const char* fallback);
