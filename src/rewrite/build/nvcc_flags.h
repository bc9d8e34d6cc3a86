// nvcc's flags and CUDA's libraries in clang's and ROCm's words, for CMake and make alike.
#pragma once
#include "rewrite/build/words.h"

typedef struct {
  Rewriter* rewriter;
  const File* file;
  const Statement* statement;
  bool for_nvcc;       // the statement is known to hold nvcc's flags, so `-G` is nvcc's too
  bool quotes_a_list;  // CMake: in quotes, flags are separated by semicolons
  bool needs_values;   // CMake: an argument may become empty, but must not vanish
} FlagList;

// Returns whether the flags ask for relocatable device code.
bool rewrite_nvcc_flags(FlagList list);
