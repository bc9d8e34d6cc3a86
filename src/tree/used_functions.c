#include "tree/used_functions.h"

#include "tree/structure.h"

typedef VECTOR(Slice) Names;

// Operators are called without their names, and the driver finds an extern "C" kernel by a string.
static size_t name_that_calls_need(const File* file, const Scope* function) {
  if (!function || !function->on_device || parent_scope(file, function)->kind == SCOPE_LINKAGE)
    return NO_TOKEN;
  size_t name = function_name(file, function);
  for (size_t i = function->head; name != NO_TOKEN && i < name; i++) {
    if (token_is(file, i, "\"C\"")) return NO_TOKEN;
  }
  return is_word(file, name) ? name : NO_TOKEN;
}

static void note_mentions(const File* file, Map* mentioned_by, Names* roots) {
  for (size_t scope = 0, owner = NO_TOKEN, i = 0; i < file->tokens.count; i++) {
    if (token_at(file, i).scope != scope) {
      scope = token_at(file, i).scope;
      owner = name_that_calls_need(file, enclosing_function(file, i));
    }
    if (!is_word(file, i) || i == owner) continue;
    if (owner != NO_TOKEN && !directive_of(file, i)) {
      Names* names = map_get_or_new(mentioned_by, token_text(file, owner), sizeof(Names));
      PUSH(*names, token_text(file, i));
    } else if (!is_declared_at(file, i)) {
      PUSH(*roots, token_text(file, i));
    }
  }
}

Map find_names_in_use(const Tree* tree) {
  Map mentioned_by = {0};
  Names pending = {0};
  EACH(file, tree->files) note_mentions(*file, &mentioned_by, &pending);
  Map in_use = {0};
  while (pending.count) {
    Slice name = pending.items[--pending.count];
    const Names* more = set_add(&in_use, name) ? map_get(&mentioned_by, name) : NULL;
    for (size_t i = 0; more && i < more->count; i++) PUSH(pending, more->items[i]);
  }
  return in_use;
}

bool is_in_use(const Map* names, const File* file, size_t token) {
  size_t name = name_that_calls_need(file, enclosing_function(file, token));
  return name == NO_TOKEN || map_has(names, token_text(file, name));
}
