// Reads compile_commands.json, and turns nvcc's flags and response files into clang's.
#pragma once
#include "base/error.h"
#include "model/tree.h"

typedef struct {
  Strings flags;  // only those that change what a parse sees, one word each, with absolute paths
  bool as_cuda;
} CompileCommand;

// Fills `commands` with a CompileCommand for each tree path that has one. `path` may be NULL.
bool load_compile_commands(const Tree* tree, const char* path, Map* commands, Error* error);
// Splits a command line as a POSIX shell would, without expanding anything.
Strings split_command(Slice command);
// `folder` is the one that relative paths start from.
CompileCommand read_compiler_arguments(const Strings* arguments, const char* folder,
                                       bool from_nvcc);
