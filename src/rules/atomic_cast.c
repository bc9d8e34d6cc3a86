// atomic-cast: a cast to an atomic that is larger, or more strictly aligned, than the object.
#include "rules/rules.h"

void find_unfit_casts(const Evidence* evidence, Findings* findings) {
  EACH(hazard, evidence->facts->hazards) {
    if (hazard->kind != HAZARD_CAST) continue;
    add_hazard(
        findings, RULE_ATOMIC_CAST, evidence->tree, hazard,
        format("'%s' (size %zu, alignment %zu) is cast to an atomic of size %zu and alignment %zu, "
               "so on any GPU it may overwrite a neighbour, and on AMD a misaligned one may "
               "tear or fault. Use cuda::atomic_ref, on an object that is aligned to its size",
               hazard->cast.type, hazard->cast.size, hazard->cast.alignment,
               hazard->cast.atomic_size, hazard->cast.atomic_alignment));
  }
}
