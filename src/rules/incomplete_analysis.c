// incomplete-analysis: a std atomic with no verdict, or a unit that the parser did not survive.
#include "rules/rules.h"
#include "tree/tokens.h"

void find_incomplete_analysis(const Evidence* evidence, Findings* findings) {
  EACH(spelling, evidence->facts->spellings) {
    if (spelling->verdict != VERDICT_UNDECIDED) continue;
    const File* file = spelling->file;
    add_finding(
        findings, RULE_INCOMPLETE_ANALYSIS, file,
        token_offset(file, qualified_name_start(file, spelling->token)),
        format("cannot tell whether device code reaches this std::%.*s, so it is left as it is: %s",
               SLICE_ARGS(token_text(file, spelling->token)), spelling->cause));
  }
  EACH(file, evidence->tree->files) {
    const FileFacts* facts = &evidence->facts->files[(*file)->index];
    if (!facts->crashed) continue;
    add_finding(
        findings, RULE_INCOMPLETE_ANALYSIS, *file, 0,
        format("%s on this file, so it got token rewrites only and its atomics were not checked",
               facts->failure));
  }
}
