// The functions and templates of which clang dropped a part, or which it left invalid.
#pragma once
#include "analysis/parse/walk.h"

// Takes an error that was not mended. One inside a library is laid to the user's code that led
// there.
void record_function_with_error(Unit* unit, CXDiagnostic error, const char* description);
// Clang says nothing where code uses a declaration that it has already rejected.
void record_function_if_invalid(const Context* context, const Node* root);
