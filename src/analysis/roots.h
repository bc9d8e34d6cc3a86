// Runs flow/ on roots, in worker processes.
#pragma once
#include "analysis/cache.h"
#include "base/workers.h"
#include "flow/observations.h"

typedef struct {
  const Root* root;
  const char* cause;
} Gap;

typedef struct {
  Observations observations;
  VECTOR(Gap) gaps;  // the roots that were not analysed in full
} Survey;

typedef struct {
  Pool pool;
  Cache* cache;
} Surveyor;

// Fills an empty `survey`. With `remedies`, it looks only for objections to them.
bool survey_roots(const Roots* roots, const Remedies* remedies, Surveyor surveyor, Survey* survey,
                  Error* error);
