// divergent-sync: calls of a warp function that meet from the two branches of an `if`.
#include "rules/rules.h"

void find_divergent_syncs(const Evidence* evidence, Findings* findings) {
  EACH(hazard, evidence->facts->hazards) {
    if (!equal(hazard->kind, "split")) continue;
    add_finding(findings, RULE_DIVERGENT_SYNC, hazard->file, hazard->offset,
                format("this splits a warp, and both branches call %s with one mask. On every AMD "
                       "GPU the branches run in turn, so each call sees only its own lanes. Call "
                       "it once, outside the branches",
                       hazard->subject));
  }
}
