// divergent-sync: calls of a warp function or a barrier that meet from the two sides of a branch.
#include "rules/mending.h"

static const char* split_problem(const Hazard* hazard) {
  if (hazard->split.is_block_barrier) {
    return format(
        "this splits a wave, and both branches call %s. On AMD the branches run in turn, so the "
        "barrier does not hold one back for the other",
        hazard->split.function);
  }
  return format(
      "this splits a warp, and both branches call %s with one mask. On every AMD GPU the "
      "branches run in turn, so each call sees only its own lanes",
      hazard->split.function);
}

void find_divergent_syncs(const Evidence* evidence, Findings* findings) {
  EACH(hazard, evidence->facts->hazards) {
    if (hazard->kind == HAZARD_SEAM) {
      add_mendable(
          evidence, findings, RULE_DIVERGENT_SYNC, hazard,
          format(
              "each turn of this loop ends and begins with a test of the lane. The optimiser may "
              "join the two, and on every AMD GPU the other lanes then repeat %s alone",
              hazard->split.function),
          "Make __syncwarp() the loop's first statement");
    } else if (hazard->kind == HAZARD_SPLIT) {
      add_mendable(evidence, findings, RULE_DIVERGENT_SYNC, hazard, split_problem(hazard),
                   "Call it once, outside the branches");
    }
  }
}
