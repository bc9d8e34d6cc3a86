// Turns tokens and facts into edits, one file of this folder for each construct.
#pragma once
#include "mappings/mappings.h"
#include "model/options.h"
#include "model/translation.h"

Translation rewrite_tree(const Options* options, const Mappings* mappings, const Tree* tree,
                         const Facts* facts);
