// skipped-file: something in the tree that could be neither read as a source nor left unmentioned.
#include "rules/rules.h"

void find_skipped_files(const Evidence* evidence, Findings* findings) {
  EACH(skipped, evidence->tree->skipped) {
    PUSH(*findings, (Finding){.rule = RULE_SKIPPED_FILE,
                              .severity = rules[RULE_SKIPPED_FILE].severity,
                              .path = skipped->path,
                              .file = find_file(evidence->tree, skipped->path),
                              .position = {1, 1},
                              .message = skipped->cause});
  }
}
