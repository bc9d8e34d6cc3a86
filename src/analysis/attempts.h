// Whether the text of a tree lets a function that locks take one more parameter.
#pragma once
#include "model/remedies.h"
#include "model/tree.h"

// Where it does not, the REMEDY_ATTEMPT becomes turns, which need no change to the function.
void settle_attempt(const Tree* tree, Remedy* remedy);
