// relaxed-publish: a relaxed store to a flag that others test, after plain stores with no fence.
#include "rules/rules.h"

void find_relaxed_publication(const Evidence* evidence, Findings* findings) {
  EACH(hazard, evidence->facts->hazards) {
    if (hazard->kind != HAZARD_PUBLICATION) continue;
    add_hazard(findings, RULE_RELAXED_PUBLISH, evidence->tree, hazard,
               format("this relaxed store to '%s' follows a store to '%s' with no fence "
                      "between, so on any AMD GPU a reader may see the flag and old data. Use a "
                      "release store or __threadfence(), and an acquire load in the reader",
                      hazard->publication.flag, hazard->publication.data));
  }
}
