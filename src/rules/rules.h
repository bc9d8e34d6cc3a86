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

static inline Finding* add_hazard(Findings* findings, RuleId rule, const Tree* tree,
                                  const Hazard* hazard, const char* message) {
  return add_finding(findings, rule, tree->files.items[hazard->place.file], hazard->place.offset,
                     message);
}

// "file:line"
static inline const char* describe_place(const Tree* tree, CodePlace place) {
  const File* file = tree->files.items[place.file];
  return format("%s:%zu", file->path, position_at(file, place.offset).line);
}

#define RULE(...)
#define CHECK(function) void function(const Evidence* evidence, Findings* findings);
#include "model/catalog.def"
#undef RULE
#undef CHECK
