// What the output is made from.
#pragma once
#include "model/options.h"
#include "model/translation.h"

typedef struct {
  const Options* options;
  const Tree* tree;
  const Facts* facts;
  const Translation* translation;
} Product;
