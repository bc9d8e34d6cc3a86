// The commands that build a workspace: optimised, with source lines, and with asserts left on.
#pragma once
#include "model/tree.h"
#include "simulate/toolchain.h"

// Within the workspace, for CMake and for the generated makefile.
#define BUILD_FOLDER SUPPORT_FOLDER "/build"

typedef VECTOR(Command) Commands;

bool is_cmake_project(const Tree* tree);
bool plan_build(const Options* options, const Tree* tree, const Toolchain* toolchain,
                const char* workspace, Commands* steps, Error* error);
