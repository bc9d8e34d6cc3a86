// Parses the units that can matter, and joins what they show into facts.
#pragma once
#include "mappings/mappings.h"
#include "model/facts.h"
#include "model/options.h"

bool analyse(const Options* options, const Mappings* mappings, const Tree* tree, Facts* facts,
             Error* error);
