// Runs flow/ on roots, in worker processes.
#pragma once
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

// With `remedies`, it looks only for objections to them.
bool survey_roots(const Roots* roots, const Remedies* remedies, Pool pool, Survey* survey,
                  Error* error);
