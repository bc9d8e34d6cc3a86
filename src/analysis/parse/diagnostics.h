// Sorts clang's errors into missing includes and the failure that makes a parse incomplete.
#pragma once
#include "analysis/parse/unit.h"

void record_diagnostics(Unit* unit);
// Whether the first error is in a library's text, such as a macro's body, or is a clash of names.
bool may_clash_with_library(Unit* unit);
