// What the steps of the rewrite stage read, and what they fill.
#pragma once
#include "mappings/mappings.h"
#include "model/options.h"
#include "rewrite/edits.h"

typedef struct {
  const Options* options;
  const Mappings* mappings;
  const Tree* tree;
  const Facts* facts;
  Map unused_guards;  // of library headers that the tree tests for and never includes
  Editor* editor;
  SiteChange* sites;   // by Site.index
  Obstacle* remedies;  // by index
  bool* is_applied;    // likewise
  Findings findings;
} Rewriter;

// Reports a CUDA construct that HIP lacks, unless only NVIDIA's platform compiles the place.
void report_untranslated(Rewriter* rewriter, const File* file, size_t token, const char* what,
                         const char* advice);
// Asks for the header that declares a `cu2hip::` or `CU2HIP_` name, which its row's note names.
void need_header_of(Change* change, const File* file, const Mapping* mapping);
