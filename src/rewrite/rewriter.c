#include "rewrite/rewriter.h"

#include "tree/conditions.h"

void report_untranslated(Rewriter* rewriter, const File* file, size_t token, const char* what,
                         const char* advice) {
  Platform platform = {.pass = PASS_DEVICE,
                       .cuda_arch = rewriter->options->cuda_arch,
                       .undefined = &rewriter->unused_guards};
  bool on_device = is_compiled(file, token, platform) != TRUTH_FALSE;
  platform.pass = PASS_HOST;
  if (!on_device && is_compiled(file, token, platform) == TRUTH_FALSE) return;
  add_finding(&rewriter->findings, RULE_UNTRANSLATED, file, token_offset(file, token),
              format("%s has no HIP form%s%s", what, *advice ? ": " : "", advice));
}

void need_header_of(Change* change, const File* file, const Mapping* mapping) {
  if (starts_with(mapping->note, "cu2hip/")) need_header(change, file, mapping->note);
}
