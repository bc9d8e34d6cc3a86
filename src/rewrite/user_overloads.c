// HIP declares overloads that CUDA leaves to the user, such as a float atomicMax, and others that
// CUDA has only from some architecture on, such as atomicAdd(double). The user's own would be a
// redefinition. CU2HIP_OVERLOAD makes it a separate function that calls prefer.
#include "rewrite/steps.h"
#include "target/config_header.h"
#include "target/hip_names.h"
#include "tree/structure.h"
#include "tree/words.h"

#define MARKER "CU2HIP_OVERLOAD"

// Where an attribute may stand: after `extern "C"` and before the other specifiers.
static size_t declaration_start(const File* file, size_t name) {
  size_t start = name;
  for (size_t i = name - 1; !directive_of(file, i) == !directive_of(file, name); i--) {
    bool is_specifier =
        token_at(file, i).kind == TOKEN_KEYWORD || is_word(file, i) || token_in(file, i, "* & ::");
    if (!is_specifier || token_before(file, start) != i) break;
    start = i;
  }
  return start;
}

static void mark_if_overload(Editor* editor, const File* file, size_t name) {
  if (!token_is(file, name + 1, "(") || !is_code(file, name)) return;
  size_t start = declaration_start(file, name);
  bool is_template = token_in(file, token_before(file, start), "> >>");
  bool defined_by_macro = directive_of(file, name) && start + 1 < name &&
                          token_is(file, closing_bracket(file, name + 1) + 1, "{");
  bool declared =
      defined_by_macro || (is_declared_at(file, name) && is_at_global_scope(file, name));
  if (!declared || is_template || token_is(file, start, MARKER)) return;
  Change* change = begin_change(editor, "HIP may declare the same overload");
  insert_prefix(change, file, token_offset(file, start), MARKER " ");
  need_header(change, file, CONFIG_HEADER);
  commit_change(change);
}

void rewrite_user_overloads(Rewriter* rewriter) {
  EACH(file, rewriter->tree->files) {
    EACH_WORD(i, *file, .passing = hip_declares_atomic)
      mark_if_overload(rewriter->editor, *file, i);
  }
}
