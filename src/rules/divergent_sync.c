// divergent-sync: calls of a warp function or a barrier that meet from the two sides of a branch.
#include "rules/rules.h"

void find_divergent_syncs(const Evidence* evidence, Findings* findings) {
  EACH(hazard, evidence->facts->hazards) {
    if (hazard->kind == HAZARD_SEAM) {
      add_hazard(findings, RULE_DIVERGENT_SYNC, evidence->tree, hazard,
                 format("each turn of this loop ends and begins with a test of the lane. The "
                        "optimiser may join the two, and on every AMD GPU the other lanes then "
                        "repeat %s alone. Make __syncwarp() the loop's first statement",
                        hazard->split.function));
    }
    if (hazard->kind != HAZARD_SPLIT) continue;
    const char* message =
        hazard->split.is_block_barrier
            ? format(
                  "this splits a wave, and both branches call %s. On AMD the branches run in "
                  "turn, so the barrier does not hold one back for the other. Call it once, "
                  "outside the branches",
                  hazard->split.function)
            : format(
                  "this splits a warp, and both branches call %s with one mask. On every AMD "
                  "GPU the branches run in turn, so each call sees only its own lanes. Call "
                  "it once, outside the branches",
                  hazard->split.function);
    add_hazard(findings, RULE_DIVERGENT_SYNC, evidence->tree, hazard, message);
  }
}
