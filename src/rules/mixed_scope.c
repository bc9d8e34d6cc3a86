// mixed-scope: one location that is used at block scope and at a wider one.
#include "rules/rules.h"

void find_mixed_scopes(const Evidence* evidence, Findings* findings) {
  EACH(hazard, evidence->facts->hazards) {
    if (hazard->kind != HAZARD_MIXED_SCOPE) continue;
    add_hazard(findings, RULE_MIXED_SCOPE, evidence->tree, hazard,
               format("'%s' is used at %s scope here and at %s scope at %s. On every AMD GPU "
                      "the narrower one may stay in a cache that other blocks do not see; use the "
                      "wider scope for both",
                      hazard->scopes.object, thread_scope_name(hazard->scopes.narrow),
                      thread_scope_name(hazard->scopes.wide),
                      describe_place(evidence->tree, hazard->scopes.wide_place)));
  }
}
