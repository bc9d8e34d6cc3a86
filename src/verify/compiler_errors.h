// Turns what hipcc printed about a translated unit into findings at the lines of the input.
#pragma once
#include "cli/run.h"

// Adds at least one finding: `fallback`, if the output names no error.
void report_compiler_errors(Run* run, const File* unit, Slice output, const char* fallback);
