// Clang drops a whole call for one unknown name in it. A second parse, with a guess at what each
// such name is, recovers the calls and instantiations that a missing header would hide.
#pragma once
#include "analysis/parse/shared_objects.h"

typedef struct {
  Buffer header;
  Map names;
  bool mixes_orders;  // a std atomic is given one of cuda's memory orders, as its wrapper allows
  Places refused_shared;
} Guesses;

// Declares the names that the parse did not know. Returns false if there are no new ones.
bool guess_unknown_names(Unit* unit, Guesses* guesses);
// The source with std's memory orders in place of cuda's, at the same offsets.
Slice with_std_orders(const File* file, Slice text);
