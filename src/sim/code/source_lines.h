// From an instruction's address to the source, through the code object's DWARF.
#pragma once
#include "sim/code/code_object.h"

typedef struct {
  const char* file;
  unsigned line;
  const char* function;
} SourceFrame;

enum { MOST_INLINED_FRAMES = 64 };

// The innermost first, then each place that it was inlined into. Returns 0 without -g.
size_t source_frames(const CodeObject* code, uint64_t address,
                     SourceFrame frames[MOST_INLINED_FRAMES]);
