// What hipcc said of the translated units.
#pragma once
#include "model/findings.h"

typedef enum { UNIT_NOT_TRIED, UNIT_COMPILED, UNIT_FAILED } UnitResult;

// All zeros without --verify.
typedef struct {
  const UnitResult* units;  // by File.index
  Findings findings;
} Verification;

static inline UnitResult unit_result(const Verification* verification, const File* file) {
  return verification->units ? verification->units[file->index] : UNIT_NOT_TRIED;
}
