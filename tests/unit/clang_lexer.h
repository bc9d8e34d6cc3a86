// Clang's own lexer, as the standard that ours is held to.
#pragma once
#include "base/text.h"

// Describes the first token of `text` that the two read differently, or returns NULL.
const char* difference_from_clang(const char* text);
