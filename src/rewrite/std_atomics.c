// Turns the std atomics that device code reaches into wrappers with the same layout.
#include "rewrite/steps.h"

void rewrite_std_atomics(Rewriter* rewriter) {
  const char* reason = "device code reaches this std atomic";
  EACH(spelling, rewriter->facts->spellings) {
    if (spelling->verdict != VERDICT_DEVICE) continue;
    const File* file = spelling->file;
    size_t qualifier = qualifier_of(file, spelling->token);
    Change* change = begin_change(rewriter->editor, reason);
    if (qualifier != NO_TOKEN) {
      replace_token(change, file, qualifier, "cu2hip::stdlib");
    } else {
      insert_prefix(change, file, token_offset(file, spelling->token), "cu2hip::stdlib::");
    }
    need_header(change, file, "cu2hip/std_atomic.hpp");
    commit_change(change);
  }
}
