// atomic-cast: a cast to an atomic that is larger, or more strictly aligned, than the object.
#include "rules/rules.h"

void find_unfit_casts(const Evidence* evidence, Findings* findings) {
  EACH(hazard, evidence->facts->hazards) {
    if (!equal(hazard->kind, "cast")) continue;
    add_finding(
        findings, RULE_ATOMIC_CAST, hazard->file, hazard->offset,
        format("%s, so on any GPU it may overwrite a neighbour, and on AMD a misaligned one may "
               "tear or fault. Use cuda::atomic_ref, on an object that is aligned to its size",
               hazard->subject));
  }
}
