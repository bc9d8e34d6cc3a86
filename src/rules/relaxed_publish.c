// relaxed-publish: a relaxed store to a flag that others test, after plain stores with no fence.
#include "rules/rules.h"

void find_relaxed_publication(const Evidence* evidence, Findings* findings) {
  Map tested = {0};
  EACH(hazard, evidence->facts->hazards) {
    if (word_in(hazard->kind, "tested poll")) set_add(&tested, slice_of(hazard->subject));
  }
  EACH(hazard, evidence->facts->hazards) {
    Slice data = slice_of(hazard->subject);
    Slice flag = take_until(&data, ' ');
    if (!equal(hazard->kind, "publish") || !map_has(&tested, flag)) continue;
    add_finding(findings, RULE_RELAXED_PUBLISH, hazard->file, hazard->offset,
                format("this relaxed store to '%.*s' follows a store to '%.*s' with no fence "
                       "between, so on any AMD GPU a reader may see the flag and old data. Use a "
                       "release store or __threadfence(), and an acquire load in the reader",
                       SLICE_ARGS(flag), SLICE_ARGS(data)));
  }
}
