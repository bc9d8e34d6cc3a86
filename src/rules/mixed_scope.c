// mixed-scope: one location that is used at block scope and at a wider one.
#include "rules/rules.h"

void find_mixed_scopes(const Evidence* evidence, Findings* findings) {
  Map wide = {0};
  EACH(hazard, evidence->facts->hazards) {
    if (equal(hazard->kind, "scope device") || equal(hazard->kind, "scope system"))
      map_put(&wide, slice_of(hazard->subject), hazard);
  }
  EACH(hazard, evidence->facts->hazards) {
    const Hazard* other = map_get(&wide, slice_of(hazard->subject));
    if (!other || !(equal(hazard->kind, "scope block") || equal(hazard->kind, "scope thread")))
      continue;
    add_finding(findings, RULE_MIXED_SCOPE, hazard->file, hazard->offset,
                format("'%s' is used at %s scope here and at %s scope at %s:%zu. On every AMD GPU "
                       "the narrower one may stay in a cache that other blocks do not see; use the "
                       "wider scope for both",
                       strrchr(hazard->subject, ' ') + 1, strchr(hazard->kind, ' ') + 1,
                       strchr(other->kind, ' ') + 1, other->file->path,
                       position_at(other->file, other->offset).line));
  }
}
