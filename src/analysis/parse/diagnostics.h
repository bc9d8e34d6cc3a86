// Sorts clang's errors into missing includes and the failure that makes a parse incomplete.
#pragma once
#include "analysis/parse/unit.h"

void record_diagnostics(Unit* unit);
// Whether the text that it is about, such as a macro's body, lies outside the tree.
bool first_error_is_in_library(Unit* unit);
