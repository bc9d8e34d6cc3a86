// Splits sources into tokens, comments and preprocessor lines.
#pragma once
#include "model/tree.h"

typedef VECTOR(File*) FilesToFill;

void tokenize_files(const FilesToFill* files);
