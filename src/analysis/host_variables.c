#include "analysis/host_variables.h"

#include "tree/structure.h"
#include "tree/words.h"

static bool is_template(const File* file, const Scope* scope) {
  for (; scope && scope->kind != SCOPE_FILE; scope = parent_scope(file, scope)) {
    for (size_t i = scope->head; i < scope->open; i++) {
      if (token_in(file, i, "template auto")) return true;
    }
  }
  return false;
}

static bool deduces_types(const Tree* tree, const File* file) {
  EACH(include, file->includes) {
    if (starts_with(include->path, "thrust/") || starts_with(include->path, "cub/")) return true;
  }
  EACH(scope, file->scopes) {
    if (!scope->on_device || parent_scope(file, scope)->on_device) continue;
    if (scope->kind != SCOPE_FUNCTION || is_template(file, scope)) return true;
  }
  // A macro that holds a kernel has no scope to go by.
  EACH_WORD(i, file, .keys_of = &tree->device_markers) {
    const Directive* line = directive_of(file, i);
    if (line && slice_contains(range_text(file, (TokenRange){i, line->end}), "{")) return true;
  }
  return has_word(file, "decltype") || has_word(file, "typeof");
}

bool device_code_deduces_types(const Tree* tree) {
  EACH(file, tree->files) {
    if (deduces_types(tree, *file)) return true;
  }
  return false;
}

bool is_local_to_host_function(const File* file, size_t token) {
  const Scope* scope = scope_of(file, token);
  if (directive_of(file, token) || scope->on_device || scope->kind == SCOPE_CLASS) return false;
  if (enclosing_function(file, token)) return true;
  int depth = 0;
  for (size_t i = token; i != NO_TOKEN && !token_in(file, i, "; { }"); i = token_before(file, i)) {
    if (token_in(file, i, "typedef using =")) return false;
    depth += bracket_step(file, i);
  }
  return depth > 0;
}
