// How the translated units are compiled, for the generated Makefile and for --verify alike.
#pragma once
#include "cli/run.h"

// hipcc's arguments for a unit, from the root of the output, without targets or an object.
Strings compile_arguments(const Run* run, const File* unit);
// Whether one unit's device code uses what another defines.
bool needs_relocatable_device_code(const Run* run);
// A makefile for a tree that has no build of its own.
Slice generated_makefile(const Run* run);
