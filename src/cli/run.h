// The state of one translation, which each stage adds to.
#pragma once
#include "mappings/mappings.h"
#include "model/facts.h"
#include "model/findings.h"
#include "model/options.h"
#include "model/translation.h"
#include "model/tree.h"

typedef struct {
  Options options;
  Mappings mappings;
  Tree tree;
  Facts facts;
  Translation translation;
  Findings findings;
  Findings suppressed;
  Map baseline;  // its fingerprints
} Run;
