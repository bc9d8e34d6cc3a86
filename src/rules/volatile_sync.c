// volatile-sync: a wait on a volatile flag that can hang, or that orders nothing after it.
#include "rules/rules.h"

#define MEND "Use cuda::atomic_ref with an acquire load, and a release store in the writer"

void find_volatile_syncs(const Evidence* evidence, Findings* findings) {
  EACH(hazard, evidence->facts->hazards) {
    if (is_volatile_wait(hazard)) {
      add_hazard(findings, RULE_VOLATILE_SYNC, evidence->tree, hazard,
                 format("this polls '%s' through volatile. On %s it hangs if the writer is in the "
                        "same wave, and volatile orders nothing. Within a block use "
                        "__syncthreads(); else let one thread a block wait. " MEND,
                        hazard->wait.object,
                        hazard->wait.between_warps ? "64-lane waves (gfx9, MI100 to MI300)"
                                                   : "every AMD GPU"));
    } else if (hazard->kind == HAZARD_STALE_READ && !hazard->stale_read.reads_data) {
      Finding* note =
          add_hazard(findings, RULE_VOLATILE_SYNC, evidence->tree, hazard,
                     format("this polls '%s' through volatile, which orders nothing. No read that "
                            "follows it here seems to depend on that. " MEND,
                            hazard->stale_read.flag));
      note->severity = SEVERITY_NOTE;
    } else if (hazard->kind == HAZARD_STALE_READ) {
      add_hazard(findings, RULE_VOLATILE_SYNC, evidence->tree, hazard,
                 format("this polls '%s' through volatile, which orders nothing: on every AMD GPU, "
                        "the reads after it may see stale data. " MEND,
                        hazard->stale_read.flag));
    }
  }
}
