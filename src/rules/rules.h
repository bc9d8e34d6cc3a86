// Turns facts into findings, one file of this folder for each rule.
#pragma once
#include "mappings/mappings.h"
#include "model/options.h"
#include "model/translation.h"

// What a rule may go by.
typedef struct {
  const Options* options;
  const Mappings* mappings;
  const Tree* tree;
  const Facts* facts;
  const Translation* translation;
} Evidence;

Findings apply_rules(const Evidence* evidence);

#define RULE(...)
#define CHECK(function) void function(const Evidence* evidence, Findings* findings);
#include "model/catalog.def"
#undef RULE
#undef CHECK
