#include "rules/rules.h"

Findings apply_rules(const Evidence* evidence) {
  Findings findings = {0};
#define RULE(...)
#define CHECK(function) function(evidence, &findings);
#include "model/catalog.def"
#undef RULE
#undef CHECK
  return findings;
}
