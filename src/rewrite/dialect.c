// Mends C++ that nvcc accepts and hipcc rejects, and reports each place.
#include "rewrite/steps.h"

#define REASON "nvcc accepts this, and clang does not"

static void report(Rewriter* rewriter, const File* file, size_t offset, const char* message) {
  add_finding(&rewriter->findings, RULE_NVCC_DIALECT, file, offset,
              format("mended for clang: %s", message));
}

static bool is_specifier(const Tree* tree, const File* file, size_t token) {
  Slice text = token_text(file, token);
  return map_has(&tree->device_markers, text) || map_has(&tree->host_markers, text) ||
         slice_in(text,
                  "__forceinline__ __noinline__ __inline__ inline static constexpr explicit "
                  "virtual friend");
}

// `__device__ [[nodiscard]] bool f()`. Recent clangs allow some of these, so tokens decide.
static void move_attribute(Rewriter* rewriter, const File* file, size_t open) {
  size_t close = closing_bracket(file, open);
  size_t first = open;
  while (is_specifier(rewriter->tree, file, token_before(file, first)))
    first = token_before(file, first);
  size_t before = token_before(file, first);
  if (close == NO_TOKEN || first == open ||
      !(before == NO_TOKEN || token_in(file, before, "; { } : > >> ]")))
    return;
  // In a lambda the specifiers follow the captures.
  if (token_is(file, close + 1, "(") || token_is(file, close + 1, "{")) return;
  Slice attribute = range_text(file, (TokenRange){open, close + 1});
  size_t end = token_end(file, close);
  Change* change = begin_change(rewriter->editor, REASON);
  insert_prefix(change, file, token_offset(file, first), format("%.*s ", SLICE_ARGS(attribute)));
  replace_bytes(change, file, token_offset(file, open),
                attribute.size + (file->text.data[end] == ' '), "");
  if (commit_change(change))
    report(rewriter, file, token_offset(file, open),
           "an attribute in [[ ]] must come before the specifiers");
}

static void apply_fix(Rewriter* rewriter, const Fix* fix) {
  Change* change = begin_change(rewriter->editor, REASON);
  EACH(part, fix->parts) {
    if (part->closing) {
      wrap_bytes(change, part->file, part->offset, part->offset + part->size, part->text,
                 part->closing);
    } else {
      replace_bytes(change, part->file, part->offset, part->size, part->text);
    }
  }
  if (!commit_change(change)) return;
  EACH(part, fix->parts) report(rewriter, part->file, part->offset, fix->message);
}

void rewrite_dialect(Rewriter* rewriter) {
  EACH(fix, rewriter->facts->fixes) apply_fix(rewriter, fix);
  EACH(file, rewriter->tree->files) {
    for (size_t i = 0; i < (*file)->tokens.count; i++) {
      if (token_is(*file, i, "[") && token_is(*file, i + 1, "[") && is_code(*file, i))
        move_attribute(rewriter, *file, i);
    }
  }
}
