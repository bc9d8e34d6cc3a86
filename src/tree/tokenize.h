// Splits sources into tokens, comments and preprocessor lines.
#pragma once
#include "model/tree.h"

void tokenize_files(const Files* files);
