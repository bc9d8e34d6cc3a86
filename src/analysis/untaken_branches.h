// A std atomic under an #ifdef that no parse took. A parse with that macro set may show it to be
// the host's alone.
#pragma once
#include "analysis/results.h"

// By File.index: a -D for each such macro.
const Strings* flags_for_untaken_branches(const Tree* tree, const ParseResults* results);
